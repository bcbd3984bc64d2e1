package samovar.solver;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import samovar.chunk.CheckpointState;
import samovar.chunk.Chunks;
import samovar.chunk.Rider;
import samovar.device.Field;
import samovar.device.Operator;
import samovar.reduce.StepLimit;

/** The loop that every method shares: form the residual, then take rounds until the stopping rule is met. */
final class SolverLoop implements SolveProgress {
    private static final long serialVersionUID = 1;

    /** Each start from the true residual leaves a drift smaller by all the digits of a double. */
    private static final int MOST_RESTARTS = 2;

    private Iteration iteration;
    private final Convergence convergence;
    private final Operator operator;
    private final Field x;
    /** Null where the residual alone decides, and b is x itself. */
    private final @Nullable ErrorCheck check;

    private final double operatorNorm;
    private final List<Round> newRounds = new ArrayList<>();
    private StepLimit stepLimit = StepLimit.NONE;
    private long innerIterations;
    /** The largest ‖r‖₂ since it was last formed from b. */
    private double largestResidual;

    private int restarts;

    /** The factor by which the latest round cut the residual. */
    private double fall = Double.POSITIVE_INFINITY;

    SolverLoop(
            Iteration iteration,
            Convergence convergence,
            Operator operator,
            Field x,
            @Nullable ErrorCheck check,
            double operatorNorm) {
        this.operator = operator;
        this.x = x;
        this.iteration = iteration;
        this.convergence = convergence;
        this.check = check;
        this.operatorNorm = operatorNorm;
    }

    @Override
    public void proceed(Chunks chunks) {
        Field direction =
                iteration.estimate().map(Iteration.Estimate::direction).orElse(null);
        Rider<ErrorCheck.Measures> rider =
                check != null && isCheckAhead(chunks) ? new Rider<>(chunks, check.measurement(direction)) : null;
        double before = convergence.norm();
        Iteration.Report report = convergence.hasStarted()
                ? iteration.take(rider == null ? chunks : rider, x, convergence)
                : start(chunks, operator, x, check == null ? x : check.b());
        stepLimit = report.stepLimit();
        innerIterations += report.inner();
        convergence.record(report);
        fall = convergence.norm() / before;
        largestResidual = Math.max(largestResidual, convergence.norm());
        if (check == null || convergence.norm() == 0
                ? convergence.isResidualSmall()
                : passes(chunks, check, rider, direction)) {
            convergence.reach();
        } else if (convergence.remaining() <= 0 || !report.sound()) {
            end(chunks, report);
        }
        newRounds.add(new Round(iterations(), relativeResidual()));
    }

    /**
     * Whether the next iteration is likely to be worth a check, and that would cost a job. Where an iteration has several
     * exchanges, measuring in each would cost more. No bit depends on this.
     */
    private boolean isCheckAhead(Chunks chunks) {
        return !chunks.areTogether()
                && chunks.decomposition().below() == null
                && iteration
                        .estimate()
                        .filter(estimate -> fall * Math.min(convergence.relative(), convergence.share(estimate))
                                < convergence.tolerance())
                        .isPresent();
    }

    /** @param rider has measured the error along this direction, if it is not null */
    private boolean passes(
            Chunks chunks, ErrorCheck errors, @Nullable Rider<ErrorCheck.Measures> rider, @Nullable Field direction) {
        Iteration.Estimate estimate = iteration.estimate().orElse(null);
        if (!isWorthChecking(estimate)) {
            return false;
        }
        ErrorCheck.Outcome outcome =
                rider != null && estimate != null && estimate.direction().equals(direction)
                        ? errors.judge(rider.answer(), estimate)
                        : errors.take(chunks, estimate);
        if (outcome.isMet()
                && outcome.mayHaveDrifted(largestResidual)
                && restarts < MOST_RESTARTS
                && convergence.remaining() > 2) {
            restarts++;
            iteration = iteration.restart();
            convergence.record(start(chunks, operator, x, errors.b()));
            largestResidual = convergence.norm();
            return largestResidual == 0;
        }
        return outcome.isMet();
    }

    /** The check costs a job, so it waits until the residual or the updates are small. */
    private boolean isWorthChecking(Iteration.@Nullable Estimate estimate) {
        if (estimate == null) {
            return convergence.isResidualSmall();
        }
        boolean isSmall =
                restarts > 0 || convergence.isResidualSmall() || convergence.share(estimate) < convergence.tolerance();
        return isSmall && Double.isFinite(estimate.share());
    }

    /** For a solve that can go no further. A method with an estimate is never judged by its residual's norm alone. */
    private void end(Chunks chunks, Iteration.Report report) {
        boolean isTrusted = check == null
                || iteration.estimate().isEmpty()
                || (!report.sound() && check.take(chunks, null).isMet());
        if (!isTrusted || !convergence.hasStalledAt(roundOff(chunks))) {
            throw convergence.failure(
                    report.sound()
                            ? "the iteration limit (solver.max-iterations) was reached"
                            : "conjugate gradients broke down, as they do where conductances and heat capacities"
                                    + " differ by more than double precision can resolve,");
        }
        convergence.reach();
    }

    /** r = b − A u. */
    private static Iteration.Report start(Chunks chunks, Operator operator, Field x, Field b) {
        return chunks.apply(chunk -> Residual.of(chunk, chunk.kernels(operator).residual(x, b)))
                .report(0);
    }

    /** The residual that rounding u alone would leave: ε ‖A‖ ‖u‖. */
    private double roundOff(Chunks chunks) {
        Field unknown = x;
        double squaredNorm =
                chunks.apply(chunk -> chunk.sums(unknown.squared()).get(0)).value();
        return 0.5 * Math.ulp(1.0) * operatorNorm * Math.sqrt(squaredNorm);
    }

    /** Between rounds. */
    void keep(Chunks chunks, CheckpointState checkpoint) {
        convergence.keep(checkpoint);
        innerIterations = checkpoint.keep("inner-iterations", innerIterations);
        largestResidual = checkpoint.keepOr("largest-residual", largestResidual, convergence.first());
        restarts = checkpoint.keepOr("restarts", restarts, 0);
        checkpoint.keepField("u", chunks, x);
        checkpoint.keepField("r", chunks, operator.residual());
        iteration.keep(chunks, checkpoint.in("method"));
    }

    void showTo(Consumer<SolveProgress> watcher) {
        watcher.accept(this);
        newRounds.clear();
    }

    @Override
    public List<Round> newRounds() {
        return List.copyOf(newRounds);
    }

    Iteration restart() {
        return iteration.restart();
    }

    @Override
    public boolean isDone() {
        return convergence.isReached();
    }

    @Override
    public int iterations() {
        return convergence.iterations();
    }

    @Override
    public long innerIterations() {
        return innerIterations;
    }

    @Override
    public double firstResidual() {
        return convergence.first();
    }

    @Override
    public double relativeResidual() {
        return convergence.relative();
    }

    @Override
    public Optional<Spectrum> spectrum() {
        return iteration.spectrum();
    }

    @Override
    public boolean hasSwitched() {
        return iteration.hasSwitched();
    }

    @Override
    public StepLimit stepLimit() {
        return stepLimit;
    }
}
