package samovar.physics.cells;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.grid.Shape;

/** One of the six faces of a cell. */
public record Side(Axis axis, boolean high) {
    static final List<Side> ALL = Axis.ALL.stream()
            .flatMap(axis -> Stream.of(new Side(axis, false), new Side(axis, true)))
            .toList();

    /** The box's outermost layer of cells on this side. */
    public Box layer(Box box) {
        int from = high ? box.hi().get(axis) - 1 : box.lo().get(axis);
        return box.with(axis, from, from + 1);
    }

    /** The layer of cells just outside a box, across a periodic seam if need be. There is none beyond a wall. */
    public Optional<Box> beyond(Box box, Shape shape) {
        int next = high ? box.hi().get(axis) : box.lo().get(axis) - 1;
        int wrapped = Math.floorMod(next, shape.cells().get(axis));
        return next == wrapped || shape.wraps(axis)
                ? Optional.of(box.with(axis, wrapped, wrapped + 1))
                : Optional.empty();
    }

    /** Gives each cell of a box the value of its neighbour on this side, where that is in the box too. */
    public void shift(Object values, Object neighbours, Box box) {
        Box.copy(values, box.shift(Index.ZERO.with(axis, high ? -1 : 1)), neighbours, box);
    }
}
