package samovar.input.hocon;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.input.settings.Group;
import samovar.input.settings.Setting;
import samovar.physics.Diffusant;
import samovar.physics.equation.ModelSample;
import samovar.physics.model.Boundary;
import samovar.physics.model.Control;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Material;
import samovar.physics.model.Probe;
import samovar.physics.model.Quantity;
import samovar.physics.model.Region;
import samovar.physics.model.Solid;
import samovar.physics.model.Timing;

/** Puts the parts of a case together, and refuses those that do not make a problem with one answer. */
final class ModelReader {
    private final Diffusant diffusant;
    private final String initial;

    private final Group root;
    private final InputFiles inputs;
    private final Setting regionList;
    private final StackReader stack;
    private final List<Group> regions;
    private final GridReader gridReader;
    private final Map<String, Group> boundaries;
    private final TemperatureScaleCheck scale;
    private final Consumer<String> notices;

    ModelReader(Group root, InputFiles inputs, @Nullable Timing timing, Consumer<String> notices) {
        this.root = root;
        this.diffusant = QuantityKeys.read(root);
        this.initial = diffusant.initialKey();
        this.notices = notices;
        this.inputs = inputs;
        this.boundaries = BoundaryReader.groups(root, diffusant);
        this.scale = new TemperatureScaleCheck(
                root, boundaries.values().stream().anyMatch(boundary -> boundary.has("radiation")));
        this.regionList = root.find("regions")
                .or(() -> root.find("layers"))
                .orElseThrow(() -> root.missing("regions", RegionReader.ACCEPTED));
        this.stack = new StackReader(root, new TableReader(inputs, timing == null ? 0 : timing.end(), scale));
        this.regions = stack.among(root.find("regions")
                .map(list -> RegionReader.groups(list, diffusant))
                .orElse(List.of()));
        Index image = regions.stream()
                .flatMap(region -> region.find("image").stream())
                .findFirst()
                .map(file -> inputs.raster(file).cells())
                .orElse(null);
        this.gridReader = new GridReader(
                root.find("grid").orElse(new Setting(regionList.where(), "grid", Group.EMPTY)),
                image,
                root.find(initial).map(field -> StoredGrid.of(field, inputs)).orElse(List.of()),
                regions.stream().flatMapToInt(RegionReader::axes).findFirst().orElse(0),
                root.has("layers"));
        if (gridReader.isAutomatic()) {
            inputs.forbidFields("has a value for each cell, so the case must give grid.cells");
        }
    }

    TemperatureScaleCheck scale() {
        return scale;
    }

    GridReader grid() {
        return gridReader;
    }

    /** The model of a case that is solved as it stands. */
    HeatModel heat(@Nullable Timing timing, double nonlinearTolerance) {
        HeatModel model = read(gridReader.read(false, false), timing, nonlinearTolerance);
        if (timing == null || timing.fromSteadyState()) {
            requireSteadyState(model);
        } else if (model.initialTemperature() == null && regions.stream().noneMatch(region -> region.has(initial))) {
            throw root.missing(
                    initial, "a " + diffusant.quantity() + ", or steady: a case with time.end needs one to start from");
        }
        if (timing != null && timing.fromSteadyState()) {
            regions.forEach(region -> region.forbid("the case starts from its steady state", initial));
        }
        return fitted(diffusant == Diffusant.HEAT ? model : ModelSample.normalised(model));
    }

    /** The model of a sample whose effective conductivity is wanted. */
    HeatModel sample(double nonlinearTolerance, boolean isPeriod) {
        String reason = "the effective-conductivity study sets its own boundaries and loads, and is steady; remove it";
        root.forbid(reason, "boundaries", "time", "flow", "probes", initial);
        regions.forEach(region -> region.forbid(reason, "power", "source", initial));
        return fitted(read(gridReader.read(!root.has("contacts"), isPeriod), null, nonlinearTolerance));
    }

    /** An image or a field has a value for each of the cells that were asked for, so those stay. */
    private HeatModel fitted(HeatModel model) {
        return inputs.hasRasters() ? model : model.on(gridReader.cellsFor(model));
    }

    private HeatModel read(Grid frame, @Nullable Timing timing, double nonlinearTolerance) {
        double end = timing == null ? 0 : timing.end();
        List<Control> controls =
                ControlReader.read(root, regions, new QuantityReader(inputs, frame, end, scale, List.of(), diffusant));
        QuantityReader quantities = new QuantityReader(inputs, frame, end, scale, controls, diffusant);
        MaterialReader materials =
                new MaterialReader(root, stack.materials(), quantities, frame.axes(), timing != null);
        List<Region> painted = regions.stream()
                .map(new RegionReader(new ShapeReader(frame), materials, quantities)::read)
                .toList();
        if (painted.stream().noneMatch(region -> region.material() != null || region.solid() instanceof Solid.Image)) {
            throw regionList.problem("regions: no cell has a material; begin the list with { material = NAME }");
        }
        Grid grid = gridReader.boundsShapes() ? around(frame, painted) : frame;
        ShapeReader shapes = new ShapeReader(grid);
        BoundaryReader boundaryReader = new BoundaryReader(
                shapes,
                quantities,
                gridReader.boundsShapes() && fillings(painted).findAny().isEmpty());
        return new HeatModel(
                grid,
                materials.all(),
                painted,
                root.find("contacts").map(materials::contacts).orElse(List.of()),
                TimeReader.startsSteady(root)
                        ? null
                        : root.find(initial).map(quantities::temperature).orElse(null),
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
                FlowReader.read(root, quantities, materials),
                scale.settle(grid, end),
                controls,
                CircuitReader.read(List.copyOf(boundaries.values()), materials.electricalConductivities(), quantities));
    }

    private Grid around(Grid frame, List<Region> painted) {
        Grid grid = gridReader.around(frame, painted);
        fillings(painted)
                .map(Region::origin)
                .forEach(origin -> notices.accept(origin.place() + ": " + origin.key()
                        + " has no shape and the grid no size, so it fills only the box around the other shapes"));
        return grid;
    }

    /** The regions that fill the whole grid with a material. */
    private static Stream<Region> fillings(List<Region> painted) {
        return painted.stream()
                .filter(region -> region.solid() instanceof Solid.Everywhere)
                .filter(region -> region.material() != null && region.material() != Material.VOID);
    }

    /** Something must tie the temperature down: a boundary, or a source that falls as it rises. A closed steady case is left to the cells, which know its net load. */
    private void requireSteadyState(HeatModel model) {
        boolean tied = model.boundaries().stream().anyMatch(ModelReader::ties)
                || model.reactions().anyMatch(rate -> !isZero(rate))
                || model.regions().stream()
                        .flatMap(region -> Stream.ofNullable(region.source()))
                        .anyMatch(source -> source.dependsOn(Quantity.Variable.TEMPERATURE));
        boolean hasLoads = model.boundaries().stream().anyMatch(boundary -> boundary.flux() != null)
                || model.regions().stream().anyMatch(region -> region.power() != null || region.source() != null);
        boolean hasStart =
                model.initialTemperature() != null || regions.stream().anyMatch(region -> region.has(initial));
        if (!tied && (model.timing() != null || !(hasLoads || hasStart))) {
            throw root.find("boundaries")
                    .orElse(regionList)
                    .problem(
                            diffusant.either(
                                    "boundaries: nothing cools the case or fixes its temperature, so it has no steady state."
                                            + " Give a boundary a temperature, convection or radiation, or give time.end and an"
                                            + " initial-temperature",
                                    "boundaries: nothing drains the case or fixes its concentration, so it has no steady state."
                                            + " Give a boundary a concentration or convection, or a material a reaction, or give time.end and an initial-concentration"));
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
