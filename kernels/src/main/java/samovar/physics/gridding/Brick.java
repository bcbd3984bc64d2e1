package samovar.physics.gridding;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import samovar.grid.Axis;
import samovar.grid.Grid;
import samovar.grid.Spacing;
import samovar.physics.model.Solid;

/** A closed box in space, which may be flat or a point. Axes go by their ordinals. */
@SuppressWarnings("ArrayRecordComponent")
record Brick(double[] low, double[] high) {
    static final Brick ALL_SPACE = of(axis -> Double.NEGATIVE_INFINITY, axis -> Double.POSITIVE_INFINITY);

    static Brick of(IntToDoubleFunction low, IntToDoubleFunction high) {
        return new Brick(
                new double[] {low.applyAsDouble(0), low.applyAsDouble(1), low.applyAsDouble(2)},
                new double[] {high.applyAsDouble(0), high.applyAsDouble(1), high.applyAsDouble(2)});
    }

    static Brick of(Solid.Cuboid box) {
        return of(box.min()::get, box.max()::get);
    }

    static Brick of(Grid grid) {
        List<Spacing> spacings = Axis.ALL.stream().map(grid::spacing).toList();
        return of(
                axis -> spacings.get(axis).edge(0),
                axis -> spacings.get(axis).edge(spacings.get(axis).cells()));
    }

    double length(int axis) {
        return high[axis] - low[axis];
    }

    boolean isEmpty() {
        return length(0) < 0 || length(1) < 0 || length(2) < 0;
    }

    double middle(int axis) {
        return 0.5 * (low[axis] + high[axis]);
    }

    /** Of its faces across an axis. */
    double area(int across) {
        return length((across + 1) % 3) * length((across + 2) % 3);
    }

    Brick with(int changed, double from, double to) {
        return of(axis -> axis == changed ? from : low[axis], axis -> axis == changed ? to : high[axis]);
    }

    Brick intersect(Brick other) {
        return of(axis -> Math.max(low[axis], other.low[axis]), axis -> Math.min(high[axis], other.high[axis]));
    }

    Brick hull(Brick other) {
        return of(axis -> Math.min(low[axis], other.low[axis]), axis -> Math.max(high[axis], other.high[axis]));
    }

    boolean meets(Brick other) {
        for (int axis = 0; axis < 3; axis++) {
            if (other.high[axis] < low[axis] || high[axis] < other.low[axis]) {
                return false;
            }
        }
        return true;
    }

    boolean holds(Brick other) {
        for (int axis = 0; axis < 3; axis++) {
            if (other.low[axis] < low[axis] || high[axis] < other.high[axis]) {
                return false;
            }
        }
        return true;
    }
}
