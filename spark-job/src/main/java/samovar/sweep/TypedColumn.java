package samovar.sweep;

/**
 * A column of a table of results, as it is known before anything is solved.
 *
 * @param type {@code String}, {@code Double}, {@code Long} or {@code Boolean}
 */
public record TypedColumn(String name, Class<?> type) {}
