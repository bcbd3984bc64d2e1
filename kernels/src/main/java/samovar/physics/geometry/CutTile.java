package samovar.physics.geometry;

import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import samovar.chunk.Chunk;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.physics.model.Material;
import samovar.reduce.ExactSum;

/** What is kept of a tile of a model that has cut cells. It is in proportion to the surfaces in the tile. */
public final class CutTile {
    /** What is summed over the chunk's own cut cells, for each material or region. */
    public enum Tally {
        /** What a material's volume exceeds that of the cells with its label by. */
        EXCESS,
        /** The volume that counts towards an unknown of another material, for both of them. */
        STRAY,
        /** Above 0 if a region has painted a piece. */
        PIECES
    }

    /** Takes an amount for a material, or for the negative number that stands for none, or for a region. */
    @FunctionalInterface
    public interface Tallies {
        void add(Tally tally, int index, ExactSum amount, Index firstCell);
    }

    private record Key(Tally tally, int index) {}

    private record Entry(ExactSum sum, Index firstCell) {}

    private final Box box;
    private final BitSet cut = new BitSet();
    private final Map<Axis, CutFaces> faces = new EnumMap<>(Axis.class);
    private final List<Surface> surfaces;
    private final Map<Integer, RegionShare> regions = new HashMap<>();
    private final Map<Key, Entry> tallies = new HashMap<>();

    /** Works a tile out, and writes its labels and volumes to the chunk. */
    CutTile(Chunk chunk, PlacedModel placed, Box box, LabelMap materials) {
        this.box = box;
        Neighbourhood cells = new Neighbourhood(placed, box);
        char[] labels = new char[box.length()];
        box.forEach((i, j, k, place) -> {
            int at = cells.box().offset(i, j, k);
            labels[place] = cells.label(at);
            if (cells.isCut(at)) {
                cut.set(place);
            }
        });
        materials.write(box, labels);
        double[] volumes = measure(chunk, placed, cells, labels);
        for (Axis axis : Axis.ALL) {
            if (cells.grid().shape().hasFaces(axis) && !cells.nearCuts().isEmpty()) {
                faces.put(axis, new CutFaces(placed, cells, box, axis));
            }
        }
        surfaces = cells.nearCuts().isEmpty() ? List.of() : SurfaceFinder.find(placed, cells, box);
        placed.measured().forEach(n -> shareRegion(chunk, placed, cells, n, volumes));
        count(cells, box.intersect(chunk.own()));
    }

    Box box() {
        return box;
    }

    boolean isCut(Index cell) {
        return cut.get(box.offset(cell));
    }

    Stream<CutFaces> faces(Axis axis) {
        return Stream.ofNullable(faces.get(axis)).filter(some -> some.size() > 0);
    }

    List<Surface> surfaces() {
        return surfaces;
    }

    Stream<RegionShare> share(int region) {
        return Stream.ofNullable(regions.get(region));
    }

    void report(Tallies to) {
        tallies.forEach((key, entry) -> to.add(key.tally, key.index, entry.sum, entry.firstCell));
    }

    /** Each cell's volume is that of all the pieces that count towards its unknown. */
    private double[] measure(Chunk chunk, PlacedModel placed, Neighbourhood cells, char[] labels) {
        Grid grid = cells.grid();
        double[] volumes = CellMetrics.volumes(grid, box);
        Arrays.setAll(volumes, place -> PlacedModel.isSolid(labels[place]) && !cut.get(place) ? volumes[place] : 0);
        double[] storing = volumes.clone();
        IntStream.of(cells.nearCuts(Neighbourhood.grown(grid, box, 1)))
                .filter(cells::isCut)
                .forEach(at -> {
                    CutCell cell = cells.contents(at);
                    double whole = CellMetrics.volume(grid, cells.cell(at));
                    for (int piece = 0; piece < cell.stack().layers(); piece++) {
                        int material = cell.material(piece);
                        if (material == Material.VOID || cell.volumeShare(piece) == 0) {
                            continue;
                        }
                        Owners.share(cells, at, piece, cell.volumeShare(piece) * whole, (owner, volume) -> {
                            Index to = cells.box().cell(owner);
                            int kind = PlacedModel.material(cells.label(owner));
                            if (box.contains(to)) {
                                volumes[box.offset(to)] += volume;
                                storing[box.offset(to)] += volume * placed.heatRatio(material, kind);
                                if (kind != material
                                        && placed.model().timing() != null
                                        && chunk.own().contains(to)) {
                                    add(Tally.STRAY, material, volume, to);
                                    add(Tally.STRAY, kind, volume, to);
                                }
                            }
                        });
                    }
                });
        chunk.write(CellGeometry.VOLUMES, box, volumes);
        if (placed.isExplicit()) {
            IntStream.of(cells.nearCuts(box))
                    .forEach(at -> storing[box.offset(cells.box().cell(at))] += borrowed(cells, at));
        }
        if (placed.storesApart()) {
            chunk.write(CellGeometry.STORING, box, storing);
        }
        return volumes;
    }

    /** A sliver would make explicit steps very short, so it takes heat capacity from the fuller cells that it opens onto. */
    private static double borrowed(Neighbourhood cells, int at) {
        double sum = 0;
        CutCell cell = cells.contents(at);
        int sides = 2 * cells.grid().axes().size();
        for (int side = 0; side < sides && PlacedModel.isSolid(cells.label(at)); side++) {
            int next = cells.beyond(at, side);
            if (next != Neighbourhood.NONE && cells.label(next) == cells.label(at)) {
                CutCell other = cells.contents(next);
                int material = cell.material();
                sum += Math.min(cell.share(material, side), other.share(material, side ^ 1))
                        * (Math.min(0.5, other.volumeShare(other.own())) - Math.min(0.5, cell.volumeShare(cell.own())))
                        * Math.min(
                                CellMetrics.volume(cells.grid(), cells.cell(at)),
                                CellMetrics.volume(cells.grid(), cells.cell(next)));
            }
        }
        return sum / (2 * sides);
    }

    private void shareRegion(Chunk chunk, PlacedModel placed, Neighbourhood cells, int n, double[] volumes) {
        Footprint region = placed.footprint(n);
        if (placed.reach(n).intersect(box).isEmpty()
                || (region.isAligned() && cells.nearCuts().isEmpty())) {
            return;
        }
        RegionShare share = new RegionShare(cells, box, region, volumes, placed.hasFormula(n));
        if (share.size() > 0) {
            regions.put(n, share);
        }
        if (region.isMesh()) {
            char[] inside = new char[box.length()];
            region.cells(box, false).stream().forEach(place -> inside[place] = 1);
            chunk.writeLabels(CellGeometry.inside(n), box, inside);
        }
    }

    private void count(Neighbourhood cells, Box own) {
        BitSet shown = new BitSet();
        for (int at : cells.nearCuts(own)) {
            if (!cells.isCut(at)) {
                continue;
            }
            CutCell cell = cells.contents(at);
            Index index = cells.cell(at);
            double whole = CellMetrics.volume(cells.grid(), index);
            for (int piece = 0; piece < cell.stack().layers(); piece++) {
                int region = cell.stack().regions()[piece];
                if (cell.volumeShare(piece) > 0) {
                    double excess = cell.volumeShare(piece) - (piece == cell.own() ? 1 : 0);
                    add(Tally.EXCESS, cell.stack().materials()[piece], excess * whole, index);
                    if (region >= 0 && !shown.get(region)) {
                        shown.set(region);
                        add(Tally.PIECES, region, 1, index);
                    }
                }
            }
        }
    }

    private void add(Tally tally, int index, double amount, Index cell) {
        tallies.computeIfAbsent(new Key(tally, index), first -> new Entry(new ExactSum(), cell))
                .sum
                .add(amount);
    }
}
