package samovar.run;

/** The automatic grid can be refined no further, and has not reached its accuracy. */
public final class GridLimitException extends RuntimeException {
    private static final long serialVersionUID = 1;

    GridLimitException(String message) {
        super(message);
    }
}
