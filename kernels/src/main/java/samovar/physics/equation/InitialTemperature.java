package samovar.physics.equation;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Chunk;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.physics.geometry.CellMetrics;
import samovar.physics.geometry.LabelMap;
import samovar.physics.geometry.PlacedModel;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Origin;
import samovar.physics.model.Quantity;
import samovar.physics.model.Solid;
import samovar.physics.model.Timing;

/** The temperatures that a model gives its cells at the start. */
public final class InitialTemperature {
    // The labels of cells that have no temperature, and of those that have the case's own. The regions' follow.
    private static final char NONE = 0;
    private static final char OF_CASE = 1;

    private final DiffusionEquation equation;
    private final HeatModel model;
    private final Sampler sampler;
    /** The regions that give a temperature. */
    private final int[] regions;

    private InitialTemperature(DiffusionEquation equation) {
        this.equation = equation;
        model = equation.model();
        sampler = equation.sampler(0);
        regions = IntStream.range(0, model.regions().size())
                .filter(n -> model.regions().get(n).initialTemperature() != null)
                .toArray();
        int most = Character.MAX_VALUE - OF_CASE;
        if (regions.length > most) {
            throw model.regions()
                    .get(regions[most])
                    .origin()
                    .refuse("at most " + most + " regions may have an initial temperature");
        }
    }

    /** Sets the equation's unknown. It is at the reference in void, and where the model gives no temperature. */
    public static void load(DiffusionEquation equation) {
        new InitialTemperature(equation).load();
    }

    private void load() {
        Chunk chunk = equation.chunk();
        Field unknown = equation.fields().unknown();
        boolean followsMaterials = regions.length == 0 && (model.initialTemperature() != null || !isNeeded());
        LabelMap labels = followsMaterials
                ? equation.geometry().materials()
                : new LabelMap(chunk, EquationFields.MARKS, this::paint);
        IntFunction<@Nullable Quantity> quantities = followsMaterials
                ? label -> PlacedModel.isSolid(label) ? model.initialTemperature() : null
                : this::quantity;
        Expression temperature = new Piecewise(labels, quantities, model.temperatureRange(), equation.reference())
                .means(
                        chunk,
                        sampler,
                        unknown,
                        label -> followsMaterials || label <= OF_CASE
                                ? new Solid.Everywhere()
                                : model.regions()
                                        .get(regions[label - OF_CASE - 1])
                                        .solid());
        chunk.assign(unknown, temperature.minus(Expression.of(equation.reference())));
    }

    private boolean isNeeded() {
        Timing timing = model.timing();
        return timing != null && !timing.fromSteadyState();
    }

    private @Nullable Quantity quantity(int label) {
        if (label > OF_CASE) {
            return model.regions().get(regions[label - OF_CASE - 1]).initialTemperature();
        }
        return label == OF_CASE ? model.initialTemperature() : null;
    }

    private char[] paint(Box tile) {
        char[] labels = new char[tile.length()];
        Arrays.fill(labels, OF_CASE);
        for (int n = 0; n < regions.length; n++) {
            char label = (char) (OF_CASE + 1 + n);
            equation.geometry()
                    .footprint(regions[n])
                    .forEachRun(tile, (from, to) -> Arrays.fill(labels, from, to, label));
        }
        char[] materials = equation.geometry().materials().read(tile);
        for (int at = 0; at < labels.length; at++) {
            labels[at] = PlacedModel.isSolid(materials[at]) ? labels[at] : NONE;
        }
        if (isNeeded() && model.initialTemperature() == null) {
            IntStream.range(0, labels.length)
                    .filter(at -> labels[at] == OF_CASE)
                    .findFirst()
                    .ifPresent(at -> reportMissing(tile.cell(at)));
        }
        return labels;
    }

    private void reportMissing(Index cell) {
        Origin origin = new Origin(model.regionsOrigin().place(), "initial-temperature");
        String complaint =
                CellMetrics.describe(model.grid(), cell) + " has none; a transient case needs one for every solid cell";
        sampler.report(new Fault(cell, origin, complaint, false));
    }
}
