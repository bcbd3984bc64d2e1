package samovar.physics.shape;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import samovar.grid.Axis;
import samovar.grid.Grid;
import samovar.physics.model.Solid;

/**
 * A solid as the grid's axes see it, or one of its copies round a periodic axis. So a sphere on one axis is a box, and so is
 * a cylinder that lies across a grid of two.
 *
 * @param round the ordinals of the axes on which it is a circle, as wide as its bounds: none, two or three
 */
public record Form(Solid solid, Brick bounds, List<Integer> round) {
    /** A solid where it was drawn, among so many axes. It has no ends on the others. */
    public static Form of(Solid solid, int axes) {
        Brick bounds = Brick.ALL_SPACE;
        IntPredicate isRound = axis -> false;
        if (solid instanceof Solid.Polyhedron part) {
            bounds = Brick.of(part.mesh().bounds());
        } else if (solid instanceof Solid.Cuboid box) {
            bounds = Brick.of(box);
        } else if (solid instanceof Solid.Sphere sphere) {
            bounds = about(sphere.center(), axis -> sphere.radius());
            isRound = axis -> true;
        } else if (solid instanceof Solid.Cylinder cylinder) {
            int along = cylinder.axis().ordinal();
            bounds = about(cylinder.center(), axis -> axis == along ? cylinder.length() / 2 : cylinder.radius());
            isRound = axis -> axis != along;
        }
        for (int absent = axes; absent < 3; absent++) {
            bounds = bounds.with(absent, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
        }
        List<Integer> round = IntStream.range(0, axes).filter(isRound).boxed().toList();
        return new Form(solid, bounds, round.size() > 1 ? round : List.of());
    }

    /** Itself or, round periodic axes, those of its copies that may reach a grid. */
    public Stream<Form> copiesIn(Grid grid) {
        Brick space = Brick.of(grid);
        Stream<Form> copies = Stream.of(this);
        for (Axis axis : grid.axes()) {
            if (grid.periodic().contains(axis)) {
                copies = copies.flatMap(copy -> copy.wrapped(axis.ordinal(), space));
            }
        }
        return copies;
    }

    /** How far this copy of a mesh lies from where it was drawn. */
    public double[] offset() {
        return Vector3.plus(
                bounds.low(),
                -1,
                Brick.of(((Solid.Polyhedron) solid).mesh().bounds()).low());
    }

    /** The copy whose middle is in the grid, and one on each side. Flat ends a period or more apart leave no gap. */
    private Stream<Form> wrapped(int axis, Brick space) {
        double period = space.length(axis);
        if (bounds.length(axis) >= period && !round.contains(axis) && !(solid instanceof Solid.Polyhedron)) {
            return Stream.of(
                    new Form(solid, bounds.with(axis, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY), round));
        }
        double turns = Math.floor((bounds.middle(axis) - space.low()[axis]) / period);
        return IntStream.rangeClosed(-1, 1)
                .mapToDouble(side -> (side - turns) * period)
                .mapToObj(shift -> bounds.with(axis, bounds.low()[axis] + shift, bounds.high()[axis] + shift))
                .filter(moved -> moved.low()[axis] <= space.high()[axis] && moved.high()[axis] >= space.low()[axis])
                .map(moved -> new Form(solid, moved, round));
    }

    private static Brick about(List<Double> centre, IntToDoubleFunction reach) {
        return Brick.of(
                axis -> centre.get(axis) - reach.applyAsDouble(axis),
                axis -> centre.get(axis) + reach.applyAsDouble(axis));
    }
}
