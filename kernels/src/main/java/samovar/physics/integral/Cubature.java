package samovar.physics.integral;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.CoordinateSystem;
import samovar.grid.Index;
import samovar.physics.model.Quantity;
import samovar.physics.model.Zone;

/**
 * The means of a quantity that is no sum or product of simpler ones. Rules of one, two and three points are tried on
 * all the cells at once, and only the cells that are rough, or on which they disagree, are {@linkplain Bisection cut}.
 */
final class Cubature implements Quadrature {
    /** The most means of rough cells that are kept, for a pattern that does not change. */
    private static final int MOST_KEPT = 1 << 18;

    /** Where the rules of n and n + 1 points differ by the nth of these, the second is good to about 10⁻⁸. */
    private static final double[] AGREEMENT = {3e-4, 3e-6};

    private final Integrand integrand;
    private final Quantity quantity;
    private final Zone domain;
    private final boolean followsTime;
    private final boolean followsTemperature;
    private final Map<Zone, Double> kept = new ConcurrentHashMap<>();
    private volatile @Nullable Bisection latest;

    Cubature(Quantity quantity, Zone domain, CoordinateSystem coordinates) {
        this.integrand = Integrand.of(quantity, coordinates);
        this.quantity = quantity;
        this.domain = domain;
        followsTime = quantity.dependsOn(Quantity.Variable.TIME);
        followsTemperature = quantity.dependsOn(Quantity.Variable.TEMPERATURE);
    }

    @Override
    public double[] means(Lattice lattice, Box cells, Moment moment, double[] temperatures) {
        Box distinct = distinct(cells);
        double[] means = followsTime
                ? moment.take(
                        (from, to) -> means(lattice, distinct, Zone.POINT.with(Zone.TIME, from, to), temperatures))
                : means(lattice, distinct, Zone.POINT, temperatures);
        if (distinct.equals(cells)) {
            return means;
        }
        double[] spread = new double[cells.length()];
        Index last = distinct.hi().minus(Index.ONE);
        cells.forEach((i, j, k, at) -> spread[at] =
                means[distinct.offset(Math.min(i, last.x()), Math.min(j, last.y()), Math.min(k, last.z()))]);
        return spread;
    }

    /** One layer stands for all along an axis on which a formula does not vary. */
    private Box distinct(Box cells) {
        boolean isField =
                quantity.dependsOn(Quantity.Variable.SPACE) && Axis.ALL.stream().noneMatch(quantity::variesAlong);
        return isField || followsTemperature
                ? cells
                : new Box(
                        cells.lo(),
                        Index.of(axis -> quantity.variesAlong(axis)
                                ? cells.hi().get(axis)
                                : cells.lo().get(axis) + 1));
    }

    private double[] means(Lattice lattice, Box cells, Zone when, double[] temperatures) {
        double[][][] ends = {along(lattice.low(), cells), along(lattice.high(), cells)};
        double[] coarser = integrand.means(GaussRule.ONE, cells, ends, when, temperatures);
        if (IntStream.of(integrand.dimensions())
                .allMatch(n -> n == Zone.TIME ? when.width(n) == 0 : Arrays.equals(ends[0][n], ends[1][n]))) {
            return coarser;
        }
        Bisection shared = followsTemperature ? null : bisection(during(domain, when));
        IntFunction<Zone> zones = at -> {
            Zone zone = during(lattice.hull(Box.around(cells.cell(at))), when);
            return followsTemperature ? zone.with(Zone.TEMPERATURE, temperatures[at], temperatures[at]) : zone;
        };
        BitSet rough = new BitSet();
        if (shared != null && lattice.all() != null) {
            markRough(
                    lattice,
                    distinct(lattice.all()),
                    cells,
                    when,
                    shared.allowed(0, integrand.dimensions().length),
                    rough);
        } else {
            IntStream.range(0, coarser.length)
                    .filter(at -> quantity.bounds(zones.apply(at)).rough() > 0)
                    .forEach(rough::set);
        }
        double[] means = new double[coarser.length];
        BitSet open = new BitSet();
        open.set(0, means.length);
        open.andNot(rough);
        // Along one dimension points are cheap, and the first two rules are not trusted to agree.
        int first = integrand.dimensions().length > 1 ? 0 : 1;
        for (int n = 0; n < AGREEMENT.length && !open.isEmpty(); n++) {
            double[] finer = integrand.means(GaussRule.values()[n + 1], cells, ends, when, temperatures);
            for (int at = open.nextSetBit(0); at >= 0; at = open.nextSetBit(at + 1)) {
                means[at] = finer[at];
                double scale = shared == null ? Math.abs(finer[at]) : shared.scale(finer[at]);
                open.set(at, n < first || !(Math.abs(finer[at] - coarser[at]) <= AGREEMENT[n] * scale));
            }
            coarser = finer;
        }
        open.or(rough);
        open.stream().forEach(at -> means[at] = bisected(zones.apply(at), shared));
        return means;
    }

    private double bisected(Zone zone, @Nullable Bisection shared) {
        if (shared == null) {
            return new Bisection(integrand, zone).mean(zone);
        }
        return followsTime || kept.size() >= MOST_KEPT ? shared.mean(zone) : kept.computeIfAbsent(zone, shared::mean);
    }

    /** Halves the whole grid, so that a smooth block costs one look and the cells that are asked for decide nothing. */
    private void markRough(Lattice lattice, Box block, Box cells, Zone when, double negligible, BitSet rough) {
        Index size = block.size();
        Box wanted = new Box(
                Index.of(axis -> quantity.variesAlong(axis)
                        ? block.lo().get(axis)
                        : cells.lo().get(axis)),
                Index.of(axis -> quantity.variesAlong(axis)
                        ? block.hi().get(axis)
                        : cells.hi().get(axis)));
        if (wanted.intersect(cells).isEmpty()
                || !(quantity.bounds(during(lattice.hull(block), when)).rough() > negligible)) {
            return;
        }
        Axis longest = Collections.max(Axis.ALL, Comparator.comparingInt(size::get));
        if (size.get(longest) == 1) {
            rough.set(cells.offset(wanted.lo()));
            return;
        }
        int from = block.lo().get(longest);
        int middle = from + size.get(longest) / 2;
        markRough(lattice, block.with(longest, from, middle), cells, when, negligible, rough);
        markRough(lattice, block.with(longest, middle, from + size.get(longest)), cells, when, negligible, rough);
    }

    private Bisection bisection(Zone over) {
        Bisection known = latest;
        if (known == null || !known.isOver(over)) {
            known = new Bisection(integrand, over);
            latest = known;
        }
        return known;
    }

    private static Zone during(Zone space, Zone when) {
        return space.with(Zone.TIME, when.low(Zone.TIME), when.high(Zone.TIME));
    }

    private static double[][] along(Lattice.Ends ends, Box cells) {
        double[][] places = new double[Axis.ALL.size()][];
        for (Axis axis : Axis.ALL) {
            int first = cells.lo().get(axis);
            places[axis.ordinal()] = new double[cells.hi().get(axis) - first];
            Arrays.setAll(places[axis.ordinal()], n -> ends.at(axis, first + n));
        }
        return places;
    }
}
