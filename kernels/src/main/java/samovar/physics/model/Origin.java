package samovar.physics.model;

import java.io.Serializable;
import samovar.physics.BadInputException;

/**
 * Where the user set a value, kept for faults that show only once it is evaluated on the grid.
 *
 * @param place the file and line, or the override
 */
public record Origin(String place, String key) implements Serializable {
    /** The refusal of this value; {@code complaint} says what was found and what is accepted. */
    public BadInputException refuse(String complaint) {
        return new BadInputException(place + ": " + key + ": " + complaint);
    }

    public BadInputException refuse(String complaint, Throwable cause) {
        BadInputException refusal = refuse(complaint);
        refusal.initCause(cause);
        return refusal;
    }
}
