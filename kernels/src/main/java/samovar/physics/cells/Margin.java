package samovar.physics.cells;

import java.util.function.Function;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.grid.Index;

/** A tile with two more layers of cells at each end of one axis, which reach across a periodic seam. */
final class Margin {
    private static final int DEPTH = 2;

    /** The tile and its layers. */
    final Box box;

    /** From a cell to the next along the axis, in an array over {@link #box}. */
    final int stride;

    private final Tile tile;
    private final Axis axis;
    private final Grid grid;
    private final int from;
    private final int to;

    Margin(Tile tile, Axis axis) {
        this.tile = tile;
        this.axis = axis;
        grid = tile.body().grid();
        from = tile.box().lo().get(axis);
        to = tile.box().hi().get(axis);
        box = tile.box().with(axis, from - DEPTH, to + DEPTH);
        Index next = box.lo().with(axis, from - DEPTH + 1);
        stride = box.offset(next.x(), next.y(), next.z());
    }

    /** Visits a cell by its places in arrays over the margin and over the cells visited. */
    @FunctionalInterface
    interface Visitor {
        void visit(int place, int at);
    }

    /** Visits the tile's cells, with so many layers before and after them. */
    void forEach(int before, int after, Visitor visitor) {
        box.with(axis, from - before, to + after).forEach((i, j, k, at) -> visitor.visit(box.offset(i, j, k), at));
    }

    /** Some values on the tile and so many layers at each end. The rest are 0, as are those beyond a wall. */
    double[] gather(int depth, Function<Tile, double[]> values) {
        double[] gathered = new double[box.length()];
        Box.copy(values.apply(tile), tile.box(), gathered, box);
        for (int n = 0; n < depth; n++) {
            for (int layer : new int[] {from - 1 - n, to + n}) {
                int cell = Math.floorMod(layer, grid.spacing(axis).cells());
                if (cell == layer || grid.periodic().contains(axis)) {
                    double[] part = values.apply(tile.part(box.with(axis, cell, cell + 1)));
                    Box.copy(part, box.with(axis, layer, layer + 1), gathered, box);
                }
            }
        }
        return gathered;
    }
}
