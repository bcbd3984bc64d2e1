package samovar.input.hocon;

import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigValueFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import samovar.input.settings.Assignment;
import samovar.input.settings.Fit;
import samovar.input.settings.Group;
import samovar.input.settings.Setting;
import samovar.input.settings.Spelling;
import samovar.input.table.Curve;
import samovar.input.units.Dimension;
import samovar.input.units.UnitOfMeasure;
import samovar.input.units.ValueWithUnit;
import samovar.physics.Problem;
import samovar.physics.adjoint.Output;
import samovar.physics.equation.ModelProblem;
import samovar.physics.fit.Measurements;
import samovar.physics.fit.Unknown;
import samovar.physics.heat.HeatProblem;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Quantity;
import samovar.physics.model.Timing;

/** Reads {@code fit}. */
final class FitReader {
    static final String KEY = "fit";

    private static final int MOST_UNKNOWNS = 50;
    private static final int MOST_MEASUREMENTS = 1_000_000;

    /** The case, with values for these variables. */
    private record Reread(CaseSource source, List<NumericVariable> variables) implements Fit.Posing {
        @Override
        public HeatModel model(double[] values) {
            return source.model(overrides(values));
        }

        @Override
        public Problem problem(double[] values) {
            return source.read(overrides(values), KEY).problem();
        }

        private List<Assignment> overrides(double[] values) {
            return IntStream.range(0, values.length)
                    .mapToObj(n -> variables.get(n).at(values[n]))
                    .toList();
        }
    }

    private final Group group;
    private final Group root;
    private final HeatProblem problem;
    private final Consumer<String> notices;

    FitReader(Setting setting, Group root, ModelProblem posed, Consumer<String> notices) {
        this.group = new Group(setting, CaseVariables.VARS, "measured");
        this.root = root;
        this.problem = SensitivityReader.inFull(setting, root, posed);
        this.notices = notices;
    }

    Fit read(CaseSource source, InputFiles inputs, TemperatureScaleCheck scale) {
        String accepted =
                "1 to " + MOST_UNKNOWNS + " variables with their bounds, such as { k { min = 1, max = 100 } }";
        Setting wanted = group.require(CaseVariables.VARS, accepted);
        Map<String, NumericVariable> all =
                NumericVariable.all(root, problem.model().scale());
        List<NumericVariable> variables = new ArrayList<>();
        List<Unknown> unknowns = new ArrayList<>();
        Group.members(wanted, accepted).forEach((name, bounds) -> {
            NumericVariable variable = NumericVariable.named(name, bounds, all);
            variables.add(variable);
            unknowns.add(unknown(name, variable, new Group(bounds, "min", "max")));
        });
        if (unknowns.isEmpty() || unknowns.size() > MOST_UNKNOWNS) {
            throw wanted.refusal(accepted);
        }
        Setting table =
                group.require("measured", "the path of a table whose columns are named after probes or regions");
        return new Fit(unknowns, measurements(table, inputs, scale), new Reread(source, variables));
    }

    private Unknown unknown(String name, NumericVariable variable, Group bounds) {
        double min = bound(bounds.require("min", "the least that it may be"), variable);
        Setting upper = bounds.require("max", "the most that it may be");
        double max = bound(upper, variable);
        if (!(min < max)) {
            throw upper.refusal("above min");
        }
        if (variable.value() < min || variable.value() > max) {
            throw bounds.setting()
                    .problem(bounds.setting().key() + ": the first guess, " + variable.key() + " = " + variable.value()
                            + ", must lie between min and max, " + min + " and " + max);
        }
        return new Unknown(name, variable.value(), min, max, bounds.setting().origin());
    }

    private double bound(Setting setting, NumericVariable variable) {
        Optional<UnitOfMeasure> own = UnitOfMeasure.parse(variable.unit())
                .filter(any -> !variable.unit().isEmpty());
        return own.isEmpty()
                ? setting.number(any -> true, "a number with no unit, as " + variable.key() + " is")
                : ValueWithUnit.parse(setting.text())
                        .filter(given -> given.unit().isCompatible(own.get()))
                        .orElseThrow(() -> setting.refusal(
                                "a number with a unit such as " + variable.unit() + ", as " + variable.key() + " is"))
                        .inCase(problem.model().scale());
    }

    private Measurements measurements(Setting setting, InputFiles inputs, TemperatureScaleCheck scale) {
        ConfigObject table = setting.value() instanceof ConfigObject given
                ? given
                : setting.value().atKey("table").root();
        Group keys = new Group(new Setting(setting.where(), setting.key(), table), "table", "start", "interval");
        List<String> headings = inputs.columns(keys.require("table", "the path of a table"));
        Timing timing = problem.model().timing();
        double end = timing == null ? 0 : timing.end();
        ConfigObject rows = timing == null
                ? table.withoutKey("start").withValue("interval", ConfigValueFactory.fromAnyRef(1))
                : table;
        Map<String, Output> offered = offered();
        List<Output> columns = new ArrayList<>();
        List<Curve> curves = new ArrayList<>();
        for (String heading : headings) {
            String name = heading.replaceFirst("\\s*[(\\[/,].*", "").strip();
            Output output = offered.getOrDefault(
                    heading, offered.getOrDefault(name, offered.get(name.toLowerCase(Locale.ROOT))));
            if (output != null) {
                Setting column = new Setting(
                        setting.where(),
                        setting.key(),
                        rows.withValue("column", ConfigValueFactory.fromAnyRef(heading)));
                columns.add(output);
                curves.add(new TableReader(inputs, end, scale)
                        .read(
                                column,
                                Dimension.TEMPERATURE.of(problem.model().diffusant()),
                                Set.of(Quantity.Variable.TIME))
                        .curve());
            } else if (!name.matches("(?i)t|time(_.*)?")) {
                notices.accept(setting.where() + ": the column " + Spelling.quote(heading) + " of " + setting.key()
                        + " names no probe or region, and is left out");
            }
        }
        if (columns.isEmpty()) {
            throw setting.problem(setting.key() + ": no column is named after a probe or a region; the table has "
                    + Spelling.quote(String.join(", ", headings)) + ", and the case has "
                    + Spelling.quote(String.join(", ", offered.keySet())));
        }
        double[] times = curves.get(0).arguments();
        int[] within = IntStream.range(0, times.length)
                .filter(row -> timing == null || (0 <= times[row] && times[row] <= end))
                .toArray();
        if (within.length == 0 || (long) within.length * columns.size() > MOST_MEASUREMENTS) {
            throw setting.refusal("a table with 1 to " + MOST_MEASUREMENTS + " values between time 0 and time.end");
        }
        if (within.length < times.length) {
            notices.accept(setting.where() + ": " + (times.length - within.length) + " rows of " + setting.key()
                    + " lie before time 0 or after time.end, and are left out");
        }
        return new Measurements(
                columns,
                Arrays.stream(within).mapToDouble(row -> times[row]).toArray(),
                curves.stream()
                        .flatMapToDouble(curve -> Arrays.stream(within).mapToDouble(row -> curve.values()[row]))
                        .toArray());
    }

    /** By the headings that name them. A bare name is a probe's, or else that of a region's mean. */
    private Map<String, Output> offered() {
        List<Output> all = Output.of(problem).stream()
                .filter(output -> output.kind() != Output.Kind.FLOW && output.kind() != Output.Kind.PEAK)
                .toList();
        Map<String, Output> offered = new LinkedHashMap<>();
        for (Output.Kind kind : List.of(Output.Kind.PROBE, Output.Kind.MEAN)) {
            all.stream()
                    .filter(output -> output.kind() == kind && output.path().size() > 1)
                    .forEach(output -> offered.putIfAbsent(output.path().get(1), output));
        }
        all.forEach(output -> offered.putIfAbsent(output.name(), output));
        Map.copyOf(offered).keySet().stream()
                .sorted()
                .forEach(name -> offered.putIfAbsent(name.toLowerCase(Locale.ROOT), offered.get(name)));
        return offered;
    }
}
