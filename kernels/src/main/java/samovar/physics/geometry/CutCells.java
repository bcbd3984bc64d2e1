package samovar.physics.geometry;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import samovar.chunk.Chunk;
import samovar.device.Expression;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.grid.Window;

/** The tiles of a window whose model has cut cells, and each region's volume in its cells. */
final class CutCells {
    /** By the number of the grid's axes. A tile is worked out with a margin, so it is much larger than those of a chunk. */
    private static final List<Integer> TILE_WIDTHS = List.of(1 << 16, 256, 64);

    private static final int NO_REGION = -1;

    private final Chunk chunk;
    private final PlacedModel placed;
    private final List<CutTile> tiles;
    private final Map<Integer, Listed> listed = new HashMap<>();
    /** The region whose volumes the chunk holds. */
    private int held = NO_REGION;

    @SuppressWarnings("ArrayRecordComponent")
    private record Listed(List<RegionShare> shares, int[] cells, double[] corrections) {}

    /** Writes the window's labels, and its volumes if there are cut cells. */
    CutCells(Chunk chunk, PlacedModel placed, LabelMap materials) {
        this.chunk = chunk;
        this.placed = placed;
        if (placed.hasCuts()) {
            tiles = cubes(chunk, placed.model().grid()).parallelStream()
                    .map(tile -> new CutTile(chunk, placed, tile, materials))
                    .toList();
        } else {
            tiles = List.of();
            materials.paint(placed::paint);
        }
    }

    /** A window in tiles that are as wide as they are high, so that each has a fair piece of any surface. */
    static List<Box> cubes(Chunk chunk, Grid grid) {
        int most = TILE_WIDTHS.get(grid.axes().size() - 1);
        return chunk.window().pieces().stream()
                .map(Window.Piece::box)
                .flatMap(box -> box.tiles(box.size().ceilDiv(box.size().ceilDiv(Index.of(axis -> most)))).stream())
                .toList();
    }

    /** None, if no cell is cut. */
    List<CutTile> tiles() {
        return tiles;
    }

    List<RegionShare> shares(int region) {
        return listed(region).shares;
    }

    /** See {@link CellGeometry#volumeIn}. */
    Expression volumeIn(int region) {
        Footprint footprint = placed.footprint(region);
        Expression whole = footprint.isMesh()
                ? CellGeometry.VOLUMES.where(CellGeometry.inside(region))
                : footprint.whereInside(chunk, CellGeometry.VOLUMES);
        Listed cells = listed(region);
        if (cells.cells.length == 0) {
            return whole;
        }
        if (held != region) {
            if (held != NO_REGION) {
                chunk.assign(CellGeometry.IN_REGION, Expression.of(0), placed.reach(held));
            }
            chunk.assign(CellGeometry.IN_REGION, whole, placed.reach(region));
            chunk.workspace().scatterAdd(CellGeometry.IN_REGION, cells.cells, cells.corrections);
            held = region;
        }
        return CellGeometry.IN_REGION;
    }

    private Listed listed(int region) {
        return listed.computeIfAbsent(region, first -> {
            List<RegionShare> shares =
                    tiles.stream().flatMap(tile -> tile.share(region)).toList();
            return new Listed(
                    shares,
                    shares.stream()
                            .flatMapToInt(share -> IntStream.of(share.placesIn(chunk.window())))
                            .toArray(),
                    shares.stream()
                            .flatMapToDouble(share -> DoubleStream.of(share.corrections()))
                            .toArray());
        });
    }
}
