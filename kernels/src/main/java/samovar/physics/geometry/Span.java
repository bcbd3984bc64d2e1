package samovar.physics.geometry;

import java.util.List;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.physics.shape.Brick;

/** A stretch of one axis, counted in cells as by {@link CellMetrics#inCells}. */
record Span(double from, double to) {
    /** Those of a box in space, by axis. */
    static List<Span> around(Grid grid, Brick box) {
        return Axis.ALL.stream()
                .map(axis -> new Span(
                        CellMetrics.inCells(grid.spacing(axis), box.low()[axis.ordinal()]),
                        CellMetrics.inCells(grid.spacing(axis), box.high()[axis.ordinal()])))
                .toList();
    }

    /** The cells that spans on the three axes reach into. */
    static Box cells(List<Span> spans) {
        return new Box(Index.of(axis -> (int) Math.floor(spans.get(axis.ordinal()).from)), Index.of(axis ->
                (int) Math.ceil(spans.get(axis.ordinal()).to)));
    }

    static Span ofCell(int cell) {
        return new Span(cell, cell + 1);
    }

    double length() {
        return Math.max(0, to - from);
    }

    Span intersect(Span other) {
        return new Span(Math.max(from, other.from), Math.min(to, other.to));
    }

    boolean holds(double place) {
        return from <= place && place <= to;
    }
}
