package samovar.physics.heat;

import java.io.Serializable;
import java.util.Map;
import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.chunk.Halo;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.device.Operator;
import samovar.physics.equation.Advection;
import samovar.physics.equation.Checked;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.ModelStatistics;
import samovar.physics.heat.ImplicitStage.Slot;
import samovar.physics.integral.Moment;
import samovar.reduce.Done;

/**
 * Heun's rule on every term: the mean of the start and of two forward Euler steps from it, so it makes no extreme that
 * they do not. With no capacity in the operator, its residual is the rate at which conduction and loads heat each cell.
 */
record ExplicitStep(Breakpoints.Interval interval, ModelStatistics statistics) implements Serializable {
    /** The watts at the start of the step, the flow's apart. */
    static final Field FIRST_HEATING = Field.of("first-heating");
    /** The joules that the step brings. */
    static final Field GAINED = Field.of("gained");

    /** The stages' heat is booked under these, and each counts once. */
    static final Map<Slot, Integer> WEIGHTS = Map.of(Slot.WHOLE, 1, Slot.END, 1);

    private static final Field HEATING = Operator.MAIN.residual();

    /** Leaves the answer in U. Three jobs, each with a shuffle. */
    ErrorEstimate take(Chunks chunks) {
        Halo halo = Halo.of(Field.U);
        chunks.exchange(
                        chunk -> {
                            StageAssembly.of(chunk).beginFrom(Slot.START);
                            return halo.strips(chunk);
                        },
                        (chunk, messages) -> {
                            halo.fill(chunk, messages);
                            return predict(chunk);
                        })
                .orRefuse();
        ErrorEstimate estimate = chunks.exchange(halo::strips, (chunk, messages) -> {
                    halo.fill(chunk, messages);
                    return correct(chunk);
                })
                .orRefuse();
        halo.exchange(chunks);
        return estimate;
    }

    private Checked<Done> predict(Chunk chunk) {
        StageAssembly assembly = StageAssembly.of(chunk);
        chunk.assign(GAINED, heating(assembly, interval.startTime(), Slot.WHOLE).times(interval.length()));
        chunk.assign(FIRST_HEATING, HEATING);
        assembly.setTemperature(GAINED);
        return assembly.equation().checked(Done.DONE);
    }

    /** As in the implicit schemes, the error is that of the first-order step, and leaves out the flow. */
    private Checked<ErrorEstimate> correct(Chunk chunk) {
        StageAssembly assembly = StageAssembly.of(chunk);
        Expression second = heating(assembly, interval.loadTime(), Slot.END).times(interval.length());
        assembly.setTemperature(GAINED.plus(second).times(0.5));
        Expression error = HEATING.minus(FIRST_HEATING).times(interval.length() / 2);
        return assembly.equation().checked(ErrorEstimate.of(assembly.equation(), error, Expression.of(0), Field.U));
    }

    /** The watts that each cell gets at U. Those from outside the solid are booked, for half the step. */
    private Expression heating(StageAssembly assembly, double time, Slot slot) {
        DiffusionEquation equation = assembly.equation();
        equation.update(interval.loads(time, Moment.Rule.MEAN), statistics);
        if (equation.model().flow() != null) {
            equation.advection().scale(0);
            equation.advection().addHeat(Moment.at(time), 1);
        }
        equation.chunk().kernels(Operator.MAIN).residual(Field.U, Field.B);
        assembly.book(slot, interval.length() / 2);
        return HEATING.plus(assembly.ofFlow(Advection.gain(equation.fields())));
    }
}
