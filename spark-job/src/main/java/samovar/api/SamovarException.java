package samovar.api;

import samovar.run.Failure;

/**
 * A job that ended without its result. The message is complete and meant for the user. Where it is of neither subclass,
 * the trouble lies with a device, the cluster, files or memory, and the same job may succeed if it is run again.
 */
public sealed class SamovarException extends RuntimeException permits InvalidInputException, NoAnswerException {
    private static final long serialVersionUID = 1;

    SamovarException(String message, Throwable cause) {
        // The cause has the stack trace. Spark Connect would show one of this exception's own to its client.
        super(message, cause, true, false);
    }

    /** The exception that stands for any failure of Samovar's. */
    public static SamovarException of(Throwable cause) {
        Failure failure = Failure.of(cause);
        return switch (failure.kind()) {
            case BAD_INPUT -> new InvalidInputException(failure.message(), cause);
            case NO_ANSWER -> new NoAnswerException(failure.message(), cause);
            case MISHAP, UNEXPECTED -> new SamovarException(failure.message(), cause);
        };
    }
}
