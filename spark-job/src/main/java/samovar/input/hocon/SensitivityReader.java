package samovar.input.hocon;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;
import samovar.input.settings.Group;
import samovar.input.settings.Setting;
import samovar.input.settings.Spelling;
import samovar.physics.BadInputException;
import samovar.physics.adjoint.Output;
import samovar.physics.adjoint.SensitivityProblem;
import samovar.physics.adjoint.Variation;
import samovar.physics.effective.EffectiveProblem;
import samovar.physics.equation.ModelProblem;
import samovar.physics.heat.HeatProblem;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Material;
import samovar.physics.model.Origin;
import samovar.physics.model.Timing;

/** Reads {@code sensitivity}. */
final class SensitivityReader {
    static final String KEY = "sensitivity";

    private static final int MOST_OUTPUTS = 100;
    private static final int MOST_VARIABLES = 1000;

    /** The step of a difference, as a share of the variable. */
    private static final double STEP = 1e-5;

    /** A variable at 0 has no size to go by, so several steps are tried. */
    private static final List<Double> STEPS_FROM_ZERO = List.of(1.0, 1e-2, 1e-4, 1e-6, 1e-8, 1e-10);

    private SensitivityReader() {}

    /** The problem with the derivatives that a setting asks for. */
    static ModelProblem read(
            Setting setting, Group root, ModelProblem posed, CaseSource source, Consumer<String> notices) {
        Group group = new Group(setting, "of", "to");
        HeatModel model = posed.model();
        ModelProblem base = posed instanceof EffectiveProblem ? posed : inFull(setting, root, posed);
        if (model.flow() != null || !model.circuit().terminals().isEmpty()) {
            throw notCovered(setting, model.flow() != null ? "a flow" : "Joule heating");
        }
        if (posed instanceof EffectiveProblem study && study.isPeriodic()) {
            throw notCovered(setting, "effective.method = periodic");
        }
        Map<String, Output> offered = new LinkedHashMap<>();
        Output.of(base).forEach(output -> offered.put(output.name(), output));
        List<Output> outputs =
                items(group.require("of", "the results to differentiate, such as [\"max.value\"]"), MOST_OUTPUTS)
                        .stream()
                        .map(one -> output(one, offered))
                        .distinct()
                        .toList();
        Map<String, NumericVariable> all = NumericVariable.all(root, model.scale());
        Optional<Setting> to = group.find("to");
        List<NumericVariable> variables = to.map(list -> items(list, MOST_VARIABLES).stream()
                        .map(one ->
                                NumericVariable.named(one.string("the name of a variable, such as vars.k"), one, all))
                        .distinct()
                        .toList())
                .orElseGet(() -> List.copyOf(all.values()));
        if (variables.size() > MOST_VARIABLES) {
            throw group.missing("to", "at most " + MOST_VARIABLES + " of the case's variables");
        }
        List<Variation> variations = new ArrayList<>();
        // Each reads the whole case at least twice.
        Iterator<List<Variation>> varied = variables.parallelStream()
                .map(variable ->
                        vary(variable, model, source, to.orElse(setting).origin()))
                .toList()
                .iterator();
        for (NumericVariable variable : variables) {
            List<Variation> found = varied.next();
            String fixed = variable.key() + " has no derivative, as it cannot change by a little or sets time.step";
            if (stretchesFixedSteps(model.timing(), found)) {
                found = List.of();
                fixed = variable.key()
                        + " has no derivative under a fixed time.step, as it moves the end or a jump on which steps land; time.step = auto gives one";
            }
            if (found.isEmpty() && to.isPresent()) {
                throw to.get().problem(to.get().key() + ": " + fixed + "; leave it out");
            } else if (found.isEmpty()) {
                notices.accept(setting.where() + ": " + fixed + ", and is left out");
            }
            variations.addAll(found);
        }
        if (variations.isEmpty()) {
            throw setting.problem(
                    KEY + " needs a variable that is a number; set vars.k = 2, say, and use it as ${vars.k}");
        }
        return new SensitivityProblem(base, outputs, variations);
    }

    /** The heat problem with no reduced model, if its steps can be taken again. */
    static HeatProblem inFull(Setting asking, Group root, ModelProblem posed) {
        HeatModel model = posed.model();
        Timing timing = model.timing();
        Setting choice = root.named("time", "a group").get("model");
        if (timing == null && !(posed instanceof HeatProblem)) {
            throw notCovered(
                    asking,
                    root.find("study")
                            .map(study -> "this study, " + study.text())
                            .orElse("this study"));
        }
        if (choice != null && choice.is("reduced")) {
            throw notCovered(asking, "time.model = reduced");
        }
        if (timing != null
                && (timing.isExplicit()
                        || model.flow() != null
                        || !model.controls().isEmpty())) {
            throw notCovered(
                    asking,
                    timing.isExplicit() ? "time.scheme = explicit" : model.flow() != null ? "a flow" : "controls");
        }
        if (timing != null
                && model.materials().stream().map(Material::melting).anyMatch(one -> one != null && one.range() == 0)) {
            throw notCovered(asking, "melting with a range of 0");
        }
        return new HeatProblem(model);
    }

    private static boolean stretchesFixedSteps(@Nullable Timing timing, List<Variation> variations) {
        return timing != null && timing.step() != null && variations.stream().anyMatch(Variation::movesClock);
    }

    private static BadInputException notCovered(Setting asking, String feature) {
        return asking.problem(asking.key() + " needs derivatives, which are not covered in a case with " + feature
                + "; use a sweep instead");
    }

    private static List<Setting> items(Setting setting, int most) {
        return setting.isList() ? setting.list(1, most, "a list of 1 to " + most + " names") : List.of(setting);
    }

    private static Output output(Setting setting, Map<String, Output> offered) {
        String name = setting.string("the name of a result, such as max.value");
        Output output = offered.getOrDefault(name, offered.get(name + ".value"));
        if (output == null) {
            throw setting.refusal(
                    "a result of this case that has derivatives; " + Spelling.advice(name, offered.keySet()));
        }
        return output;
    }

    private static List<Variation> vary(NumericVariable variable, HeatModel model, CaseSource source, Origin origin) {
        DoubleFunction<Optional<HeatModel>> reader = value -> {
            try {
                return Optional.of(source.model(List.of(variable.at(value))));
            } catch (BadInputException outOfRange) {
                return Optional.empty();
            }
        };
        List<Variation> found = (variable.value() == 0 ? STEPS_FROM_ZERO : List.of(STEP * Math.abs(variable.value())))
                .stream()
                        .flatMap(step ->
                                Variation.of(origin, variable.key(), variable.value(), step, model, reader).stream())
                        .toList();
        // A count at 0 moves by 1 alone.
        return variable.value() == 0 && found.size() == 1 ? List.of() : found;
    }
}
