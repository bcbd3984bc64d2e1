package samovar.physics.gridding;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import samovar.grid.Axis;
import samovar.grid.Grid;
import samovar.physics.model.Solid;
import samovar.physics.shape.Brick;

/**
 * A region's shape as the grid's axes see it, or one of its copies round a periodic axis. So a sphere on one axis is a
 * box, and so is a cylinder that lies across a grid of two.
 *
 * @param region its place in the model
 * @param round the ordinals of the axes on which it is a circle, as wide as its bounds: none, two or three
 * @param facets a mesh's, where it was drawn. Of its inside, only the bounds are known
 */
record Figure(
        int region,
        Solid solid,
        Brick bounds,
        List<Integer> round,
        @Nullable Facets facets) {
    /** A solid where it was drawn, among so many axes. It has no ends on the others. */
    static Figure of(int region, Solid solid, int axes) {
        if (solid instanceof Solid.Polyhedron part) {
            return new Figure(region, solid, Brick.of(part.mesh().bounds()), List.of(), Facets.of(part.mesh()));
        }
        Brick bounds = Brick.ALL_SPACE;
        IntPredicate isRound = axis -> false;
        if (solid instanceof Solid.Cuboid box) {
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
        return new Figure(region, solid, bounds, round.size() > 1 ? round : List.of(), null);
    }

    /** Those of its copies that may reach a grid. */
    Stream<Figure> copiesIn(Grid grid) {
        Brick space = Brick.of(grid);
        Stream<Figure> copies = Stream.of(this);
        for (Axis axis : grid.axes()) {
            if (grid.periodic().contains(axis)) {
                copies = copies.flatMap(copy -> copy.wrapped(axis.ordinal(), space));
            }
        }
        return copies.filter(copy -> copy.bounds.meets(space));
    }

    boolean isCurved() {
        return !round.isEmpty() || (facets != null && facets.slanted() != null);
    }

    boolean meets(Brick brick) {
        return bounds.meets(brick) && (round.isEmpty() || radii(brick, false) <= 1);
    }

    boolean holds(Brick brick) {
        return bounds.holds(brick) && (round.isEmpty() || radii(brick, true) <= 1);
    }

    /** Its flat faces across an axis, each as the rectangle around it. */
    Stream<Brick> faces(int axis) {
        if (facets != null) {
            return facets.flat().stream().filter(flat -> flat.length(axis) == 0).map(this::placed);
        }
        return round.contains(axis)
                ? Stream.of()
                : DoubleStream.of(bounds.low()[axis], bounds.high()[axis]).mapToObj(at -> bounds.with(axis, at, at));
    }

    /** How far its faces across an axis may lie from where they were meant to. */
    double rounding(int axis) {
        return facets == null ? 0 : Facets.PRECISION * Math.max(-bounds.low()[axis], bounds.high()[axis]);
    }

    /** Where a part of a mesh lies in this copy. */
    Brick placed(Brick part) {
        Brick drawn = Brick.of(((Solid.Polyhedron) solid).mesh().bounds());
        IntToDoubleFunction shift = axis -> bounds.low()[axis] - drawn.low()[axis];
        return Brick.of(
                axis -> part.low()[axis] + shift.applyAsDouble(axis),
                axis -> part.high()[axis] + shift.applyAsDouble(axis));
    }

    /** The copy whose middle is in the grid, and one on each side. */
    private Stream<Figure> wrapped(int axis, Brick space) {
        if (Double.isInfinite(bounds.length(axis))) {
            return Stream.of(this);
        }
        double period = space.length(axis);
        double turns = Math.floor((bounds.middle(axis) - space.low()[axis]) / period);
        return IntStream.rangeClosed(-1, 1)
                .mapToDouble(side -> (side - turns) * period)
                .mapToObj(shift -> bounds.with(axis, bounds.low()[axis] + shift, bounds.high()[axis] + shift))
                .map(moved -> new Figure(region, solid, moved, round, facets));
    }

    /** The square of the distance, in radii, from its middle to a brick's nearest or farthest point. */
    private double radii(Brick brick, boolean farthest) {
        double sum = 0;
        for (int axis : round) {
            double offset = Math.abs(brick.middle(axis) - bounds.middle(axis));
            double distance = Math.max(0, offset + (farthest ? 0.5 : -0.5) * brick.length(axis));
            double share = 2 * distance / bounds.length(axis);
            sum += share * share;
        }
        return sum;
    }

    private static Brick about(List<Double> centre, IntToDoubleFunction reach) {
        return Brick.of(
                axis -> centre.get(axis) - reach.applyAsDouble(axis),
                axis -> centre.get(axis) + reach.applyAsDouble(axis));
    }
}
