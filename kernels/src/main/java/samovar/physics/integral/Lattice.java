package samovar.physics.integral;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.grid.Side;
import samovar.physics.model.Zone;

/**
 * A box in space for each of some cells, such as the cell itself, its share of a region or one of its faces.
 *
 * @param all the cells that have one, on the whole grid; null if only those that are asked for are known
 */
public record Lattice(@Nullable Box all, Ends low, Ends high) {
    /** One end of the box of each cell along an axis. */
    @FunctionalInterface
    public interface Ends {
        double at(Axis axis, int cell);
    }

    /** The part of each cell that lies in a zone. */
    public static Lattice ofCells(Grid grid, Zone within) {
        return new Lattice(
                grid.shape().box(),
                (axis, cell) -> within.clamp(axis.ordinal(), grid.spacing(axis).edge(cell)),
                (axis, cell) -> within.clamp(axis.ordinal(), grid.spacing(axis).edge(cell + 1)));
    }

    /** A point for each cell of a box, from their positions along each axis. */
    public static Lattice ofPoints(Box box, Function<Axis, double[]> positions) {
        double[][] places = Axis.ALL.stream().map(positions).toArray(double[][]::new);
        Ends ends = (axis, cell) -> places[axis.ordinal()][cell - box.lo().get(axis)];
        return new Lattice(null, ends, ends);
    }

    /** One side of each box. */
    public Lattice faces(Side side) {
        Ends face = side.high() ? high : low;
        return new Lattice(
                all,
                (axis, cell) -> (axis == side.axis() ? face : low).at(axis, cell),
                (axis, cell) -> (axis == side.axis() ? face : high).at(axis, cell));
    }

    /** With no boxes beyond some cells. */
    public Lattice only(Box cells) {
        return new Lattice(cells, low, high);
    }

    /** Around the boxes of some cells. */
    public Zone hull(Box cells) {
        return Zone.of(
                axis -> low.at(axis, cells.lo().get(axis)),
                axis -> high.at(axis, cells.hi().get(axis) - 1));
    }
}
