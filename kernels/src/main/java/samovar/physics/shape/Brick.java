package samovar.physics.shape;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import samovar.grid.Axis;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.grid.Spacing;
import samovar.physics.model.Solid;

/** A closed box in space, which may be flat or a point. Axes go by their ordinals. */
@SuppressWarnings("ArrayRecordComponent")
public record Brick(double[] low, double[] high) {
    public static final Brick ALL_SPACE = of(axis -> Double.NEGATIVE_INFINITY, axis -> Double.POSITIVE_INFINITY);

    public static Brick of(IntToDoubleFunction low, IntToDoubleFunction high) {
        return new Brick(
                new double[] {low.applyAsDouble(0), low.applyAsDouble(1), low.applyAsDouble(2)},
                new double[] {high.applyAsDouble(0), high.applyAsDouble(1), high.applyAsDouble(2)});
    }

    public static Brick of(Solid.Cuboid box) {
        return of(box.min()::get, box.max()::get);
    }

    public static Brick of(Grid grid) {
        List<Spacing> spacings = Axis.ALL.stream().map(grid::spacing).toList();
        return of(
                axis -> spacings.get(axis).edge(0),
                axis -> spacings.get(axis).edge(spacings.get(axis).cells()));
    }

    public static Brick of(Grid grid, Index cell) {
        double[] low = new double[3];
        double[] high = new double[3];
        for (Axis axis : Axis.ALL) {
            low[axis.ordinal()] = grid.spacing(axis).edge(cell.get(axis));
            high[axis.ordinal()] = grid.spacing(axis).edge(cell.get(axis) + 1);
        }
        return new Brick(low, high);
    }

    public double length(int axis) {
        return high[axis] - low[axis];
    }

    public boolean isEmpty() {
        return length(0) < 0 || length(1) < 0 || length(2) < 0;
    }

    public double middle(int axis) {
        return 0.5 * (low[axis] + high[axis]);
    }

    public double[] centre() {
        return new double[] {middle(0), middle(1), middle(2)};
    }

    /** The position that lies a share of the way along an axis. */
    public double at(int axis, double share) {
        return low[axis] + share * length(axis);
    }

    /** Of its faces across an axis. */
    public double area(int across) {
        return length((across + 1) % 3) * length((across + 2) % 3);
    }

    public Brick with(int changed, double from, double to) {
        return new Brick(Vector3.with(low, changed, from), Vector3.with(high, changed, to));
    }

    public Brick intersect(Brick other) {
        return of(axis -> Math.max(low[axis], other.low[axis]), axis -> Math.min(high[axis], other.high[axis]));
    }

    public Brick hull(Brick other) {
        return of(axis -> Math.min(low[axis], other.low[axis]), axis -> Math.max(high[axis], other.high[axis]));
    }

    public boolean meets(Brick other) {
        for (int axis = 0; axis < 3; axis++) {
            if (other.high[axis] < low[axis] || high[axis] < other.low[axis]) {
                return false;
            }
        }
        return true;
    }

    public boolean holds(Brick other) {
        for (int axis = 0; axis < 3; axis++) {
            if (other.low[axis] < low[axis] || high[axis] < other.high[axis]) {
                return false;
            }
        }
        return true;
    }
}
