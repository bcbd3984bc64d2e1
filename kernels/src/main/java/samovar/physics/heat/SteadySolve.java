package samovar.physics.heat;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import samovar.chunk.CheckpointState;
import samovar.chunk.Chunks;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.device.FieldList;
import samovar.physics.equation.Advection;
import samovar.physics.equation.Checked;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.ModelStatistics;
import samovar.physics.integral.Moment;
import samovar.physics.model.HeatModel;
import samovar.physics.readings.Readings;
import samovar.reduce.ExactSum;
import samovar.reduce.Summary;
import samovar.solver.ConvergenceException;
import samovar.solver.SolveProgress;

/** The way from a guess to the steady state, on chunks that have the equation of a steady model. */
final class SteadySolve implements Serializable {
    private static final long serialVersionUID = 1;

    /** The most of a heat flow that may be rounding. */
    private static final double RESOLVED = 1e-4;

    /**
     * The readings and the balance of a steady state.
     *
     * @param exchanged Σ |G u|, whose last digit is the noise in the heat flows
     */
    record Reached(Readings readings, EnergyBalance balance, ExactSum exchanged) implements Summary<Reached> {
        static Checked<Reached> of(DiffusionEquation equation, ModelStatistics statistics, Moment moment) {
            Readings readings = Readings.of(equation, statistics, moment);
            if (equation.model().flow() != null) {
                equation.advection().scale(0);
                equation.advection().addHeat(moment, 1);
            }
            Expression carried = StageAssembly.of(equation.chunk()).ofFlow(Advection.entering(equation.fields()));
            ExactSum exchanged = equation.chunk()
                    .sums(equation.fields().exchangeConductance().times(Field.U).abs())
                    .get(0);
            return equation.checked(new Reached(readings, EnergyBalance.supplied(equation, carried, 1), exchanged));
        }

        @Override
        public Reached merge(Reached other) {
            return new Reached(
                    readings.merge(other.readings), balance.merge(other.balance), exchanged.merge(other.exchanged));
        }
    }

    private final StageSolver equations;
    private final ImplicitStage stage;
    private final FloatingParts floating;
    private final HeatModel model;
    private boolean isPosed;

    /** Takes chunks that hold the guess, and finds their floating parts. */
    SteadySolve(Chunks chunks, HeatModel model, StageSolver equations, Moment moment) {
        this.stage = ImplicitStage.steady(moment);
        this.equations = equations;
        this.model = model;
        floating = new FloatingParts(chunks, model, equations.statistics(), moment);
        floating.hold(chunks);
    }

    /** All that the steady state of a model needs. */
    static FieldList fields(HeatModel model) {
        return StageAssembly.fieldsOf(model.steady(null))
                .needed(model)
                .and(List.of(FloatingParts.PARTS))
                .and(NonlinearIteration.fields(model, true))
                .and(model.flow() == null ? List.of() : SteadyAdvection.fields(model.grid()));
    }

    Reached finish(Chunks chunks, Consumer<SolveProgress> watcher) {
        if (!isPosed) {
            isPosed = true;
            equations.pose(chunks, stage, List.of(), Extent.NONE);
        }
        equations.finish(chunks, watcher, () -> floating.restoreHeat(chunks));
        floating.release(chunks);
        ModelStatistics statistics = equations.statistics();
        Moment moment = stage.moment();
        equations.conclude(chunks, moment.time());
        Reached state = chunks.apply(chunk -> Reached.of(DiffusionEquation.of(chunk), statistics, moment))
                .orRefuse();
        requireResolved(chunks, state);
        return state;
    }

    /** During a solve. */
    void keep(Chunks chunks, CheckpointState checkpoint) {
        isPosed = true;
        equations.keepSteadySolve(chunks, stage, checkpoint);
    }

    /**
     * A boundary's flow is G times a difference of temperatures, which a very good conductor can make as small as their
     * last digit. That is harmless only if no heat flows, and the dissipation tells whether any does.
     */
    private void requireResolved(Chunks chunks, Reached state) {
        double noise = 0.5 * Math.ulp(1.0) * state.exchanged.value();
        double range = (state.readings.max().value() - state.readings.min().value()) / model.greatestSolubility();
        if (range == 0 || noise <= RESOLVED * state.balance.gross(state.exchanged.value())) {
            return;
        }
        double conducted = chunks.apply(chunk -> chunk.sums(
                                        DiffusionEquation.of(chunk).conduction().dissipation())
                                .get(0))
                        .value()
                / range;
        // At rest, errors within the solver's tolerance dissipate a little too.
        double atRest =
                Math.max(1e-3 * noise, 1e3 * equations.tolerance() * equations.tolerance() * state.exchanged.value());
        if (conducted > atRest && noise > RESOLVED * conducted) {
            throw new ConvergenceException(String.format(
                    Locale.ROOT,
                    model.diffusant()
                                    .either(
                                            "double precision cannot resolve the heat flows: rounding the temperatures beside a boundary moves them by %.2g W, of about %.2g W.",
                                            "double precision cannot resolve the flows: rounding the concentrations beside a boundary moves them by %.2g mol/s, of about %.2g mol/s.")
                            + " A material there conducts too well beside the rest; a contrast of 1e8 gives the same answer to seven digits",
                    noise,
                    conducted));
        }
    }
}
