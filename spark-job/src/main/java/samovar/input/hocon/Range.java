package samovar.input.hocon;

import java.util.function.DoublePredicate;
import samovar.input.settings.Setting;

/** The values that make physical sense for a key. */
record Range(DoublePredicate test, String accepted) {
    static final Range ANY = new Range(value -> true, "a finite number");
    static final Range POSITIVE = new Range(value -> value > 0, "a number above 0");
    static final Range NOT_NEGATIVE = new Range(value -> value >= 0, "a number that is not negative");
    static final Range SHARE = new Range(value -> value >= 0 && value <= 1, "a number from 0 to 1");
    static final Range KELVIN =
            new Range(value -> value >= 0, "in kelvin, and so not negative, because the case has radiation");

    double read(Setting setting) {
        return setting.number(test, accepted);
    }
}
