package samovar.input.hocon;

import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigRenderOptions;
import com.typesafe.config.ConfigValueFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import samovar.grid.Axis;
import samovar.input.data.InputCache;
import samovar.input.settings.Assignment;
import samovar.input.settings.Fit;
import samovar.input.settings.Group;
import samovar.input.settings.ParsedCase;
import samovar.input.settings.Refinement;
import samovar.input.settings.Setting;
import samovar.input.settings.Settings;
import samovar.input.settings.SolverRequest;
import samovar.physics.Diffusant;
import samovar.physics.Problem;
import samovar.physics.effective.EffectiveProblem;
import samovar.physics.equation.ModelProblem;
import samovar.physics.geometry.PlacedModel;
import samovar.physics.model.Boundary;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Timing;
import samovar.solver.SolverSettings;

/** A case written in HOCON. */
public final class HoconCase implements ParsedCase {
    static final List<String> KEYS = List.of(
            "vars",
            "quantity",
            "units",
            "grid",
            "materials",
            "layers",
            "regions",
            "contacts",
            "initial-temperature",
            "initial-concentration",
            "boundaries",
            "flow",
            "time",
            "probes",
            "controls",
            "study",
            "effective",
            SensitivityReader.KEY,
            FitReader.KEY,
            "sweep",
            "solver",
            "run",
            "output");
    private static final String EFFECTIVE = "effective-conductivity";
    private static final String CONVERGENCE = "grid-convergence";

    private final ConfigObject tree;
    private final Settings common;
    private final InputFiles inputs;
    private final List<String> notices = new ArrayList<>();
    private final String gridOrigin;
    private final String gridIdentity;
    private final HeatModel model;
    private final Problem problem;
    private final @Nullable Refinement refinement;
    private final @Nullable Fit fit;
    private final String variablesIdentity;

    /** Reads the text of the case at a location, and checks all that can be checked without visiting its cells. */
    public HoconCase(String location, String text, List<Assignment> overrides, Configuration hadoop, InputCache cache) {
        this(location, text, new CaseFiles(location, text, hadoop), overrides, hadoop, cache);
    }

    /** The same, with files that may have been parsed already. */
    HoconCase(
            String location,
            String text,
            CaseFiles files,
            List<Assignment> overrides,
            Configuration hadoop,
            InputCache cache) {
        ConfigObject whole = Resolver.resolve(location, files, overrides);
        Group root = new Group(new Setting(location, "", whole), KEYS);
        String study = root.find("study")
                .map(one -> one.choice(List.of(EFFECTIVE, CONVERGENCE, ReducedModels.STUDY)))
                .orElse("");
        requireQuantityOf(study, root);
        QuantityKeys.check(root);
        root.find("sweep").ifPresent(sweep -> notices.add(sweep.where() + ": " + SWEEP_IS_IDLE));
        common = new Settings(commonKeys(root).toConfig(), List.of());
        Timing timing = TimeReader.read(root, common.find("output.every"), notices::add);
        double nonlinear = common.find("solver.nonlinear-tolerance")
                .map(Setting::fraction)
                .orElse(HeatModel.USUAL_NONLINEAR_TOLERANCE);

        inputs = new InputFiles(files, hadoop, cache);
        ModelReader reader = new ModelReader(root, inputs, timing, notices::add);
        gridOrigin = reader.grid().counts().where();
        ModelProblem posed;
        if (study.equals(EFFECTIVE)) {
            Optional<Group> effective = root.group("effective", "axes", "method");
            boolean isPeriodic = effective
                    .flatMap(group -> group.find("method"))
                    .map(one -> one.choice(List.of("plates", "periodic")))
                    .equals(Optional.of("periodic"));
            if (isPeriodic) {
                effective.orElseThrow().forbid("effective.method = periodic finds the whole tensor; remove it", "axes");
            }
            model = reader.sample(nonlinear, isPeriodic);
            posed = new EffectiveProblem(
                    model, studiedAxes(effective, model.grid().axes()), isPeriodic);
        } else {
            root.forbid("it needs study = " + EFFECTIVE, "effective");
            model = reader.heat(timing, nonlinear);
            posed = ReducedModels.pose(model, root, notices::add);
        }
        Supplier<CaseSource> source = () -> new CaseSource(location, text, overrides, hadoop, cache);
        ModelProblem plain = posed;
        fit = root.find(FitReader.KEY)
                .map(asked ->
                        new FitReader(asked, root, plain, notices::add).read(source.get(), inputs, reader.scale()))
                .orElse(null);
        posed = root.find(SensitivityReader.KEY)
                .map(asked -> SensitivityReader.read(asked, root, plain, source.get(), notices::add))
                .orElse(plain);
        variablesIdentity = fit != null || root.has(SensitivityReader.KEY) ? useOfVariables(files, overrides) : "";
        refinement = refinement(posed, reader.grid(), root.find("study").filter(any -> study.equals(CONVERGENCE)));
        problem = refinement == null ? posed : refinement.problem(Refinement.THIRD);
        gridIdentity =
                reader.grid().identity(model.grid()) + (PlacedModel.isBeyondWholeCells(model) ? "# cut cells\n" : "");
        // A stored run must still resume once its case has confirmed its scale.
        tree = reader.scale().isConfirmation() ? whole.withoutKey("units") : whole;
    }

    @Override
    public Problem problem() {
        return problem;
    }

    @Override
    public @Nullable Refinement refinement() {
        return refinement;
    }

    @Override
    public @Nullable Fit fit() {
        return fit;
    }

    HeatModel model() {
        return model;
    }

    @Override
    public Settings common() {
        return common;
    }

    @Override
    public SolverRequest solver() {
        return SolverRequest.NONE;
    }

    @Override
    public List<String> notices() {
        return List.copyOf(notices);
    }

    @Override
    public String gridOrigin() {
        return gridOrigin;
    }

    @Override
    public List<Path> files() {
        return inputs.paths();
    }

    /** Reads the input files through. Keys are sorted, so it ends with the one order that can change an answer. */
    @Override
    public String resolved(SolverSettings solver, String device) {
        ConfigObject filledIn = tree.withoutKey("vars")
                .withoutKey("sweep")
                .withoutKey("output")
                .withValue("run", ConfigValueFactory.fromMap(Map.of("device", device)))
                .withValue(
                        "solver",
                        ConfigValueFactory.fromMap(Map.of(
                                "method", solver.method().label(),
                                "preconditioner", solver.preconditioner().label(),
                                "tolerance", solver.tolerance(),
                                "max-iterations", solver.maxIterations(),
                                "nonlinear-tolerance", model.nonlinearTolerance())));
        List<String> order = model.boundaries().stream().map(Boundary::name).toList();
        return inputs.withDigests(filledIn)
                        .render(ConfigRenderOptions.concise().setJson(false).setFormatted(true))
                + "# boundaries in order: "
                + ConfigValueFactory.fromIterable(order).render(ConfigRenderOptions.concise()) + "\n" + gridIdentity
                + variablesIdentity;
    }

    private static void requireQuantityOf(String study, Group root) {
        if (QuantityKeys.read(root) == Diffusant.SPECIES && !study.equals(CONVERGENCE)) {
            root.forbid(
                    "that is a study of heat, and the case has quantity = concentration"
                            + (study.equals(EFFECTIVE)
                                    ? "; leave the quantity out, and give diffusivity times solubility as the conductivity"
                                    : ""),
                    "study");
        }
    }

    /** Derivatives depend on where the variables are used, which a resolved case no longer shows. */
    private static String useOfVariables(CaseFiles files, List<Assignment> overrides) {
        ConfigObject written = Resolver.override(files.parse(), overrides)
                .root()
                .withoutKey("run")
                .withoutKey("output")
                .withoutKey("sweep");
        return "# use of variables: " + DigestUtils.sha256Hex(written.render(ConfigRenderOptions.concise())) + "\n";
    }

    /** The case's own grid is the coarsest, so that faces stay on its lines. */
    private @Nullable Refinement refinement(ModelProblem posed, GridReader grid, Optional<Setting> study) {
        Optional<Setting> accuracy = grid.accuracy();
        if (study.isPresent() && accuracy.isPresent()) {
            throw accuracy.get()
                    .problem("grid.accuracy refines the grid until it is met, and study = " + CONVERGENCE
                            + " twice; give one of them");
        }
        Setting asking = study.or(() -> accuracy).orElse(grid.isAutomatic() ? grid.counts() : null);
        if (asking == null) {
            return null;
        }
        String name = study.isPresent() ? "study = " + CONVERGENCE : asking.key();
        if (fit != null) {
            throw asking.problem(
                    "fit compares runs on one grid, so the case must give grid.cells, and no grid.accuracy or study");
        }
        if (inputs.hasRasters()) {
            throw asking.problem(
                    name + " refines the grid, but the case has an image or a field, whose cells are fixed");
        }
        Timing timing = model.timing();
        if (timing != null && timing.step() != null) {
            notices.add(
                    asking.where() + ": " + name + " refines the cells, and the errors leave out that of time.step");
        }
        Refinement grids = new Refinement(
                posed, accuracy.map(GridReader::accuracy).orElse(Refinement.DEFAULT_ACCURACY), study.isEmpty());
        grids.problem(Refinement.THIRD).grid().spacings().forEach(spacing -> GridReader.resolvable(spacing, asking));
        return grids;
    }

    private static ConfigObject commonKeys(Group root) {
        ConfigObject common = ConfigFactory.empty().root();
        for (String key : List.of("solver", "run", "output")) {
            Optional<Setting> group = root.find(key);
            common = group.isPresent() ? common.withValue(key, group.get().value()) : common;
        }
        return common;
    }

    private static List<Axis> studiedAxes(Optional<Group> effective, List<Axis> all) {
        Optional<Setting> list = effective.flatMap(group -> group.find("axes"));
        List<Axis> axes = list.map(given -> ShapeReader.axes(given, all)).orElse(all);
        if (axes.isEmpty()) {
            throw list.orElseThrow().refusal("a list of at least one axis");
        }
        return axes;
    }
}
