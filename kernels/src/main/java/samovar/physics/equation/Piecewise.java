package samovar.physics.equation;

import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Chunk;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.grid.Box;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.geometry.LabelMap;
import samovar.physics.geometry.PlacedModel;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Material;
import samovar.physics.model.Quantity;
import samovar.physics.model.ValueRange;

/**
 * A quantity for each label of a map, such as the conductivity of each material. Where all are uniform the device looks
 * them up in a table. Formulas and files are evaluated on the host, into a field.
 *
 * @param quantities gives null for a label whose cells take 0
 */
record Piecewise(LabelMap labels, IntFunction<@Nullable Quantity> quantities, ValueRange range) {

    /** A property of each cell's material. It is 0 in void, and where the material has none. */
    static Piecewise byMaterial(
            CellGeometry geometry, HeatModel model, Function<Material, @Nullable Quantity> property, ValueRange range) {
        return new Piecewise(
                geometry.materials(),
                label -> PlacedModel.isSolid(label)
                        ? property.apply(model.materials().get(PlacedModel.material(label)))
                        : null,
                range);
    }

    /** Whether a property may need a field. */
    static boolean varies(HeatModel model, Function<Material, @Nullable Quantity> property) {
        return model.materials().stream()
                .map(property)
                .anyMatch(quantity -> quantity != null && !Sampler.isUniform(quantity));
    }

    /** The values on the chunk's window, which may be left in the field. */
    Expression evaluate(Chunk chunk, Sampler sampler, Field field) {
        if (labels.present()
                .mapToObj(quantities)
                .allMatch(quantity -> quantity == null || Sampler.isUniform(quantity))) {
            return labels.lookUp(label -> {
                Quantity quantity = quantities.apply(label);
                return quantity == null ? 0 : sampler.value(quantity, range);
            });
        }
        chunk.forEachTile(tile -> chunk.write(field, tile, evaluate(tile, sampler)));
        return field;
    }

    /** A run of one label at a time. Each quantity that the tile needs is evaluated once. */
    private double[] evaluate(Box tile, Sampler sampler) {
        char[] painted = labels.read(tile);
        Map<Quantity, Sampler.Values> evaluated = new IdentityHashMap<>();
        double[] chosen = new double[painted.length];
        int to;
        for (int from = 0; from < chosen.length; from = to) {
            to = LabelMap.endOfRun(painted, from, painted.length);
            Quantity quantity = quantities.apply(painted[from]);
            if (quantity == null) {

                continue;
            }

            Sampler.Values values = evaluated.computeIfAbsent(quantity, first -> sampler.atCentres(first, range, tile));
            for (int at = from; at < to; at++) {
                chosen[at] = values.at(at);
            }
        }
        return chosen;
    }
}
