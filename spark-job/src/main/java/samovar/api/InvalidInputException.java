package samovar.api;

/** The case, an override or the folder is refused, as with exit status 2. The message says what would be accepted. */
public final class InvalidInputException extends SamovarException {
    private static final long serialVersionUID = 1;

    InvalidInputException(String message, Throwable cause) {
        super(message, cause);
    }
}
