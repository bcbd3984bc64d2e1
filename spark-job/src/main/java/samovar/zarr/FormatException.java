package samovar.zarr;

import java.io.IOException;

/** The bytes arrived, but are damaged or of a kind that is not read. Trying again will not help. */
public final class FormatException extends IOException {
    private static final long serialVersionUID = 1;

    public FormatException(String message) {
        super(message);
    }

    public FormatException(String message, Throwable cause) {
        super(message, cause);
    }
}
