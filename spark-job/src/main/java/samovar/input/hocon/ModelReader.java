package samovar.input.hocon;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.input.settings.Group;
import samovar.input.settings.Setting;
import samovar.physics.gridding.FittedGrid;
import samovar.physics.model.Boundary;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Probe;
import samovar.physics.model.Quantity;
import samovar.physics.model.Region;
import samovar.physics.model.Solid;
import samovar.physics.model.Timing;

/** Puts the parts of a case together, and refuses those that do not make a problem with one answer. */
final class ModelReader {
    private static final String INITIAL = "initial-temperature";

    private final Group root;
    private final InputFiles inputs;
    private final Setting regionList;
    private final StackReader stack;
    private final List<Group> regions;
    private final GridReader gridReader;
    private final Map<String, Group> boundaries;
    private final TemperatureScaleCheck scale;
    private boolean isFitted;

    ModelReader(Group root, InputFiles inputs, @Nullable Timing timing) {
        this.root = root;
        this.inputs = inputs;
        this.boundaries = BoundaryReader.groups(root);
        this.scale = new TemperatureScaleCheck(
                root, boundaries.values().stream().anyMatch(boundary -> boundary.has("radiation")));
        this.regionList = root.find("regions")
                .or(() -> root.find("layers"))
                .orElseThrow(() -> root.missing("regions", RegionReader.ACCEPTED));
        this.stack = new StackReader(root, new TableReader(inputs, timing == null ? 0 : timing.end(), scale));
        this.regions =
                stack.among(root.find("regions").map(RegionReader::groups).orElse(List.of()));
        Index image = regions.stream()
                .flatMap(region -> region.find("image").stream())
                .findFirst()
                .map(file -> inputs.raster(file).cells())
                .orElse(null);
        this.gridReader = new GridReader(
                image == null
                        ? root.require("grid", "its cells and size, such as { cells = [100, 50], size = [0.2, 0.1] }")
                        : root.find("grid").orElse(new Setting(regionList.where(), "grid", Group.EMPTY)),
                image);
    }

    TemperatureScaleCheck scale() {
        return scale;
    }

    /** Where the counts of cells were set. */
    String gridOrigin() {
        return gridReader.counts().where();
    }

    /** The model of a case that is solved as it stands. */
    HeatModel heat(@Nullable Timing timing, double nonlinearTolerance) {
        HeatModel model = read(gridReader.read(false), timing, nonlinearTolerance);
        if (timing == null || timing.fromSteadyState()) {
            requireSteadyState(model);
        } else if (model.initialTemperature() == null && regions.stream().noneMatch(region -> region.has(INITIAL))) {
            throw root.missing(INITIAL, "a temperature, or steady: a case with time.end needs one to start from");
        }
        if (timing != null && timing.fromSteadyState()) {
            regions.forEach(region -> region.forbid("the case starts from its steady state", INITIAL));
        }
        return fitted(model);
    }

    /** The model of a sample whose effective conductivity is wanted. */
    HeatModel sample(double nonlinearTolerance) {
        String reason = "the effective-conductivity study sets its own boundaries and loads, and is steady; remove it";
        root.forbid(reason, "boundaries", "time", "flow", "probes", INITIAL);
        regions.forEach(region -> region.forbid(reason, "power", "source", INITIAL));
        return fitted(read(gridReader.read(!root.has("contacts")), null, nonlinearTolerance));
    }

    /** What a run's identity says of its grid: nothing, if that is as the case gives it. */
    String gridIdentity(HeatModel model) {
        return isFitted ? "# fitted cells: " + model.grid().shape().cells() + "\n" : "";
    }

    /** An image or a field has a value for each of the cells that were asked for, so those stay. */
    private HeatModel fitted(HeatModel model) {
        Grid grid = inputs.hasRasters() ? model.grid() : FittedGrid.of(model.grid(), model.regions());
        isFitted = !grid.equals(model.grid());
        return model.on(grid);
    }

    private HeatModel read(Grid grid, @Nullable Timing timing, double nonlinearTolerance) {
        QuantityReader quantities = new QuantityReader(inputs, grid, timing == null ? 0 : timing.end(), scale);
        ShapeReader shapes = new ShapeReader(grid);
        MaterialReader materials = new MaterialReader(root, stack.materials(), quantities, grid.axes(), timing != null);
        BoundaryReader boundaryReader = new BoundaryReader(shapes, quantities);
        List<Region> painted = regions.stream()
                .map(new RegionReader(shapes, materials, quantities)::read)
                .toList();
        if (painted.stream().noneMatch(region -> region.material() != null || region.solid() instanceof Solid.Image)) {
            throw regionList.problem("regions: no cell has a material; begin the list with { material = NAME }");
        }
        return new HeatModel(
                grid,
                materials.all(),
                painted,
                root.find("contacts").map(materials::contacts).orElse(List.of()),
                TimeReader.startsSteady(root)
                        ? null
                        : root.find(INITIAL).map(quantities::temperature).orElse(null),
                boundaries.entrySet().stream()
                        .map(one -> boundaryReader.read(one.getKey(), one.getValue()))
                        .toList(),
                root.named("probes", "a group of named points, such as { corner = [0, 0] }").entrySet().stream()
                        .map(one -> new Probe(
                                one.getKey(),
                                shapes.inside(one.getValue()),
                                one.getValue().origin()))
                        .toList(),
                timing,
                nonlinearTolerance,
                regionList.origin(),
                FlowReader.read(root, quantities),
                scale.settle(grid, quantities.end()));
    }

    /** Something must tie the temperature down: a boundary, or a source that falls as it rises. */
    private void requireSteadyState(HeatModel model) {
        boolean tied = model.boundaries().stream().anyMatch(ModelReader::ties)
                || model.regions().stream()
                        .flatMap(region -> Stream.ofNullable(region.source()))
                        .anyMatch(source -> source.dependsOn(Quantity.Variable.TEMPERATURE));
        if (!tied) {
            throw root.find("boundaries")
                    .orElse(regionList)
                    .problem("boundaries: nothing cools the case or fixes its temperature, so it has no steady state."
                            + " Give a boundary a temperature, convection or radiation, or give time.end and an"
                            + " initial-temperature");
        }
    }

    private static boolean ties(Boundary boundary) {
        return boundary.temperature() != null
                || (boundary.convection() != null
                        && !isZero(boundary.convection().h()))
                || (boundary.radiation() != null && !isZero(boundary.radiation().emissivity()));
    }

    private static boolean isZero(Quantity quantity) {
        return quantity instanceof Quantity.Constant constant && constant.value() == 0;
    }
}
