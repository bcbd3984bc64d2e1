package samovar.physics.adjoint;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import samovar.grid.Axis;
import samovar.grid.Grid;
import samovar.grid.Spacing;
import samovar.physics.equation.Dependence;
import samovar.physics.heat.HeatProblem;
import samovar.physics.heat.Replay;
import samovar.physics.model.Boundary;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Material;
import samovar.physics.model.Probe;
import samovar.physics.model.Quantity;
import samovar.physics.model.Region;
import samovar.physics.model.Solid;
import samovar.physics.model.Timing;

/**
 * A model that differs a little from another, on that one's cells and steps.
 *
 * @param clock takes the other's times to its own, so that steps still land on the end and on jumps
 */
public record Variant(HeatModel model, Warp clock) implements Serializable {
    /** A line or a jump that moves by more than this share of its axis is another one. */
    private static final double NEAR = 1e-3;

    /** There is none if the two differ in a count, in their fixed step, or by so much that lines would cross. */
    public static Optional<Variant> of(HeatModel base, HeatModel given) {
        // A species' unknown is scaled by a power of two, which a nudge may tip.
        int octaves = Math.getExponent(Math.sqrt(2) * base.greatestSolubility() / given.greatestSolubility());
        HeatModel read = octaves == 0 ? given : given.withSolubilitiesTimes(Math.scalb(1.0, octaves));
        if (!outline(base).equals(outline(read))) {
            return Optional.empty();
        }
        boolean isReshaped = Difference.reshapes(base, read);
        Grid grid = base.grid()
                .with(base.grid().axes().stream()
                        .map(axis -> lines(base, read, axis, isReshaped))
                        .toList());
        if (grid.spacings().stream()
                .anyMatch(lines -> lines instanceof Spacing.Graded
                        && IntStream.range(0, lines.cells()).anyMatch(n -> !(lines.width(n) > 0)))) {
            return Optional.empty();
        }
        // Models share the regions that they have in common, and so are small to send.
        List<Region> regions = IntStream.range(0, base.regions().size())
                .mapToObj(n -> (Difference.same(
                                        base.regions().get(n), read.regions().get(n))
                                ? base
                                : read)
                        .regions()
                        .get(n))
                .toList();
        return Optional.of(new Variant(read.on(grid).with(regions), clock(base, read)));
    }

    /** With as many cells as a refinement of the other's grid. */
    Variant refinedAs(Grid fine) {
        Grid own = model.grid();
        return new Variant(
                model.on(own.with(own.axes().stream()
                        .map(axis -> own.spacing(axis)
                                .refined(fine.spacing(axis).cells()
                                        / own.spacing(axis).cells()))
                        .toList())),
                clock);
    }

    private static List<Object> outline(HeatModel model) {
        return List.of(
                model.regions().size(),
                model.contacts().size(),
                model.materials().stream().map(Material::name).toList(),
                model.boundaries().stream().map(Boundary::name).toList(),
                model.probes().stream().map(Probe::name).toList(),
                Optional.ofNullable(model.timing()).map(Timing::step));
    }

    /** Those that it was given, if they are the base's but for a nudge. Else the base's lines follow the faces. */
    private static Spacing lines(HeatModel base, HeatModel read, Axis axis, boolean isReshaped) {
        Spacing old = base.grid().spacing(axis);
        Spacing own = read.grid().spacing(axis);
        double near = NEAR * (old.edge(old.cells()) - old.edge(0));
        if (own.cells() == old.cells()
                && IntStream.rangeClosed(0, old.cells())
                        .allMatch(n -> Math.abs(own.edge(n) - old.edge(n))
                                <= Math.min(near, 0.4 * old.width(Math.min(n, old.cells() - 1))))) {
            return own;
        }
        NavigableMap<Double, Double> knots = new TreeMap<>();
        for (int n = 0; isReshaped && n < base.regions().size(); n++) {
            double[] from = faces(base.regions().get(n).solid(), axis);
            double[] to = faces(read.regions().get(n).solid(), axis);
            for (int end = 0; end < from.length; end++) {
                int cell = old.cellAt(from[end]);
                double line = old.edge(from[end] < old.centre(cell) ? cell : cell + 1);
                if (Math.abs(line - from[end]) <= 1e-9 * old.width(cell)) {
                    knots.merge(line, line + (to[end] - from[end]), (first, next) -> first == line ? next : first);
                }
            }
        }
        knots.put(old.edge(0), own.edge(0));
        knots.put(old.edge(old.cells()), own.edge(own.cells()));
        Warp warp = Warp.of(knots);
        return warp.moves()
                ? new Spacing.Graded(IntStream.rangeClosed(0, old.cells())
                        .mapToDouble(old::edge)
                        .map(warp)
                        .toArray())
                : old;
    }

    private static double[] faces(Solid solid, Axis axis) {
        int along = axis.ordinal();
        if (solid instanceof Solid.Cylinder rod && rod.axis() == axis) {
            return new double[] {
                rod.center().get(along) - rod.length() / 2, rod.center().get(along) + rod.length() / 2
            };
        }
        return solid instanceof Solid.Cuboid box
                ? new double[] {box.min().get(along), box.max().get(along)}
                : new double[0];
    }

    private static Warp clock(HeatModel base, HeatModel read) {
        Timing timing = base.timing();
        if (timing == null) {
            return Warp.NONE;
        }
        double end = Objects.requireNonNull(read.timing()).end();
        NavigableMap<Double, Double> knots = new TreeMap<>(Map.of(0.0, 0.0, timing.end(), end));
        List<Quantity> old = Dependence.quantities(base);
        List<Quantity> own = Dependence.quantities(read);
        for (int n = 0; n < old.size(); n++) {
            if (old.get(n).dependsOn(Quantity.Variable.TIME)
                    && (end != timing.end() || !Difference.same(old.get(n), own.get(n)))) {
                NavigableSet<Double> moved = new TreeSet<>();
                Arrays.stream(Replay.jumps(own.get(n), new HeatProblem(read))).forEach(moved::add);
                for (double jump : Replay.jumps(old.get(n), new HeatProblem(base))) {
                    Stream.of(moved.floor(jump), moved.ceiling(jump))
                            .filter(time -> time != null && Math.abs(time - jump) < NEAR * timing.end())
                            .filter(time -> 0 < Math.min(time, jump) && jump < timing.end() && time < end)
                            .min(Comparator.comparingDouble(time -> Math.abs(time - jump)))
                            .ifPresent(time -> knots.merge(jump, time, (first, next) -> first == jump ? next : first));
                }
            }
        }
        return Warp.of(knots);
    }
}
