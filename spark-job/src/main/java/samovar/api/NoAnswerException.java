package samovar.api;

/** A solve did not converge, or a deck failed its self-check, as with exit status 3. */
public final class NoAnswerException extends SamovarException {
    private static final long serialVersionUID = 1;

    NoAnswerException(String message, Throwable cause) {
        super(message, cause);
    }
}
