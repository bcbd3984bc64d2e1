package samovar.input.settings;

import org.jspecify.annotations.Nullable;
import samovar.solver.SolverSettings;
import samovar.solver.SolverSettings.Method;
import samovar.solver.SolverSettings.Polynomial;
import samovar.solver.SolverSettings.Preconditioner;

/**
 * What a file asks of the solver in keys of its own, over which {@code solver.*} wins.
 *
 * @param maxIterations null for a limit that suits the method
 * @param preconditioner null where none is named
 * @param forPolynomials the preconditioner of Chebyshev and PPCG where none is named
 */
public record SolverRequest(
        double tolerance,
        @Nullable Integer maxIterations,
        Method method,
        @Nullable Preconditioner preconditioner,
        Preconditioner forPolynomials,
        Polynomial polynomial) {
    /** That of a file with no such keys. */
    public static final SolverRequest NONE = new SolverRequest(
            SolverSettings.DEFAULT.tolerance(), null, Method.CG, null, Preconditioner.DIAGONAL, Polynomial.DEFAULT);
}
