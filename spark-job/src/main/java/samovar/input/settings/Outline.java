package samovar.input.settings;

import java.util.List;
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
     * A swept key in the letter case that the case has. Refuses one that a case would take, though it changes nothing.
     *
     * @param where the place at which it is swept
     */
    List<String> sweepable(List<String> path, String where);
}
