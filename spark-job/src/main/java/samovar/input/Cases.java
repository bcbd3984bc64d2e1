package samovar.input;

import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Reads cases. */
public final class Cases {
    private Cases() {}

    /**
     * Reads and validates a case.
     *
     * @param location a path or a Hadoop URI
     * @param overrides each {@code key=value}; of two with one key, the later wins
     * @throws BadInputException if it cannot be read or run
     */
    public static Case read(String location, List<String> overrides, Configuration hadoop) {
        throw new BadInputException(location + ": no reader for this kind of case is built in");
    }
}
