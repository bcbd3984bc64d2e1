package samovar.run;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import samovar.solver.SolveProgress;
import samovar.solver.Spectrum;

/**
 * What a step took, beside its iterations.
 *
 * @param seconds on the clock
 * @param innerIterations the updates inside PPCG's polynomial
 * @param firstResidual ‖r₀‖₂ of its last solve
 * @param spectrum the estimate that its last solve ended with, if any
 * @param rounds empty after the first step, unless an observer {@linkplain Observer#wantsRounds wants them}
 */
public record StepCost(
        double seconds,
        long innerIterations,
        double firstResidual,
        @Nullable Spectrum spectrum,
        List<SolveProgress.Round> rounds)
        implements Serializable {
    StepCost plusSeconds(double more) {
        return new StepCost(seconds + more, innerIterations, firstResidual, spectrum, rounds);
    }

    /** Watches the solves of one step, which starts as this is made. */
    static final class Meter implements Consumer<SolveProgress> {
        private final long began = System.nanoTime();
        private final boolean keepsRounds;
        private final List<SolveProgress.Round> rounds = new ArrayList<>();
        private long innerIterations;
        private double firstResidual;
        private @Nullable Spectrum spectrum;

        Meter(boolean keepsRounds) {
            this.keepsRounds = keepsRounds;
        }

        @Override
        public void accept(SolveProgress solve) {
            if (keepsRounds) {
                rounds.addAll(solve.newRounds());
            }
            if (solve.isDone()) {
                innerIterations += solve.innerIterations();
                firstResidual = solve.firstResidual();
                spectrum = solve.spectrum().orElse(null);
            }
        }

        StepCost read() {
            return new StepCost(TimeLoop.since(began), innerIterations, firstResidual, spectrum, List.copyOf(rounds));
        }
    }
}
