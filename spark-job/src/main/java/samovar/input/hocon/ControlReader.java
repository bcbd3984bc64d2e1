package samovar.input.hocon;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import samovar.input.settings.Group;
import samovar.input.settings.Setting;
import samovar.input.settings.Spelling;
import samovar.input.units.Dimension;
import samovar.physics.model.Control;
import samovar.physics.model.Quantity;
import samovar.physics.model.ValueRange;

/** Reads {@code controls}. */
final class ControlReader {
    private static final int MOST = 1000;
    private static final List<String> SWITCH = List.of("on-above", "off-below");
    private static final List<String> PI = List.of("setpoint", "proportional", "integral", "min", "max");

    private final QuantityReader quantities;

    /** The paths of the temperatures that a step reports, by their spelling in a case. */
    private final Map<String, List<String>> sensors = new LinkedHashMap<>();

    private ControlReader(Group root, List<Group> regions, QuantityReader quantities) {
        this.quantities = quantities;
        root.named("probes", "a group of named points").keySet().forEach(name -> offer("probes", name));
        regions.stream().flatMap(region -> region.find("name").stream()).forEach(name -> {
            offer("regions", name.text(), "max");
            offer("regions", name.text(), "mean");
        });
        offer("mean");
        List.of("max", "min").forEach(extreme -> sensors.put(extreme, List.of(extreme, "value")));
    }

    static List<Control> read(Group root, List<Group> regions, QuantityReader quantities) {
        String accepted = "a group of up to " + MOST + " named controls, such as"
                + " { fan { sensor = probes.inlet, on-above = 60, off-below = 50 } }";
        Map<String, Setting> named = root.named("controls", accepted);
        if (named.isEmpty()) {
            return List.of();
        }
        if (named.size() > MOST) {
            throw root.require("controls", accepted).refusal(accepted);
        }
        if (!quantities.hasTime()) {
            root.forbid("the case is steady; controls need a time.end", "controls");
        }
        ControlReader reader = new ControlReader(root, regions, quantities);
        return named.entrySet().stream()
                .map(one -> reader.control(one.getKey(), one.getValue()))
                .toList();
    }

    private void offer(String... path) {
        sensors.put(String.join(".", path), List.of(path));
    }

    private Control control(String name, Setting setting) {
        Group control = new Group(
                setting,
                Stream.of(List.of("sensor"), SWITCH, PI).flatMap(List::stream).toList());
        String accepted = "probes.NAME, regions.NAME.max, regions.NAME.mean, max, min or mean";
        Setting sensor = control.require("sensor", accepted);
        List<String> path = sensors.get(sensor.string(accepted));
        if (path == null) {
            throw sensor.refusal(accepted + ", with a name that the case has"
                    + Spelling.suggestion(sensor.text(), sensors.keySet())
                            .map("; "::concat)
                            .orElse(""));
        }
        return new Control(name, path, control.has("setpoint") ? pi(control) : onOff(control), setting.origin());
    }

    private Control.Law onOff(Group control) {
        control.forbid("that is for a PI control, which needs a setpoint", PI.toArray(String[]::new));
        Setting on = control.require("on-above", "the temperature that turns it on; or a setpoint, for a PI control");
        Setting off = control.require("off-below", "the temperature that turns it off, below on-above");
        Control.Switch law = new Control.Switch(temperature(on), temperature(off));
        if (law.offBelow() >= law.onAbove()) {
            throw off.refusal("below on-above, " + on.text() + ". For a heater, use 1 - controls.NAME in its formula");
        }
        return law;
    }

    private Control.Law pi(Group control) {
        control.forbid("a control with a setpoint is a PI control, and no switch", SWITCH.toArray(String[]::new));
        Control.Pi law = new Control.Pi(
                temperature(control.require("setpoint", "a temperature")),
                number(control, "proportional", 0),
                number(control, "integral", 0),
                number(control, "min", 0),
                number(control, "max", 1));
        if (law.proportional() == 0 && law.integral() == 0) {
            throw control.setting()
                    .problem(control.setting().key() + " has no gain; give proportional, in 1/K, or"
                            + " integral, in 1/(K s), or both");
        }
        if (law.proportional() * law.integral() < 0) {
            throw control.require("integral", "a gain").refusal("of the same sign as proportional");
        }
        if (law.least() >= law.most()) {
            throw control.setting()
                    .problem(control.setting().key() + " has min = " + law.least() + " and max = " + law.most()
                            + ", but min must be below max");
        }
        return law;
    }

    private double temperature(Setting setting) {
        return constant(setting, quantities.temperature(setting));
    }

    private double number(Group control, String key, double otherwise) {
        return control.find(key)
                .map(one ->
                        constant(one, quantities.read(one, Dimension.PURE, ValueRange.FINITE, Quantity.Variable.TIME)))
                .orElse(otherwise);
    }

    private static double constant(Setting setting, Quantity quantity) {
        if (quantity instanceof Quantity.Constant constant) {
            return constant.value();
        }
        throw setting.refusal("a constant");
    }
}
