package samovar.input;

import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigRenderOptions;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueFactory;
import java.util.List;
import java.util.Locale;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import java.util.regex.Pattern;
import samovar.physics.BadInputException;

/**
 * One value that the user gave. Each way of reading it either succeeds, or throws a {@link BadInputException} with the
 * place, the key, the value found and what is accepted.
 *
 * @param where {@code file:line}, or the override
 */
record Setting(String where, String key, ConfigValue value) {
    /** A decimal number, whose exponent may be Fortran's. It is matched without backtracking. */
    private static final Pattern NUMBER = Pattern.compile("[+-]?(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eEdD][+-]?\\d++)?");

    private static final Pattern COMMA_IN_NUMBER = Pattern.compile("[+-]?[\\d.]*+,\\d.*");

    static Setting of(String where, String key, String text) {
        return new Setting(where, key, ConfigValueFactory.fromAnyRef(text));
    }

    static boolean isNumber(String text) {
        return NUMBER.matcher(text).matches();
    }

    /** The value as it was typed. */
    String text() {
        return switch (value.valueType()) {
            case STRING, NUMBER, BOOLEAN -> value.atKey("value").getString("value");
            case LIST, OBJECT, NULL -> value.render(ConfigRenderOptions.concise());
        };
    }

    /** A finite number that passes a test, which {@code accepted} puts into words. */
    double number(DoublePredicate test, String accepted) {
        String text = text();
        if (COMMA_IN_NUMBER.matcher(text).matches()) {
            throw refusal(accepted + ", written with a decimal point and no comma");
        }
        double number = isNumber(text) ? Double.parseDouble(text.replaceAll("[dD]", "e")) : Double.NaN;
        if (!Double.isFinite(number) || !test.test(number)) {
            throw refusal(accepted);
        }
        return number;
    }

    double positive() {
        return number(number -> number > 0, "a number above 0");
    }

    double fraction() {
        return number(number -> number > 0 && number < 1, "a number above 0 and below 1");
    }

    int whole(int least, int most) {
        return (int) number(
                number -> number == Math.rint(number) && least <= number && number <= most,
                "a whole number from " + least + " to " + most);
    }

    int wholeFrom(int least) {
        return whole(least, Integer.MAX_VALUE);
    }

    boolean is(String word) {
        return text().equalsIgnoreCase(word);
    }

    /** One of these words, in any letter case. */
    String choice(List<String> words) {
        return choice(words, word -> word);
    }

    /** The option that has this value as its label, in any letter case. */
    <T> T choice(List<T> options, Function<T, String> label) {
        List<String> labels = options.stream().map(label).toList();
        int index = labels.indexOf(text().toLowerCase(Locale.ROOT));
        if (index < 0) {
            throw refusal((labels.size() > 1 ? "one of " : "")
                    + String.join(", ", labels)
                    + Spelling.suggestion(text(), labels).map("; "::concat).orElse(""));
        }
        return options.get(index);
    }

    /** The items of a list of this length. */
    List<Setting> list(int length, String accepted) {
        if (value instanceof ConfigList items && items.size() == length) {
            return items.stream()
                    .map(item -> new Setting(where, "an item of " + key, item))
                    .toList();
        }
        throw refusal(accepted);
    }

    BadInputException refusal(String accepted) {
        return problem(key + " is " + Spelling.quote(text()) + ", but must be " + accepted);
    }

    BadInputException problem(String cause) {
        return new BadInputException(where + ": " + cause);
    }
}
