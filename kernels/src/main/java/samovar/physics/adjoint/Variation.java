package samovar.physics.adjoint;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.DoubleFunction;
import java.util.function.IntConsumer;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import samovar.grid.Grid;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Origin;

/** A variable of a case, and the models that the case has when that is a step or two from its value. */
public final class Variation implements Serializable {
    private static final long serialVersionUID = 1;

    /** The most steps to either side. */
    static final int FARTHEST = 2;

    /** Two slopes that differ by less than this share belong to one smooth curve. */
    private static final double SMOOTH = 1e-3;

    /** The noise in a result, as a share of it. */
    private static final double NOISE = 1e-12;

    private final Origin origin;
    private final String name;
    private final double value;
    private final double step;
    private final Difference difference;

    /** By the count of steps. It has 0 only if that is needed. */
    private final TreeMap<Integer, Variant> variants;

    private Variation(
            Origin origin,
            String name,
            double value,
            double step,
            Difference difference,
            Map<Integer, Variant> variants) {
        this.origin = origin;
        this.name = name;
        this.value = value;
        this.step = step;
        this.difference = difference;
        this.variants = new TreeMap<>(variants);
    }

    /**
     * There is none if the variable cannot move either way, as a count cannot.
     *
     * @param origin where its derivative was asked for
     * @param reader gives the model at another value, if the case accepts that
     */
    public static Optional<Variation> of(
            Origin origin,
            String name,
            double value,
            double step,
            HeatModel base,
            DoubleFunction<Optional<HeatModel>> reader) {
        TreeMap<Integer, Variant> variants = new TreeMap<>();
        IntConsumer read = steps -> reader.apply(value + steps * step)
                .flatMap(model -> Variant.of(base, model))
                .ifPresent(variant -> variants.put(steps, variant));
        IntStream.of(-1, 1).forEach(read);
        if (variants.isEmpty()) {
            return Optional.empty();
        }
        Difference difference = variants.values().stream()
                .map(variant -> Difference.between(base, variant))
                .max(Comparator.comparing(Difference::mayJump).thenComparing(Difference::isEverywhere))
                .orElseThrow();
        if (difference.mayJump() || variants.size() == 1) {
            List.copyOf(variants.keySet()).forEach(side -> read.accept(FARTHEST * side));
            variants.put(0, new Variant(base, Warp.NONE));
        }
        return Optional.of(new Variation(origin, name, value, step, difference, variants));
    }

    /** Whether the steps have to stretch with it. */
    public boolean movesClock() {
        return variants.values().stream().anyMatch(variant -> variant.clock().moves());
    }

    String name() {
        return name;
    }

    double value() {
        return value;
    }

    Map<Integer, Variant> variants() {
        return Collections.unmodifiableMap(variants);
    }

    Difference difference() {
        return difference;
    }

    Variation refinedAs(Grid fine) {
        Map<Integer, Variant> refined = new TreeMap<>();
        variants.forEach((steps, variant) -> refined.put(steps, variant.refinedAs(fine)));
        return new Variation(origin, name, value, step, difference, refined);
    }

    /**
     * The derivative of a result. It is the central difference, unless one side is missing or has a jump; NaN if both have.
     *
     * @param found the result by the count of steps, give or take a constant; NaN for a variant that has none
     * @param size the result itself
     */
    double slope(IntToDoubleFunction found, double size) {
        IntToDoubleFunction at = steps -> variants.containsKey(steps) ? found.applyAsDouble(steps) : Double.NaN;
        IntToDoubleFunction inner = side -> side * (at.applyAsDouble(side) - at.applyAsDouble(0));
        IntToDoubleFunction outer = side -> side * (at.applyAsDouble(2 * side) - at.applyAsDouble(side));
        int[] smooth = IntStream.of(-1, 1)
                .filter(side -> agree(inner.applyAsDouble(side), outer.applyAsDouble(side), size))
                .toArray();
        double central = 0.5 * (at.applyAsDouble(1) - at.applyAsDouble(-1));
        double rise = Double.NaN;
        if (!variants.containsKey(0) || agree(central, 0.25 * (at.applyAsDouble(2) - at.applyAsDouble(-2)), size)) {
            rise = central;
        } else if (smooth.length > 0) {
            rise = 1.5 * inner.applyAsDouble(smooth[0]) - 0.5 * outer.applyAsDouble(smooth[0]);
        } else if (agree(outer.applyAsDouble(-1), outer.applyAsDouble(1), size)) {
            // The value itself is a tie, which either step breaks.
            rise = 0.5 * (outer.applyAsDouble(-1) + outer.applyAsDouble(1));
        }
        return rise / step + 0.0;
    }

    /**
     * One of a result's slopes by this variable, from steps that shrink. Large steps err by the curvature and small ones by
     * rounding, so it is from the two neighbours that agree best.
     */
    double choose(String result, double[] slopes) {
        boolean isFlat = Arrays.stream(slopes).filter(Double::isFinite).limit(2).allMatch(slope -> slope == 0);
        double chosen = slopes.length == 1
                ? slopes[0]
                : IntStream.range(1, slopes.length)
                        .filter(n -> Double.isFinite(slopes[n] - slopes[n - 1]) && (isFlat || slopes[n] != 0))
                        .boxed()
                        .min(Comparator.comparingDouble(n -> Math.abs(slopes[n] - slopes[n - 1])))
                        .map(n -> slopes[n])
                        .orElse(Double.NaN);
        if (!Double.isFinite(chosen)) {
            throw origin.refuse(result + " has no derivative by " + name + " at " + value
                    + ": on this grid it jumps to both sides, as where a surface just touches a line."
                    + " Change that value or grid.cells a little, or leave the variable out");
        }
        return chosen;
    }

    private static boolean agree(double one, double other, double size) {
        return Math.abs(one - other) <= SMOOTH * Math.min(Math.abs(one), Math.abs(other)) + NOISE * Math.abs(size);
    }
}
