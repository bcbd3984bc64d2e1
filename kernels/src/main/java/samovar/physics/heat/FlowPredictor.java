package samovar.physics.heat;

import samovar.chunk.Chunks;
import samovar.chunk.Halo;
import samovar.device.Field;
import samovar.physics.equation.Advection;
import samovar.physics.equation.Checked;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.EquationFields;
import samovar.physics.integral.Moment;
import samovar.reduce.Done;

/**
 * The heat that the flow brings during an implicit step, as a load that all its stages share: by Heun's rule, the mean of
 * that at the start and that at a predicted end. Extrapolating the flow with the rest would overshoot at a front.
 */
final class FlowPredictor {
    private FlowPredictor() {}

    /**
     * Leaves the load in {@link Advection#gain}. Four jobs, each with a shuffle.
     *
     * @param predict solves the predictor
     */
    static void carry(Chunks chunks, double startTime, double endTime, Runnable predict) {
        sample(chunks, startTime, true);
        predict.run();
        sample(chunks, endTime, false);
    }

    private static void sample(Chunks chunks, double time, boolean first) {
        Halo temperatures = Halo.of(Field.U);
        chunks.exchange(
                        chunk -> {
                            if (first) {
                                StageAssembly.of(chunk).beginFrom(ImplicitStage.Slot.START);
                            }
                            return temperatures.strips(chunk);
                        },
                        (chunk, messages) -> {
                            temperatures.fill(chunk, messages);
                            return take(DiffusionEquation.of(chunk), time, first);
                        })
                .orRefuse();
        // Solvers need b on the whole window.
        Halo.of(Advection.gain(EquationFields.IMPLICIT)).exchange(chunks);
    }

    private static Checked<Done> take(DiffusionEquation equation, double time, boolean first) {
        Advection advection = equation.advection();
        advection.scale(first ? 0 : 0.5);
        advection.addHeat(Moment.at(time), first ? 1 : 0.5);
        return equation.checked(Done.DONE);
    }
}
