package samovar.solver;

import java.io.Serializable;
import java.util.Locale;

/** The one stopping rule: it follows the norm of the residual, and says when a solve is over. */
final class Convergence implements Serializable {
    private static final long serialVersionUID = 1;

    private final SolverSettings settings;
    private int iterations = -1;
    private double first;
    private double latest;

    Convergence(SolverSettings settings) {
        this.settings = settings;
    }

    /** Takes ‖r‖² at the start, and then after each iteration. Throws if the solve has failed. */
    void record(double squaredNorm) {
        latest = Math.sqrt(squaredNorm);
        if (++iterations == 0) {
            first = latest;
        }
        if (!Double.isFinite(latest)) {
            throw failure("the residual became " + latest);
        }
        if (!isReached() && iterations >= settings.maxIterations()) {
            throw failure("the iteration limit (solver.max-iterations) was reached");
        }
    }

    boolean hasStarted() {
        return iterations >= 0;
    }

    boolean isReached() {
        return hasStarted() && (latest == 0 || latest < settings.tolerance() * first);
    }

    int iterations() {
        return Math.max(0, iterations);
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
