package samovar.input.units;

import static javax.measure.MetricPrefix.CENTI;
import static javax.measure.MetricPrefix.GIGA;
import static javax.measure.MetricPrefix.KILO;
import static javax.measure.MetricPrefix.MEGA;
import static javax.measure.MetricPrefix.MICRO;
import static javax.measure.MetricPrefix.MILLI;
import static javax.measure.MetricPrefix.NANO;
import static javax.measure.MetricPrefix.PICO;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import javax.measure.MetricPrefix;
import javax.measure.Unit;
import tech.units.indriya.function.MultiplyConverter;
import tech.units.indriya.unit.Units;

/**
 * The symbols and names of the units that a heat engineer meets. The library's own list will not do: it has no inch or
 * Btu, and to it C is a coulomb and F a farad. A unit is made only when it is asked for, so that looking up a word that
 * is none does not start the library.
 */
final class UnitSymbols {
    private static final Map<String, Supplier<Unit<?>>> UNITS = new HashMap<>();

    static {
        metric(() -> Units.METRE, "m", "metre meter", NANO, MICRO, MILLI, CENTI, KILO);
        metric(() -> Units.SECOND, "s", "second sec", PICO, NANO, MICRO, MILLI);
        metric(() -> Units.GRAM, "g", "gram", MILLI, KILO);
        metric(() -> Units.WATT, "W", "watt", PICO, NANO, MICRO, MILLI, KILO, MEGA, GIGA);
        metric(() -> Units.JOULE, "J", "joule", MILLI, KILO, MEGA);
        metric(() -> Units.PASCAL, "Pa", "pascal", KILO, MEGA, GIGA);
        metric(() -> Units.WATT.multiply(Units.HOUR), "Wh", "watthour", KILO);
        metric(() -> times("4.184", Units.JOULE), "cal", "calorie", KILO);
        metric(() -> Units.VOLT, "V", "volt", MILLI, KILO);
        metric(() -> Units.AMPERE, "A", "amp", MILLI, KILO);
        metric(() -> Units.SIEMENS, "siemens", "mho", MILLI, KILO, MEGA);
        metric(() -> Units.MOLE, "mol", "mole", NANO, MICRO, MILLI, KILO);
        define(() -> times("1e-3", Units.CUBIC_METRE), "litre liter");
        define(() -> Units.MINUTE, "min mins minute minutes");
        define(() -> Units.HOUR, "h hr hrs hour hours");
        define(() -> Units.DAY, "d day days");
        define(() -> Units.WEEK, "week weeks");
        define(() -> times("365.25", Units.DAY), "yr year years");
        define(() -> Units.KELVIN, "K °K kelvin kelvins °kelvin");
        define(() -> Units.CELSIUS, "C °C oC celsius °celsius");
        define(UnitSymbols::fahrenheit, "F °F oF fahrenheit °fahrenheit");
        define(() -> times("1e-6", Units.METRE), "micron microns");
        define(() -> times("25.4e-6", Units.METRE), "mil mils");
        define(() -> times("0.0254", Units.METRE), "in inch inches");
        define(() -> times("0.3048", Units.METRE), "ft foot feet");
        define(() -> times("1e-6", Units.CUBIC_METRE), "cc");
        define(() -> times("0.45359237", Units.KILOGRAM), "lb lbm");
        define(() -> times("1055.05585262", Units.JOULE), "Btu");
        define(() -> times("1e5", Units.PASCAL), "bar");
        define(() -> Units.PERCENT, "% percent");
    }

    private UnitSymbols() {}

    /** Letter case counts only where it tells two units apart, as in mW and MW. */
    static Optional<Supplier<Unit<?>>> find(String symbol) {
        List<Supplier<Unit<?>>> meant = UNITS.containsKey(symbol)
                ? List.of(UNITS.get(symbol))
                : UNITS.keySet().stream()
                        .filter(symbol::equalsIgnoreCase)
                        .map(UNITS::get)
                        .distinct()
                        .toList();
        return meant.size() == 1 ? Optional.of(meant.get(0)) : Optional.empty();
    }

    static boolean has(String symbol) {
        return UNITS.containsKey(symbol);
    }

    /** What a unit means as a factor of another, where a degree is a difference of temperature. */
    static Unit<?> asFactor(Unit<?> unit) {
        return unit.equals(Units.CELSIUS) ? Units.KELVIN : unit.equals(fahrenheit()) ? rankine() : unit;
    }

    private static Unit<?> rankine() {
        return Units.KELVIN.transform(MultiplyConverter.ofRational(5, 9));
    }

    private static Unit<?> fahrenheit() {
        return rankine().shift(new BigDecimal("459.67"));
    }

    private static Unit<?> times(String factor, Unit<?> unit) {
        return unit.multiply(new BigDecimal(factor));
    }

    private static void metric(Supplier<Unit<?>> unit, String symbol, String names, MetricPrefix... prefixes) {
        String plain = names + " " + names.replace(" ", "s ") + "s";
        define(unit, symbol + " " + plain);
        for (MetricPrefix prefix : prefixes) {
            String letter = prefix == MICRO ? "u" : prefix.getSymbol();
            String word = prefix.name().toLowerCase(Locale.ROOT);
            define(
                    () -> unit.get().prefix(prefix),
                    letter
                            + symbol
                            + (" " + plain).replace(" ", " " + word)
                            + (" " + plain).replace(" ", " " + letter));
        }
    }

    private static void define(Supplier<Unit<?>> unit, String spellings) {
        List.of(spellings.split(" ")).forEach(spelling -> UNITS.put(spelling, unit));
    }
}
