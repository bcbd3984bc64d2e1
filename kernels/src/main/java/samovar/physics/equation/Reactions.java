package samovar.physics.equation;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Chunk;
import samovar.device.Expression;
import samovar.physics.Variable;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Material;
import samovar.physics.model.Origin;
import samovar.physics.model.Points;
import samovar.physics.model.Quantity;
import samovar.physics.model.ValueRange;

/** What reactions take of a species: r c in each cubic metre, with the rate r of each cell's material. */
final class Reactions {
    /** The step of the difference that gives a slope, as a share of c. */
    private static final double NUDGE = 0x1p-20;

    /** d(r c)/dc, or r where that is more: the tangent of a reaction that saturates would overshoot below c = 0. */
    private record Slope(Quantity rate) implements Quantity {
        @Override
        public Origin origin() {
            return rate.origin();
        }

        @Override
        public boolean dependsOn(Variable variable) {
            return rate.dependsOn(variable);
        }

        @Override
        public double[] evaluate(Points points) {
            double[] rates = rate.evaluate(points);
            double[] above = rate.evaluate(points.withTemperatures(value -> value + NUDGE * value));
            Arrays.setAll(rates, at -> rates[at] + Math.max(0, above[at] - rates[at]) / NUDGE);
            return rates;
        }
    }

    private Reactions() {}

    /** Adds to the load, and to G if asked. It may overwrite the operator's residual. */
    static void addTo(DiffusionEquation equation, Sampler sampler, boolean withConductance) {
        HeatModel model = equation.model();
        if (model.reactions().findAny().isEmpty()) {
            return;
        }
        Chunk chunk = equation.chunk();
        EquationFields fields = equation.fields();
        Expression uptake = perSecond(equation, Material::reaction, sampler);
        chunk.assign(fields.load(), fields.load().minus(uptake.times(equation.reference())));
        if (model.reactions().anyMatch(rate -> rate.dependsOn(Quantity.Variable.TEMPERATURE))) {
            chunk.assign(fields.load(), fields.load().minus(uptake.times(fields.unknown())));
            uptake = perSecond(equation, Reactions::slope, sampler.unchecked());
            chunk.assign(fields.load(), fields.load().plus(uptake.times(fields.unknown())));
        }
        if (withConductance) {
            chunk.assign(
                    fields.exchangeConductance(), fields.exchangeConductance().plus(uptake));
        }
    }

    /** What each cell holds for each unit of T, times a rate. */
    private static Expression perSecond(
            DiffusionEquation equation, Function<Material, @Nullable Quantity> rate, Sampler sampler) {
        Map<Material, @Nullable Quantity> rates = new IdentityHashMap<>();
        equation.model().materials().forEach(material -> rates.put(material, rate.apply(material)));
        return equation.geometry()
                .storingVolume()
                .times(equation.solubility())
                .times(Piecewise.byMaterial(equation.geometry(), equation.model(), rates::get, ValueRange.NOT_NEGATIVE)
                        .evaluate(
                                equation.chunk(),
                                sampler,
                                equation.fields().operator().residual()));
    }

    private static @Nullable Quantity slope(Material material) {
        Quantity rate = material.reaction();
        return rate == null ? null : new Slope(rate);
    }
}
