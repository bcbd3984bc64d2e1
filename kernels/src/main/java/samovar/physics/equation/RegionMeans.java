package samovar.physics.equation;

import java.util.BitSet;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import samovar.chunk.Chunk;
import samovar.device.Field;
import samovar.grid.Axis;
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
                    plain.set(tile.offset(cell), !quantity.dependsOn(Quantity.Variable.SPACE));
                    means[tile.offset(cell)] = plain.get(tile.offset(cell)) ? 0 : inCutCell(share, n, sampler);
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

    /** A field that was made for whole cells may have no value here. The cell then takes the mean of those around it. */
    private double inCutCell(RegionShare share, int n, Sampler sampler) {
        Solid solid = geometry.placed().region(region).solid();
        Index cell = share.cell(n);
        if (Axis.ALL.stream().anyMatch(quantity::variesAlong)) {
            return share.mean(n, part -> sampler.mean(quantity, range, solid, cell, part));
        }
        Box around = new Box(cell.minus(Index.ONE), cell.plus(Index.ONE).plus(Index.ONE))
                .intersect(geometry.grid().shape().box());
        Sampler.Values near = sampler.unchecked().atCentres(quantity, range, around);
        OptionalDouble mean = Double.isNaN(near.at(around.offset(cell)))
                ? IntStream.range(0, around.length())
                        .mapToDouble(near::at)
                        .filter(range::accepts)
                        .average()
                : OptionalDouble.empty();
        return mean.orElseGet(
                () -> sampler.atCentres(quantity, range, Box.around(cell)).at(0));
    }
}
