package samovar.solver;

import samovar.chunk.Chunk;
import samovar.reduce.ExactSum;
import samovar.reduce.StepLimit;
import samovar.reduce.Summary;

/** What every round returns to the driver: ‖r‖², and the least of the chunks' limits on the time step. */
record Residual(ExactSum squaredNorm, StepLimit stepLimit) implements Summary<Residual> {
    static Residual of(Chunk chunk, ExactSum squaredNorm) {
        return new Residual(squaredNorm, chunk.stepLimit());
    }

    @Override
    public Residual merge(Residual other) {
        return new Residual(squaredNorm.merge(other.squaredNorm), stepLimit.merge(other.stepLimit));
    }

    Iteration.Report report(int iterations) {
        return new Iteration.Report(squaredNorm.value(), stepLimit, iterations, 0, true);
    }
}
