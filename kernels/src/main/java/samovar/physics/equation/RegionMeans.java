package samovar.physics.equation;

import java.util.BitSet;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import samovar.chunk.Chunk;
import samovar.device.Field;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.geometry.PlacedModel;
import samovar.physics.geometry.RegionShare;
import samovar.physics.model.Quantity;
import samovar.physics.model.Solid;
import samovar.physics.model.ValueRange;

/**
 * A region's source or initial temperature, as its mean over what each cell has of the region.
 *
 * @param region its place in the model
 */
record RegionMeans(CellGeometry geometry, int region, Quantity quantity, ValueRange range) {
    /** The tiles of the window that may have a share of the region, to be visited several at once. */
    Stream<Box> tiles() {
        return geometry.chunk().window().partsOf(geometry.reach(region)).stream()
                .flatMap(part -> Chunk.tiles(part).stream())
                .toList()
                .parallelStream();
    }

    /** Leaves values over the tiles in a field. */
    Field write(Field field, Function<Box, double[]> values) {
        tiles().forEach(tile -> geometry.chunk().write(field, tile, values.apply(tile)));
        return field;
    }

    /** Over a tile. It is 0 in the cells that have no share or are not wanted, where the quantity may be anything. */
    double[] over(Box tile, Sampler sampler, IntPredicate isWanted) {
        PlacedModel placed = geometry.placed();
        Solid solid = placed.region(region).solid();
        BitSet plain = placed.footprint(region).cells(tile, !placed.hasCuts());
        double[] means = new double[tile.length()];
        for (RegionShare share : geometry.cutShares(region)) {
            for (int n = share.meets(tile) ? 0 : share.size(); n < share.size(); n++) {
                Index cell = share.cell(n);
                if (tile.contains(cell) && isWanted.test(tile.offset(cell))) {
                    boolean isFormula = quantity.dependsOn(Quantity.Variable.SPACE);
                    plain.set(tile.offset(cell), !isFormula);
                    means[tile.offset(cell)] =
                            isFormula ? share.mean(n, part -> sampler.mean(quantity, range, solid, cell, part)) : 0;
                }
            }
        }
        char[] labels = geometry.materials().read(tile);
        Sampler.Values values = sampler.inCells(quantity, range, solid, tile);
        plain.stream()
                .filter(at -> PlacedModel.isSolid(labels[at]) && isWanted.test(at))
                .forEach(at -> means[at] = values.at(at));
        return means;
    }
}
