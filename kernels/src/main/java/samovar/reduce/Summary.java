package samovar.reduce;

import java.io.Serializable;

/**
 * What chunks return to the driver. Summaries are merged in any order and grouping, so {@link #merge} must be exactly
 * associative and commutative: add with {@link ExactSum}, and break ties by cell.
 */
public interface Summary<S extends Summary<S>> extends Serializable {
    /** The summary of both parts. Changes neither. */
    S merge(S other);
}
