package samovar.physics.geometry;

import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.grid.Side;
import samovar.grid.Window;

/** The faces across one axis, on the low side of a tile's cells, that do not conduct as between two whole cells. */
public final class CutFaces {
    private final Box tile;
    private final int[] places;
    private final double[] plainShares;
    private final int[] ends;
    /** For each face, its series one after another: the area, the count of the numbers that follow, and those. */
    private final double[] terms;

    /** Collects faces, one after another. */
    private static final class Builder implements Passage.Conductor {
        private final DoubleStream.Builder terms = DoubleStream.builder();
        private int size;
        private double plain;
        private double area;

        @Override
        public void plain(double share) {
            plain = share;
        }

        @Override
        public void through(double share, SeriesPath series) {
            double[] pairs = series.terms();
            terms.add(share * area).add(pairs.length);
            for (double number : pairs) {
                terms.add(number);
            }
            size += 2 + pairs.length;
        }
    }

    CutFaces(PlacedModel placed, Neighbourhood cells, Box tile, Axis axis) {
        this.tile = tile;
        IntStream.Builder found = IntStream.builder();
        IntStream.Builder endsFound = IntStream.builder();
        DoubleStream.Builder shares = DoubleStream.builder();
        Builder builder = new Builder();
        for (int high : cells.nearCuts(tile)) {
            int low = cells.beyond(high, 2 * axis.ordinal());
            if (low == Neighbourhood.NONE
                    || !(cells.isCut(low) || cells.isCut(high))
                    || !PlacedModel.isSolid(cells.label(low))
                    || !PlacedModel.isSolid(cells.label(high))) {
                continue;
            }
            Index cell = cells.box().cell(high);
            int before = builder.size;
            builder.plain = 0;
            builder.area = CellMetrics.area(cells.grid(), cell, Side.low(axis));
            new Passage(placed, cells.contents(low), cells.contents(high), axis.ordinal()).describe(builder);
            if (builder.plain != 1 || builder.size > before) {
                found.add(tile.offset(cell));
                shares.add(builder.plain);
                endsFound.add(builder.size);
            }
        }
        places = found.build().toArray();
        plainShares = shares.build().toArray();
        ends = endsFound.build().toArray();
        terms = builder.terms.build().toArray();
    }

    public int size() {
        return places.length;
    }

    /** The cell on a face's high side. */
    public Index cell(int face) {
        return tile.cell(places[face]);
    }

    /** The same for every face, by its place in an array over a window's local grid. */
    public int[] placesIn(Window window) {
        return CellMetrics.inWindow(window, tile, places);
    }

    /** Whether any face's conductance needs more than that between whole cells. */
    public boolean hasSeries() {
        return terms.length > 0;
    }

    /** The share of a face that conducts as between whole cells. */
    public double plainShare(int face) {
        return plainShares[face];
    }

    /** What the rest of it conducts, in W/K. */
    public double ofSeries(int face, SeriesPath.Resistances resistances) {
        double sum = 0;
        int to;
        for (int at = face == 0 ? 0 : ends[face - 1]; at < ends[face]; at = to) {
            to = at + 2 + (int) terms[at + 1];
            sum += terms[at] / SeriesPath.resistance(terms, at + 2, to, resistances);
        }
        return sum;
    }
}
