package samovar.input.sweep;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import samovar.input.Case;
import samovar.physics.heat.HeatProblem;
import samovar.physics.model.TemperatureScale;

/**
 * One case of a sweep.
 *
 * @param name that of its folder. It follows from the case alone, so it stays when values are added to the sweep
 * @param input null if one of its input files cannot be read
 * @param fault why that is so; otherwise empty
 */
public record Point(
        String name, List<Choice> choices, @Nullable Case input, String fault) {
    private static final int DIGITS = 12;
    private static final String PREFIX = "case-";
    private static final Pattern NAME = Pattern.compile(PREFIX + "[0-9a-f]{" + DIGITS + "}");

    static Point of(List<Choice> choices, Case input) {
        return new Point(PREFIX + input.hash().substring(0, DIGITS), choices, input, "");
    }

    static Point unreadable(List<Choice> choices, String fault) {
        String hash = DigestUtils.sha256Hex(
                choices.stream().map(Choice::assignment).toList().toString());
        return new Point(PREFIX + hash.substring(0, DIGITS), choices, null, fault);
    }

    public static boolean isName(String name) {
        return NAME.matcher(name).matches();
    }

    /** The value that it gives to a key, or nothing. */
    public String valueOf(String key) {
        return choices.stream()
                .filter(choice -> choice.key().equals(key))
                .map(choice -> choice.shown(scale()))
                .findFirst()
                .orElse("");
    }

    private TemperatureScale scale() {
        return input != null && input.problem().forChunks() instanceof HeatProblem heat
                ? heat.model().scale()
                : TemperatureScale.UNSTATED;
    }

    /** Its values, for a message. */
    public String label() {
        return label(choices);
    }

    static String label(List<Choice> choices) {
        return choices.stream().map(Choice::toString).collect(Collectors.joining(", "));
    }
}
