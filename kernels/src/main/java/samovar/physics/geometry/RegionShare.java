package samovar.physics.geometry;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.grid.Window;
import samovar.physics.model.Material;
import samovar.physics.shape.Body;
import samovar.physics.shape.Brick;

/**
 * The cells of a tile whose volume in a region is not simply all or none of their own: those that its surface cuts, and
 * those that take pieces of cut cells.
 */
public final class RegionShare {
    /** Below this share of a cell's volume, a difference is rounding. */
    private static final double ROUNDING = 1e-13;

    private final Box tile;
    private final int[] places;
    private final double[] corrections;
    private final List<List<Sample>> samples = new ArrayList<>();

    /** A box in which to take a formula's mean, and the volume that it stands for. That may be negative. */
    public record Sample(Brick where, double volume) {}

    /** What the cells of a neighbourhood are given. */
    private static final class Tally {
        private final Map<Integer, List<Sample>> given = new HashMap<>();
        private final BitSet inside = new BitSet();
        private final Map<Integer, List<Body>> cutBy = new TreeMap<>();
    }

    /** Takes the volumes of the tile's cells, and whether a formula is to be integrated over the region. */
    RegionShare(Neighbourhood cells, Box tile, Footprint region, double[] volumes, boolean hasFormula) {
        this.tile = tile;
        Tally tally = new Tally();
        cells.scan(region, Neighbourhood.grown(cells.grid(), tile, 1), new Footprint.CellVisitor() {
            @Override
            public void inside(int from, int to) {
                tally.inside.set(from, to);
            }

            @Override
            public void cut(Body body, int at) {
                tally.cutBy.computeIfAbsent(at, first -> new ArrayList<>(1)).add(body);
            }
        });
        tally.cutBy.keySet().removeIf(tally.inside::get);
        BitSet candidates = (BitSet) tally.inside.clone();
        candidates.and(cells.nearCuts());
        candidates.stream().filter(cells::isCut).forEach(at -> tally.cutBy.put(at, List.of()));
        tally.cutBy.forEach((at, bodies) -> handOut(cells, at, bodies, hasFormula, tally));
        IntStream.Builder listed = IntStream.builder();
        DoubleStream.Builder found = DoubleStream.builder();
        tally.given.keySet().forEach(candidates::set);
        candidates.stream().filter(at -> tile.contains(cells.box().cell(at))).forEach(at -> {
            List<Sample> all = new ArrayList<>(tally.given.getOrDefault(at, List.of()));
            boolean isPlain = all.isEmpty();
            if (tally.inside.get(at) && !cells.isCut(at) && PlacedModel.isSolid(cells.label(at))) {
                all.add(new Sample(cells.contents(at).brick(), CellMetrics.volume(cells.grid(), cells.cell(at))));
            }
            int place = tile.offset(cells.box().cell(at));
            double correction = volume(all) - (tally.inside.get(at) ? volumes[place] : 0);
            if (Math.abs(correction) > ROUNDING * volumes[place] || (hasFormula && !isPlain)) {
                listed.add(place);
                found.add(correction);
                samples.add(hasFormula ? all : List.of());
            }
        });
        places = listed.build().toArray();
        corrections = found.build().toArray();
    }

    public int size() {
        return places.length;
    }

    /** Whether any of the cells may lie in a box. */
    public boolean meets(Box box) {
        return !tile.intersect(box).isEmpty();
    }

    public Index cell(int n) {
        return tile.cell(places[n]);
    }

    /** Those of the cells, in an array over a window's local grid. */
    public int[] placesIn(Window window) {
        return CellMetrics.inWindow(window, tile, places);
    }

    /** The mean of a formula over what a cell has of the region, given its mean over a box. */
    public double mean(int n, ToDoubleFunction<Brick> overBox) {
        double sum = 0;
        for (Sample sample : samples.get(n)) {
            sum += sample.volume * overBox.applyAsDouble(sample.where);
        }
        return sum == 0 ? 0 : sum / volume(samples.get(n));
    }

    /** What each cell's volume in the region exceeds its whole volume by, or 0 by if the cell is not wholly inside. */
    double[] corrections() {
        return corrections;
    }

    private static double volume(List<Sample> samples) {
        double sum = 0;
        for (Sample sample : samples) {
            sum += sample.volume;
        }
        return sum;
    }

    /** Takes the region's copies that cut the cell; none, if the cell is wholly inside. */
    private static void handOut(Neighbourhood cells, int at, List<Body> bodies, boolean hasFormula, Tally tally) {
        CutCell cell = cells.contents(at);
        double whole = CellMetrics.volume(cells.grid(), cells.cell(at));
        int axes = cells.grid().axes().size();
        double[] shares = cell.within(bodies, axes);
        for (int piece = 0; piece < shares.length; piece++) {
            if (cell.material(piece) == Material.VOID || shares[piece] < CutCell.NOTHING) {
                continue;
            }
            double volume = shares[piece] * whole;
            List<Sample> samples = hasFormula
                    ? new Chords(cells.grid(), cell, piece, bodies).samples(volume, whole)
                    : List.of(new Sample(cell.brick(), volume));
            Owners.share(
                    cells,
                    at,
                    piece,
                    1,
                    (owner, share) -> samples.forEach(sample -> tally.given
                            .computeIfAbsent(owner, first -> new ArrayList<>(2))
                            .add(new Sample(sample.where, share * sample.volume))));
        }
    }
}
