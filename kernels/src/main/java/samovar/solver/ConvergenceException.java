package samovar.solver;

/** A solve reached its iteration limit or broke down. The same input always ends this way. */
public final class ConvergenceException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public ConvergenceException(String message) {
        super(message);
    }
}
