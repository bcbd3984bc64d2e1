package samovar.physics.heat;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.grid.Side;
import samovar.physics.equation.Checked;
import samovar.physics.equation.Dependence;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.EnthalpyLaw;
import samovar.physics.equation.FlowRates;
import samovar.physics.equation.Limiter;
import samovar.physics.equation.ModelStatistics;
import samovar.physics.integral.Moment;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Quantity.Variable;
import samovar.physics.model.Timing;
import samovar.reduce.StepLimit;

/**
 * The longest step that the explicit terms allow. Besides CloverLeaf's limits, a forward Euler stage must leave each
 * cell a weighted mean of its neighbours: dt (2 · outflow + ΣK + G) ≤ C, where K and G count if they are explicit too.
 */
final class Stability implements Serializable {
    private static final long serialVersionUID = 1;

    /** Where one velocity is all the outflow, the two limits differ by rounding. This lets the velocity be named. */
    private static final double DEFERENCE = 1 + 1e-12;

    private final Timing timing;
    private final ModelStatistics statistics;
    private final boolean followsTime;
    private final boolean followsTemperature;
    private final boolean isControlled;
    private @Nullable StepLimit latest;
    private double latestTime;

    Stability(HeatModel model, Timing timing, ModelStatistics statistics) {
        this.timing = timing;
        this.statistics = statistics;
        isControlled = !model.controls().isEmpty();
        followsTime = varies(model, Variable.TIME);
        followsTemperature =
                varies(model, Variable.TEMPERATURE) || (timing.isExplicit() && !EnthalpyLaw.isLinear(model));
        latest = model.flow() == null && !timing.isExplicit() ? StepLimit.NONE : null;
    }

    /** At the start of a step. One job, if it may have changed. */
    StepLimit atStart(Chunks chunks, double time) {
        return at(chunks, time, followsTemperature);
    }

    /** With the values of a later time. */
    StepLimit ahead(Chunks chunks, double time) {
        return at(chunks, time, false);
    }

    private StepLimit at(Chunks chunks, double time, boolean stale) {
        if (latest == null || stale || (followsTime && (time != latestTime || isControlled))) {
            latest = chunks.apply(chunk -> shortest(DiffusionEquation.of(chunk), time))
                    .orRefuse();
            latestTime = time;
        }
        return latest;
    }

    private boolean varies(HeatModel model, Variable variable) {
        Dependence terms = Dependence.of(model, variable);
        return Dependence.flow(model).anyMatch(quantity -> quantity.dependsOn(variable))
                || (timing.isExplicit() && (terms.conductance() || terms.exchangeConductance()));
    }

    private Checked<StepLimit> shortest(DiffusionEquation equation, double time) {
        Chunk chunk = equation.chunk();
        FlowRates rates =
                equation.model().flow() == null ? null : equation.advection().at(Moment.at(time));
        Expression flow = rates == null ? Expression.of(0) : rates.outflow().times(2);
        Expression conduction = timing.isExplicit() ? conduction(equation, time) : Expression.of(0);
        Expression rate = equation.enthalpy().inKelvin(flow.plus(conduction), Field.U);
        Expression byFlow = flow.minus(conduction);
        return equation.checked((rates == null ? StepLimit.NONE : rates.limit())
                .merge(Limiter.OUTFLOW.shortestStep(chunk, DEFERENCE, rate.where(byFlow)))
                .merge(Limiter.DIFFUSION.shortestStep(chunk, 1, Expression.of(0).where(byFlow, rate))));
    }

    /** A fixed step need only be stable, and for that Gershgorin's bound counts half of G. */
    private Expression conduction(DiffusionEquation equation, double time) {
        equation.update(Moment.at(time), statistics);
        Expression faces =
                Side.ALL.stream().map(equation.conduction()::conductance).reduce(Expression.of(0), Expression::plus);
        Field exchange = equation.fields().exchangeConductance();
        return timing.step() != null
                ? faces.plus(exchange.times(0.5))
                : faces.plus(exchange).over(Expression.of(timing.pace().safety().diffusion()));
    }
}
