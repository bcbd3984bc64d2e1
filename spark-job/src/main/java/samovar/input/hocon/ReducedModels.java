package samovar.input.hocon;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import samovar.input.settings.Group;
import samovar.input.settings.Setting;
import samovar.input.table.Curve;
import samovar.input.table.Interpolation;
import samovar.physics.Diffusant;
import samovar.physics.equation.ModelProblem;
import samovar.physics.heat.HeatProblem;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Timing;
import samovar.physics.reduced.ImpedanceProblem;
import samovar.physics.reduced.Linearity;
import samovar.physics.reduced.PowerTrace;
import samovar.physics.reduced.TraceProblem;

/** Decides which cases go through a reduced model: the thermal-impedance study, and those with a long power trace. */
final class ReducedModels {
    static final String STUDY = "thermal-impedance";
    private static final String LINEAR = "no flow, radiation, control or current, and nothing that varies with T";

    private ReducedModels() {}

    /** The problem of a case's model: its study, or its way through time. */
    static ModelProblem pose(HeatModel model, Group root, Consumer<String> notices) {
        Optional<Setting> study = root.find("study").filter(one -> one.is(STUDY));
        return study.isPresent()
                ? impedance(model, study.get(), notices)
                : heat(model, Optional.ofNullable(root.named("time", "a group").get("model")));
    }

    private static ModelProblem impedance(HeatModel model, Setting study, Consumer<String> notices) {
        String name = "study = " + STUDY;
        int ports = ImpedanceProblem.ports(model).length;
        if (model.timing() != null) {
            throw study.problem(name + " chooses its own times, but the case has time.end; set time = null");
        }
        if (!Linearity.holds(model)) {
            throw study.problem(name + " needs a linear case, which has " + LINEAR
                    + "; give such values at the working temperature, and radiation as a convection");
        }
        if (ports == 0 || ports > ImpedanceProblem.MOST_PORTS) {
            throw study.problem(name + " needs 1 to " + ImpedanceProblem.MOST_PORTS
                    + " regions that have both a name and a power, but the case has " + ports);
        }
        ImpedanceProblem problem = new ImpedanceProblem(new HeatProblem(model));
        if (!problem.storesHeat()) {
            notices.accept(
                    study.where() + ": only the resistances are found, as a material lacks density or specific-heat");
        }
        return problem;
    }

    /** By {@code time.model}. */
    private static ModelProblem heat(HeatModel model, Optional<Setting> choice) {
        HeatProblem full = new HeatProblem(model);
        Timing timing = model.timing();
        String asked = choice.map(one -> one.choice(List.of("auto", "full", "reduced")))
                .orElse("auto");
        if (timing == null || asked.equals("full")) {
            return full;
        }
        boolean isRequired = asked.equals("reduced");
        if (model.diffusant() == Diffusant.SPECIES) {
            if (isRequired) {
                throw choice.orElseThrow().refusal("auto or full with quantity = concentration");
            }
            return full;
        }
        boolean leavesTheSteps = timing.step() == null && !timing.isExplicit() && timing.outputEvery() == null;
        Optional<TraceProblem> reduced =
                leavesTheSteps ? TraceProblem.of(full, traces(model), isRequired) : Optional.empty();
        if (isRequired && reduced.isEmpty()) {
            throw choice.orElseThrow()
                    .refusal("auto or full here. A reduced model needs tables of power for 1 to "
                            + TraceProblem.MOST_TRACES + " regions and nothing else that varies with time; " + LINEAR
                            + "; and no time.step, explicit scheme or output.every");
        }
        return reduced.map(TraceProblem::orFull).orElse(full);
    }

    private static List<PowerTrace> traces(HeatModel model) {
        List<PowerTrace> traces = new ArrayList<>();
        for (int n = 0; n < model.regions().size(); n++) {
            if (model.regions().get(n).power() instanceof Curve curve) {
                traces.add(new PowerTrace(
                        n, curve.arguments(), curve.values(), curve.interpolation() == Interpolation.HOLD));
            }
        }
        return traces;
    }
}
