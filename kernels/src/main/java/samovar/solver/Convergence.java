package samovar.solver;

import java.io.Serializable;
import java.util.Locale;
import samovar.chunk.CheckpointState;

/** How far a solve has come: its iterations, and the norm of its residual. */
final class Convergence implements Serializable {
    private static final long serialVersionUID = 1;

    private final SolverSettings settings;
    private final double unguessed;
    private double headStart = 1;
    private boolean started;
    private boolean reached;
    private int iterations;
    private double first;
    private double latest;

    Convergence(SolverSettings settings) {
        this(settings, 0);
    }

    /** Takes the residual that the solve would have begun with, but for a good first guess. It counts as the first. */
    Convergence(SolverSettings settings, double unguessed) {
        this.settings = settings;
        this.unguessed = unguessed;
    }

    /** Takes the residual at the start, and then after each round. */
    void record(Iteration.Report report) {
        latest = Math.sqrt(report.squaredNorm());
        if (!started) {
            first = Math.max(latest, unguessed);
            headStart = relative();
        }
        started = true;
        iterations += report.iterations();
        if (!Double.isFinite(latest)) {
            throw failure("the residual became " + latest);
        }
    }

    /** TeaLeaf's rule. */
    boolean isResidualSmall() {
        return latest == 0 || latest < settings.tolerance() * first;
    }

    /** An estimate of the error, as a share of what it was before the first guess. */
    double share(Iteration.Estimate estimate) {
        return headStart * estimate.share();
    }

    /**
     * Whether a solve that can go no further has only stalled, and so converged. A residual that has hardly fallen is no
     * stall, however small it is beside a large u.
     *
     * @param roundOff the residual that rounding u alone would leave
     */
    boolean hasStalledAt(double roundOff) {
        return latest < Math.min(roundOff, Math.sqrt(Math.ulp(1.0)) * first);
    }

    void reach() {
        reached = true;
    }

    void keep(CheckpointState checkpoint) {
        started = checkpoint.keep("started", started);
        reached = checkpoint.keep("reached", reached);
        iterations = checkpoint.keep("iterations", iterations);
        first = checkpoint.keep("first-residual", first);
        latest = checkpoint.keep("residual", latest);
    }

    boolean hasStarted() {
        return started;
    }

    boolean isReached() {
        return reached;
    }

    int iterations() {
        return iterations;
    }

    int remaining() {
        return settings.maxIterations() - iterations;
    }

    double tolerance() {
        return settings.tolerance();
    }

    double first() {
        return first;
    }

    double norm() {
        return latest;
    }

    double relative() {
        return latest == 0 ? 0 : latest / first;
    }

    ConvergenceException failure(String cause) {
        return new ConvergenceException(String.format(
                Locale.ROOT,
                "no convergence: %s after %d iterations, with the residual at %.3g of its start and a tolerance of %.3g",
                cause,
                iterations,
                relative(),
                settings.tolerance()));
    }
}
