package samovar.input.hocon;

import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import samovar.input.settings.Group;
import samovar.input.settings.Setting;
import samovar.input.settings.Spelling;
import samovar.input.table.Curve;
import samovar.input.table.Interpolation;
import samovar.input.units.Dimension;
import samovar.physics.model.Quantity;

/** Reads the {@code power} of layers, and gives it as a region would have it. A steady case takes a trace's mean. */
final class LayerPower {
    private static final Pattern TRACE = Pattern.compile("(?is).+\\.(ptrace|csv|tsv|txt|dat)");

    /** A trace that has nothing but blocks for columns, and those of its columns that no block has taken. */
    private record Unclaimed(Setting file, List<String> columns) {}

    private final TableReader tables;
    private final Map<String, Unclaimed> unclaimed = new LinkedHashMap<>();

    LayerPower(TableReader tables) {
        this.tables = tables;
    }

    /** The watts that are spread over the whole layer. */
    Optional<ConfigValue> ofLayer(Group layer) {
        if (layer.has("floorplan") && (trace(layer).isPresent() || isByBlock(layer))) {
            return Optional.empty();
        }
        return trace(layer).map(this::inCase).or(() -> layer.find("power").map(Setting::value));
    }

    /** The watts of those blocks that have any. */
    Map<String, ConfigValue> ofBlocks(Group layer, List<String> blocks) {
        Map<String, ConfigValue> watts = new HashMap<>();
        trace(layer).ifPresent(trace -> {
            ConfigObject table = (ConfigObject) trace.value();
            if (table.containsKey("column")) {
                throw trace.problem(trace.key() + " names a column, but each block takes the column of its own name");
            }
            for (String block : blocks) {
                ConfigValue column = table.withValue("column", ConfigValueFactory.fromAnyRef(block));
                watts.put(block, inCase(new Setting(trace.where(), trace.key(), column)));
            }
            claim(Setting.at(trace.key(), Objects.requireNonNull(table.get("table"))), blocks);
        });
        if (isByBlock(layer)) {
            Set<String> known = Set.copyOf(blocks);
            layer.named("power", "watts by block").forEach((block, power) -> {
                if (!known.contains(block)) {
                    throw power.problem(
                            power.key() + ": the floorplan has no such block; " + Spelling.advice(block, blocks));
                }
                watts.put(block, power.value());
            });
        }
        return watts;
    }

    /** After the last layer. The watts of a column that no block takes would be lost. */
    void requireAllClaimed() {
        unclaimed.values().stream()
                .filter(left -> !left.columns.isEmpty())
                .findFirst()
                .ifPresent(left -> {
                    throw left.file
                            .origin()
                            .refuse(left.file.text() + " has the column " + Spelling.quote(left.columns.get(0))
                                    + " in its first line, but no floorplan that it powers has such a block");
                });
    }

    private static boolean isByBlock(Group layer) {
        return layer.find("power")
                .filter(power -> power.value() instanceof ConfigObject keys && !keys.containsKey("table"))
                .isPresent();
    }

    private static boolean hasNoTimes(Setting file) {
        return file.text().toLowerCase(Locale.ROOT).endsWith(".ptrace");
    }

    /** The layer's power as {@code { table = ... }}, if it is a file. Rows that come at an interval are held. */
    private Optional<Setting> trace(Group layer) {
        Setting power = layer.find("power").orElse(null);
        Map<String, Object> table = new HashMap<>();
        if (power != null && power.value() instanceof ConfigObject keys) {
            table.putAll(keys);
        } else if (power != null && TRACE.matcher(power.text()).matches()) {
            table.put("table", power.value());
        }
        if (power == null || !(table.get("table") instanceof ConfigValue file)) {
            layer.forbid("the layer's power is no trace", "interval");
            return Optional.empty();
        }
        layer.find("interval").ifPresent(interval -> table.put("interval", interval.value()));
        if (!table.containsKey("interval") && hasNoTimes(Setting.at(power.key(), file))) {
            if (tables.end() > 0) {
                throw layer.missing("interval", "the seconds between the rows of its trace");
            }
            table.put("interval", 1);
        }
        if (table.containsKey("interval")) {
            table.putIfAbsent("interpolation", "hold");
        }
        return Optional.of(new Setting(
                power.where(),
                power.key(),
                ConfigValueFactory.fromMap(table).withOrigin(power.value().origin())));
    }

    private ConfigValue inCase(Setting trace) {
        Curve curve = tables.read(trace, Dimension.POWER, Set.of(Quantity.Variable.TIME))
                .curve();
        if (tables.end() > 0) {
            return trace.value();
        }
        Map<String, Setting> keys = Group.members(trace, "a table");
        double mean = mean(curve, keys.containsKey("interval"));
        return ConfigValueFactory.fromAnyRef(
                        keys.containsKey("scale")
                                ? mean + " * (" + keys.get("scale").text() + ")"
                                : mean)
                .withOrigin(trace.value().origin());
    }

    /** Over all the rows if they come at an interval, and otherwise from the first time to the last. */
    private static double mean(Curve curve, boolean isEven) {
        double[] times = curve.arguments();
        double[] watts = curve.values();
        double span = times[times.length - 1] - times[0];
        if (isEven || span == 0) {
            return Arrays.stream(watts).average().orElseThrow();
        }
        double joules = 0;
        for (int row = 1; row < times.length; row++) {
            double late = watts[curve.interpolation() == Interpolation.HOLD ? row - 1 : row];
            joules += 0.5 * (watts[row - 1] + late) * (times[row] - times[row - 1]);
        }
        return joules / span;
    }

    private void claim(Setting file, List<String> blocks) {
        if (hasNoTimes(file)) {
            List<String> left = unclaimed.computeIfAbsent(
                            file.text(),
                            any -> new Unclaimed(
                                    file, new ArrayList<>(tables.inputs().columns(file))))
                    .columns;
            Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
            taken.addAll(blocks);
            left.removeIf(taken::contains);
        }
    }
}
