package samovar.input.sweep;

import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigValueType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import samovar.input.settings.Assignment;
import samovar.input.settings.Group;
import samovar.input.settings.Setting;
import samovar.input.units.UnitOfMeasure;
import samovar.input.units.ValueWithUnit;

/** Reads {@code sweep.grid}: for each key, a list or a range. */
final class GridFactors {
    private static final String VALUES =
            "a list in brackets of at least one value, or a range such as { from = 1, to = 5, step = 2 }";

    /** Rounding to so many digits gives 0.01 and not 0.009999999999999998. */
    static final MathContext DIGITS = new MathContext(12);

    private GridFactors() {}

    static List<Factor> read(Setting grid) {
        return byKey(grid, group -> !group.isEmpty() && !group.containsKey("from") && !group.containsKey("to"))
                .entrySet()
                .stream()
                .map(entry -> Factor.of(entry.getKey(), entry.getValue().where(), values(entry.getValue())))
                .toList();
    }

    /** A key may be written in quotes or as a path. Of two spellings the later wins, so that an override always does. */
    static Map<String, Setting> byKey(Setting group, Predicate<ConfigObject> isPath) {
        Map<String, Setting> keys = new LinkedHashMap<>();
        collect("", group, isPath, keys);
        keys.values().removeIf(member -> member.value().valueType() == ConfigValueType.NULL);
        return keys;
    }

    static String text(BigDecimal value, Optional<UnitOfMeasure> unit) {
        return Assignment.number(value) + unit.map(known -> " " + known).orElse("");
    }

    private static void collect(
            String prefix, Setting group, Predicate<ConfigObject> isPath, Map<String, Setting> keys) {
        Group.withCleared(group, "a group of keys in braces, such as { \"vars.watts\" = [8, 12] }")
                .forEach((name, member) -> {
                    if (member.value() instanceof ConfigObject object && isPath.test(object)) {
                        collect(prefix + name + ".", member, isPath, keys);
                    } else {
                        keys.merge(
                                prefix + name,
                                member,
                                (one, other) -> Setting.line(one.value().origin()) < 0 ? one : other);
                    }
                });
    }

    private static List<String> values(Setting setting) {
        if (setting.value() instanceof ConfigObject) {
            Group range = new Group(setting, "from", "to", "step", "count", "scale");
            Optional<UnitOfMeasure> unit = range.find("from")
                    .flatMap(from -> ValueWithUnit.parse(from.text()))
                    .map(ValueWithUnit::unit);
            return range(range, unit).map(value -> text(value, unit)).toList();
        }
        return setting.list(1, Integer.MAX_VALUE, VALUES).stream()
                .map(Setting::text)
                .toList();
    }

    /** In the unit of its first value, if that has one. */
    private static Stream<BigDecimal> range(Group range, Optional<UnitOfMeasure> unit) {
        Setting from = inUnit(range.require("from", "the first value"), unit, same -> same);
        Setting to = inUnit(range.require("to", "the last value"), unit, same -> same);
        if (range.oneOf("step", "count").filter("step"::equals).isPresent()) {
            range.forbid("it needs count in the place of step", "scale");
            return stepped(
                    decimal(from),
                    decimal(to),
                    inUnit(range.require("step", "a step"), unit, UnitOfMeasure::ofDifferences));
        }
        int gaps =
                range.require("count", "the number of values, or else a step").whole(2, Sweep.MOST_CASES) - 1;
        boolean isLog = range.find("scale")
                .map(one -> one.choice(List.of("linear", "log")))
                .equals(Optional.of("log"));
        IntStream places = IntStream.rangeClosed(0, gaps);
        if (isLog) {
            double low = Math.log10(from.positive());
            double high = Math.log10(to.positive());
            return places.mapToObj(n -> new BigDecimal(Math.pow(10, low + (high - low) * n / gaps), DIGITS));
        }
        return places.mapToObj(n -> decimal(from)
                .multiply(BigDecimal.valueOf(gaps - (long) n))
                .add(decimal(to).multiply(BigDecimal.valueOf(n)))
                .divide(BigDecimal.valueOf(gaps), DIGITS));
    }

    /** In decimal arithmetic, so that steps of 0.1 land on 0.3, and a longer range has the same values as a shorter. */
    private static Stream<BigDecimal> stepped(BigDecimal from, BigDecimal to, Setting setting) {
        BigDecimal step = decimal(setting);
        BigDecimal span = to.subtract(from);
        if (step.signum() == 0 || span.signum() * step.signum() < 0) {
            throw setting.refusal("a step that leads from " + Assignment.number(from) + " to " + Assignment.number(to));
        }
        BigDecimal gaps = span.divideToIntegralValue(step);
        if (gaps.doubleValue() >= Sweep.MOST_CASES) {
            throw setting.refusal("long enough to give at most " + Sweep.MOST_CASES + " values");
        }
        return IntStream.rangeClosed(0, gaps.intValue()).mapToObj(n -> from.add(step.multiply(BigDecimal.valueOf(n))));
    }

    /** The bare number that a setting is in the range's unit. {@code meaning} makes both units those of differences. */
    static Setting inUnit(Setting setting, Optional<UnitOfMeasure> unit, UnaryOperator<UnitOfMeasure> meaning) {
        if (unit.isEmpty()) {
            return setting;
        }
        ValueWithUnit value = ValueWithUnit.parse(setting.text())
                .filter(known -> known.unit().isCompatible(unit.get()))
                .orElseThrow(() -> setting.refusal(
                        "a number with a unit that converts to that of the first value, " + unit.get()));
        double number =
                meaning.apply(value.unit()).to(meaning.apply(unit.get())).applyAsDouble(value.number());
        return Setting.of(setting.where(), setting.key(), String.valueOf(number));
    }

    private static BigDecimal decimal(Setting setting) {
        return BigDecimal.valueOf(setting.number(any -> true, "a number"));
    }
}
