package samovar.physics.equation;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import samovar.chunk.Chunk;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.grid.Axis;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.geometry.CutFaces;
import samovar.physics.model.HeatModel;

/** Sets the conductances of the faces of cut cells. It works on the host, on the geometry's lists of them alone. */
final class CutConduction {
    private final Chunk chunk;
    private final HeatModel model;
    private final EquationFields fields;
    private final double reference;
    private final Map<Axis, Listed> listed = new EnumMap<>(Axis.class);

    /** The faces across an axis, where each tile's begin among them, and their cells. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Listed(List<CutFaces> tiles, int[] firsts, int[] cells) {}

    CutConduction(CellGeometry geometry, HeatModel model, EquationFields fields, double reference) {
        this.chunk = geometry.chunk();
        this.model = model;
        this.fields = fields;
        this.reference = reference;
        for (Axis axis : geometry.axesWithFaces()) {
            List<CutFaces> tiles = geometry.cutFaces(axis);
            int[] firsts = new int[tiles.size() + 1];
            IntStream.range(0, tiles.size())
                    .forEach(n -> firsts[n + 1] = firsts[n] + tiles.get(n).size());
            int[] cells = tiles.stream()
                    .flatMapToInt(tile -> IntStream.of(tile.placesIn(chunk.window())))
                    .toArray();
            if (cells.length > 0) {
                listed.put(axis, new Listed(tiles, firsts, cells));
            }
        }
    }

    /** Takes the conductances across an axis as they would be between whole cells, the conductivities on each face's high and low side, and which faces are in use. */
    void correct(Axis axis, List<Expression> conductivities, Expression isOpen, Sampler sampler) {
        Listed faces = listed.get(axis);
        if (faces == null) {
            return;
        }
        Field conductance = fields.operator().conductance(axis);
        Function<Expression, double[]> forSeries = value -> chunk.gather(
                faces.tiles.stream().anyMatch(CutFaces::hasSeries) ? value : Expression.of(0), faces.cells);
        double[] whole = chunk.gather(conductance, faces.cells);
        double[] open = forSeries.apply(isOpen);
        double[] own = forSeries.apply(conductivities.get(0));
        double[] beyond = forSeries.apply(conductivities.get(1));
        double[] u = forSeries.apply(fields.unknown());
        double[] corrected = new double[whole.length];
        IntStream.range(0, faces.tiles.size()).parallel().forEach(n -> {
            CutFaces tile = faces.tiles.get(n);
            CutResistances layers = new CutResistances(model, sampler, axis);
            for (int face = 0, at = faces.firsts[n]; face < tile.size(); face++, at++) {
                layers.at(tile.cell(face), reference + u[at], own[at], beyond[at]);
                corrected[at] = tile.plainShare(face) * whole[at] + (open[at] > 0 ? tile.ofSeries(face, layers) : 0);
            }
        });
        chunk.replace(conductance, faces.cells, whole, corrected);
    }
}
