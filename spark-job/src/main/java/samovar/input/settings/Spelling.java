package samovar.input.settings;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Helps messages to quote what the user typed, and to guess what was meant. */
public final class Spelling {
    private static final int LONGEST_QUOTED = 60;

    private Spelling() {}

    public static String quote(String text) {
        return "'" + StringUtils.abbreviate(text, LONGEST_QUOTED) + "'";
    }

    /** The question that offers the nearest known word, unless more than half of the word would have to change. */
    public static Optional<String> suggestion(String word, Collection<String> known) {
        String typed = StringUtils.left(word, LONGEST_QUOTED).toLowerCase(Locale.ROOT);
        return known.stream()
                .min(Comparator.comparingInt(candidate -> distance(typed, candidate)))
                .filter(nearest -> 2 * distance(typed, nearest) <= Math.max(typed.length(), nearest.length()))
                .map(nearest -> "did you mean " + nearest + "?");
    }

    /** The suggestion if there is one, or else all the known words. */
    public static String advice(String word, Collection<String> known) {
        return suggestion(word, known).orElseGet(() -> "the known ones are " + String.join(", ", known));
    }

    private static int distance(String one, String other) {
        return LevenshteinDistance.getDefaultInstance().apply(one, other);
    }
}
