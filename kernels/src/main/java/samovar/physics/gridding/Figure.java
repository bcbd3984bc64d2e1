package samovar.physics.gridding;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import samovar.grid.Grid;
import samovar.physics.model.Solid;
import samovar.physics.shape.Brick;
import samovar.physics.shape.Form;

/**
 * The {@link Form} of a region, or of one of its copies round a periodic axis, with what a grid must follow of it.
 *
 * @param region its place in the model
 * @param facets a mesh's, where it was drawn. Of its inside, only the bounds are known
 */
record Figure(
        int region,
        Solid solid,
        Brick bounds,
        List<Integer> round,
        @Nullable Facets facets) {
    /** The copies of a solid that reach a grid. */
    static Stream<Figure> copies(int region, Solid solid, Grid grid) {
        Facets facets = solid instanceof Solid.Polyhedron part ? Facets.of(part.mesh()) : null;
        return Form.of(solid, grid.axes().size())
                .copiesIn(grid)
                .filter(copy -> copy.bounds().meets(Brick.of(grid)))
                .map(copy -> new Figure(region, solid, copy.bounds(), copy.round(), facets));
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
}
