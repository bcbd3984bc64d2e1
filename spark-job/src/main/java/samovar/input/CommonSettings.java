package samovar.input;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import samovar.device.select.DeviceChoice;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.input.OutputSettings.Format;
import samovar.input.settings.PhysicalValues;
import samovar.input.settings.Setting;
import samovar.input.settings.Settings;
import samovar.input.settings.SolverRequest;
import samovar.physics.Legend;
import samovar.physics.Problem;
import samovar.physics.Variable;
import samovar.solver.SolverSettings;
import samovar.solver.SolverSettings.Method;
import samovar.solver.SolverSettings.Preconditioner;

/** Reads {@code solver.*}, {@code run.*} and {@code output.*}, which apply to every kind of case. */
final class CommonSettings {
    private static final int MOST_CHUNKS = 65_536;

    private CommonSettings() {}

    static SolverSettings solver(Settings settings, SolverRequest request) {
        Method method = settings.find("solver.method")
                .map(setting -> setting.choice(List.of(Method.values()), Method::label))
                .orElse(request.method());
        Preconditioner preconditioner = settings.find("solver.preconditioner")
                .map(setting -> preconditioner(setting, method))
                .or(() -> Optional.ofNullable(request.preconditioner()))
                .orElse(method == Method.CG ? Preconditioner.MULTIGRID : request.forPolynomials());
        return new SolverSettings(
                settings.find("solver.tolerance").map(Setting::fraction).orElse(request.tolerance()),
                settings.find("solver.max-iterations")
                        .map(setting -> setting.wholeFrom(1))
                        .or(() -> Optional.ofNullable(request.maxIterations()))
                        .orElse(iterationLimit(method, preconditioner)),
                method,
                preconditioner,
                request.polynomial());
    }

    static DeviceChoice device(Settings settings) {
        return settings.find("run.device")
                .map(setting -> setting.choice(List.of(DeviceChoice.values()), DeviceChoice::label))
                .orElse(DeviceChoice.AUTO);
    }

    static RunSettings run(Settings settings, Grid grid) {
        DeviceChoice device = device(settings);
        Index chunks = settings.find("run.chunks")
                .map(setting -> chunks(setting, grid.axes().size()))
                .orElse(null);
        return new RunSettings(
                device,
                chunks,
                settings.find("run.snapshot-every").map(Setting::duration).orElse(null),
                settings.find("run.snapshot-steps")
                        .map(setting -> setting.wholeFrom(1))
                        .orElse(0));
    }

    static OutputSettings output(Settings settings, Problem problem, List<Format> usual) {
        List<Format> formats = settings.find("output.formats")
                .map(setting -> setting.choices(List.of(Format.values()), Format::label))
                .orElse(usual);
        Optional<Double> every = settings.find("output.every").map(PhysicalValues::duration);
        List<Variable> offered = Stream.of(
                        Stream.of(Variable.TEMPERATURE, Variable.MATERIAL),
                        problem.grid().axes().stream().map(Variable::heatFlux),
                        Stream.of(Variable.LIQUID_FRACTION).filter(one -> problem.melts()),
                        Stream.of(Variable.SENSITIVITY).filter(one -> problem.mapsSensitivity()))
                .flatMap(some -> some)
                .toList();
        Legend legend = problem.legend();
        List<String> words = offered.stream()
                .map(one -> OutputSettings.word(one, legend))
                .distinct()
                .toList();
        List<String> asked = settings.find("output.variables")
                .map(setting -> setting.choices(words, word -> word))
                .orElse(List.of(
                        OutputSettings.word(Variable.LIQUID_FRACTION, legend),
                        OutputSettings.word(Variable.SENSITIVITY, legend)));
        return new OutputSettings(
                formats,
                problem.isSteady() ? null : every.orElse(null),
                offered.stream()
                        .filter(one -> one == Variable.TEMPERATURE || asked.contains(OutputSettings.word(one, legend)))
                        .toList());
    }

    private static @Nullable Index chunks(Setting setting, int axes) {
        if (setting.is("auto")) {
            return null;
        }
        List<Setting> counts = setting.list(axes, "auto, or a list in brackets of " + axes + " counts, one per axis");
        Index chunks = Index.of(
                axis -> axis.ordinal() < axes ? counts.get(axis.ordinal()).whole(1, MOST_CHUNKS) : 1);
        if (chunks.product() > MOST_CHUNKS) {
            throw setting.refusal("at most " + MOST_CHUNKS + " chunks in all");
        }
        return chunks;
    }

    private static Preconditioner preconditioner(Setting setting, Method method) {
        Preconditioner named = setting.choice(List.of(Preconditioner.values()), Preconditioner::label);
        if (named == Preconditioner.MULTIGRID && method != Method.CG) {
            throw setting.refusal("none, diagonal or block with the method " + method.label()
                    + "; multigrid needs solver.method = cg");
        }
        return named;
    }

    /** On n cells an axis, multigrid's iterations hardly grow, Jacobi's grow as n², and the others' as n. */
    private static int iterationLimit(Method method, Preconditioner preconditioner) {
        if (preconditioner == Preconditioner.MULTIGRID) {
            return SolverSettings.DEFAULT.maxIterations();
        }
        return method == Method.JACOBI ? 10_000_000 : 100_000;
    }
}
