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
import samovar.grid.Side;
import samovar.grid.Spacing;
import samovar.grid.Window;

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

    /** The width of a cell along an axis; along a radius, times its girth. The three multiply to its volume. */
    public static double measure(Grid grid, Axis axis, int cell) {
        Spacing spacing = grid.spacing(axis);
        return axis == Axis.X
                ? spacing.width(cell) * grid.coordinates().meanGirth(spacing.edge(cell), spacing.edge(cell + 1))
                : spacing.width(cell);
    }

    /** Of a cell's side. */
    public static double area(Grid grid, Index cell, Side side) {
        double area = girth(grid, side, cell.get(side.axis()));
        for (Axis axis : Axis.ALL) {
            area *= axis == side.axis() ? 1 : measure(grid, axis, cell.get(axis));
        }
        return area;
    }

    /** The girth at a side that lies across a radius, and otherwise 1. */
    static double girth(Grid grid, Side side, int cell) {
        return side.axis() == Axis.X ? grid.coordinates().girth(edge(grid, side, cell)) : 1;
    }

    /** Twice the thickness of a slab that has a side's area, and resists as the cell does from its centre to that side. */
    static double span(Grid grid, Side side, int cell) {
        Spacing spacing = grid.spacing(side.axis());
        return side.axis() == Axis.X
                ? spacing.width(cell) * grid.coordinates().stretch(spacing.centre(cell), edge(grid, side, cell))
                : spacing.width(cell);
    }

    /** The position of a cell's side on its axis. */
    static double edge(Grid grid, Side side, int cell) {
        return grid.spacing(side.axis()).edge(side.high() ? cell + 1 : cell);
    }

    static double volume(Grid grid, Index cell) {
        return measure(grid, Axis.Z, cell.z()) * measure(grid, Axis.Y, cell.y()) * measure(grid, Axis.X, cell.x());
    }

    /** Over a box. */
    static double[] volumes(Grid grid, Box box) {
        double[] x = along(box, Axis.X, cell -> measure(grid, Axis.X, cell));
        double[] volumes = new double[box.length()];
        box.rowStarts().forEach((i, j, k, row) -> {
            double across = measure(grid, Axis.Z, k) * measure(grid, Axis.Y, j);
            for (int n = 0; n < x.length; n++) {
                volumes[row * x.length + n] = across * x[n];
            }
        });
        return volumes;
    }

    /** Places in an array over a box in one piece of a window, as places in one over the window's local grid. */
    static int[] inWindow(Window window, Box box, int[] places) {
        Box local = window.local(box);
        Box all = window.shape().box();
        return IntStream.of(places).map(at -> all.offset(local.cell(at))).toArray();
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
