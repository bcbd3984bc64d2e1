package samovar.input.settings;

import java.util.Optional;

/** A case as a sweep sees it, before any swept key has a value. It need not be a whole case yet. */
public interface Outline {
    /** The key {@code sweep}, unless it is absent. */
    Optional<Setting> sweep();

    /** All that identifies the sweep, as text. Nothing under {@code sweep} does. */
    String identity();

    /** Where the file that a setting names lies. */
    String locate(Setting path);

    /**
     * Refuses a key that a case would take without complaint, though it could change nothing.
     *
     * @param where the place at which it is swept
     */
    default void requireKnown(String key, String where) {}
}
