package samovar.solver;

import java.io.Serializable;

/** When a solve stops: at ‖r‖₂ &lt; tolerance·‖r₀‖₂, or in failure after {@code maxIterations}. */
public record SolverSettings(double tolerance, int maxIterations) implements Serializable {
    public static final SolverSettings DEFAULT = new SolverSettings(1e-10, 1000);
}
