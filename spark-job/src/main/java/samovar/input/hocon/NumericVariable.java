package samovar.input.hocon;

import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigUtil;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import samovar.input.settings.Assignment;
import samovar.input.settings.Group;
import samovar.input.settings.Setting;
import samovar.input.settings.Spelling;
import samovar.input.units.ValueWithUnit;
import samovar.physics.model.TemperatureScale;

/**
 * One of a case's {@code vars} that is a number, with or without a unit.
 *
 * @param key as an override spells it
 * @param value in SI units, or in the case's scale
 * @param written the number as the case has it
 * @param unit as the case has it; empty if there is none
 * @param perUnit what one of that unit adds to the value
 */
record NumericVariable(String key, double value, double written, String unit, double perUnit) implements Serializable {
    /** By their keys, in the order of the case. */
    static Map<String, NumericVariable> all(Group root, TemperatureScale scale) {
        Map<String, NumericVariable> all = new LinkedHashMap<>();
        root.find(CaseVariables.VARS).stream()
                .flatMap(vars -> within(vars, scale))
                .forEach(one -> all.put(one.key, one));
        return all;
    }

    /** The one that a setting asks for, with or without its {@code vars.} */
    static NumericVariable named(String name, Setting asking, Map<String, NumericVariable> all) {
        String key = all.containsKey(name) ? name : CaseVariables.VARS + "." + name;
        NumericVariable found = all.get(key);
        if (found == null) {
            throw asking.problem(asking.key() + ": " + Spelling.quote(name) + " is no variable that is a number; "
                    + (all.isEmpty()
                            ? "set one, as in vars.k = 2"
                            : Spelling.advice(name.startsWith(CaseVariables.VARS + ".") ? name : key, all.keySet())));
        }
        return found;
    }

    /** The override that gives it another value. */
    Assignment at(double other) {
        return new Assignment(
                key,
                unit.isEmpty()
                        ? Double.toString(other)
                        : ConfigUtil.quoteString((written + (other - value) / perUnit) + " " + unit));
    }

    private static Stream<NumericVariable> within(Setting setting, TemperatureScale scale) {
        if (setting.value() instanceof ConfigObject) {
            return Group.members(setting, "a group").values().stream().flatMap(member -> within(member, scale));
        }
        String text = setting.text().strip();
        if (Setting.isNumber(text)) {
            return Stream.of(
                    new NumericVariable(setting.key(), ValueWithUnit.number(text), ValueWithUnit.number(text), "", 1));
        }
        return ValueWithUnit.parse(text).stream()
                .map(given -> new NumericVariable(
                        setting.key(),
                        given.inCase(scale),
                        given.number(),
                        text.replaceFirst("[+-]?" + ValueWithUnit.DIGITS, "").strip(),
                        given.unit()
                                .ofDifferences()
                                .toCase(TemperatureScale.KELVIN)
                                .applyAsDouble(1)));
    }
}
