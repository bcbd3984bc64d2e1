package samovar.physics.equation;

import samovar.chunk.Chunk;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.grid.Box;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.geometry.CellMetrics;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Origin;
import samovar.physics.model.Quantity;
import samovar.physics.model.Timing;
import samovar.physics.model.ValueRange;
import samovar.reduce.Extreme;

/** The temperatures that a model gives its cells at the start. A cell that several regions share takes their mean by volume. */
public final class InitialTemperature {
    /** A cell needs a temperature for this share of its volume. The rest may be a sliver where two regions meet. */
    private static final double ENOUGH = 0.5;

    private InitialTemperature() {}

    /**
     * Sets the equation's unknown. It is at the reference in void, and where the model gives no temperature. It overwrites
     * the right-hand side and the operator's residual.
     */
    public static void load(DiffusionEquation equation) {
        Chunk chunk = equation.chunk();
        CellGeometry geometry = equation.geometry();
        HeatModel model = equation.model();
        Field unknown = equation.fields().unknown();
        // The share of each cell that has no temperature yet.
        Field left = equation.fields().rightHandSide();
        chunk.assign(unknown, Expression.of(0));
        chunk.assign(left, geometry.solid());
        int regions = model.regions().size();
        for (int n = regions - 1; n >= 0; n--) {
            Quantity temperature = model.regions().get(n).initialTemperature();
            if (temperature != null) {
                fill(
                        equation,
                        n,
                        temperature,
                        left,
                        geometry.volumeIn(n).over(geometry.volume()).min(left).where(left));
            }
        }
        Timing timing = model.timing();
        if (model.initialTemperature() != null) {
            fill(equation, regions, model.initialTemperature(), left, left);
        } else if (timing != null && !timing.fromSteadyState()) {
            reportMissing(
                    equation,
                    chunk.maxima(Expression.of(1).where(left.plus(-ENOUGH))).get(0));
            Expression given = Expression.of(1).minus(left);
            chunk.assign(unknown, unknown.over(given).where(given));
        }
        chunk.assign(left, Expression.of(0));
    }

    private static void fill(
            DiffusionEquation equation, int region, Quantity temperature, Field left, Expression share) {
        Chunk chunk = equation.chunk();
        Sampler sampler = equation.sampler(0);
        ValueRange range = equation.model().temperatureRange();
        RegionMeans means = new RegionMeans(equation.geometry(), region, temperature, range);
        Expression mean = Sampler.isUniform(temperature)
                ? Expression.of(sampler.value(temperature, range))
                : means.write(equation.fields().operator().residual(), tile -> {
                    double[] wanted = chunk.read(left, tile);
                    return means.over(tile, sampler, at -> wanted[at] > 0);
                });
        Field unknown = equation.fields().unknown();
        Box reach = equation.geometry().reach(region);
        chunk.assign(
                unknown,
                unknown.plus(share.times(mean.over(equation.solubility()).minus(Expression.of(equation.reference())))),
                reach);
        chunk.assign(left, left.minus(share), reach);
    }

    private static void reportMissing(DiffusionEquation equation, Extreme first) {
        HeatModel model = equation.model();
        if (first.value() > 0) {
            Origin origin =
                    new Origin(model.regionsOrigin().place(), model.diffusant().initialKey());
            String complaint = CellMetrics.describe(model.grid(), first.cell())
                    + " has none; a transient case needs one for every solid cell";
            equation.sampler(0).report(new Fault(first.cell(), origin, complaint, false));
        }
    }
}
