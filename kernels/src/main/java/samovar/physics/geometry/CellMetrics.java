package samovar.physics.geometry;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.grid.Spacing;

/** Positions and sizes of cells. */
public final class CellMetrics {

    /** Places that differ by less than this share of a cell are the same place. */
    private static final double COINCIDENT = 1e-9;

    private CellMetrics() {}

    /**
     * A position counted in cells: cell i reaches from i to i + 1, and all that lies outside the axis is at −1 or at
     * cells + 1. A position within rounding of a face or a centre is put exactly on it, so units decide nothing.
     */
    static double inCells(Spacing spacing, double position) {
        int cell = spacing.cellAt(position);
        double share = (position - spacing.edge(cell)) / spacing.width(cell);
        double nearest = Math.rint(2 * share) / 2;
        double place =
                cell + (Math.abs(share - nearest) * spacing.width(cell) <= slack(spacing, cell) ? nearest : share);
        if (place < 0) {
            return -1;
        }
        return place > spacing.cells() ? spacing.cells() + 1 : place;
    }

    /** The distance that counts as none, near a cell. */
    static double slack(Spacing spacing, int cell) {
        double farthest = Math.max(Math.abs(spacing.edge(0)), Math.abs(spacing.edge(spacing.cells())));
        return COINCIDENT * spacing.width(cell) + 8 * Math.ulp(farthest);
    }

    /** A value for each of a box's cells along one axis. */
    public static double[] along(Box box, Axis axis, IntToDoubleFunction ofCell) {
        int first = box.lo().get(axis);
        double[] values = new double[box.hi().get(axis) - first];
        Arrays.setAll(values, n -> ofCell.applyAsDouble(first + n));
        return values;
    }

    /** Of a cell's faces across an axis. */
    public static double area(Grid grid, Index cell, Axis across) {
        double area = 1;
        for (Axis axis : Axis.ALL) {
            area *= axis == across ? 1 : grid.spacing(axis).width(cell.get(axis));
        }
        return area;
    }

    public static String describe(Grid grid, Index cell) {
        return "the cell at " + describe(grid.centre(cell));
    }

    /** A point as a message shows it, without the noise of rounding. */
    public static String describe(List<Double> point) {
        return IntStream.range(0, point.size())
                .mapToObj(n -> Axis.ALL.get(n).label() + " = " + describe(point.get(n)))
                .collect(Collectors.joining(", "));
    }

    public static String describe(double value) {
        return String.format(Locale.ROOT, "%.6g", value)
                .replaceFirst("(\\.\\d*?)0+(e|$)", "$1$2")
                .replaceFirst("\\.(e|$)", "$1");
    }
}
