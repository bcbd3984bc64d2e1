package samovar.physics.heat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import samovar.grid.Axis;
import samovar.grid.Grid;
import samovar.grid.Spacing;
import samovar.physics.model.Boundary;
import samovar.physics.model.Circuit;
import samovar.physics.model.Face;
import samovar.physics.model.Flow;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Material;
import samovar.physics.model.Melting;
import samovar.physics.model.Origin;
import samovar.physics.model.Probe;
import samovar.physics.model.Quantity;
import samovar.physics.model.Region;
import samovar.physics.model.Solid;
import samovar.physics.model.TemperatureScale;
import samovar.physics.model.Timing;

/** Builds a model in few words. Boundaries are named after their faces. */
final class ModelBuilder {
    static final Origin ORIGIN = new Origin("test", "key");
    static final Solid EVERYWHERE = new Solid.Everywhere();
    static final double STEFAN_BOLTZMANN = 5.670374419e-8;

    private Grid grid;
    private final List<Material> materials = new ArrayList<>();
    private final List<Region> regions = new ArrayList<>();
    private final List<Boundary> boundaries = new ArrayList<>();
    private final List<Probe> probes = new ArrayList<>();
    private @Nullable Quantity initial;
    private @Nullable Timing timing;
    private @Nullable Flow flow;
    private TemperatureScale scale = TemperatureScale.UNSTATED;

    ModelBuilder(Spacing... spacings) {
        grid = new Grid(List.of(spacings), Set.of());
    }

    /** A bar of unit length, conductivity and heat capacity. */
    static ModelBuilder bar(int cells) {
        return new ModelBuilder(unit(cells)).solid(EVERYWHERE, of(1), 1);
    }

    static Spacing unit(int cells) {
        return new Spacing.Uniform(cells, 0, 1);
    }

    static Quantity of(double value) {
        return new Quantity.Constant(value, ORIGIN);
    }

    /** The slice of a bar between two places. */
    static Solid slice(double from, double to) {
        return new Solid.Cuboid(List.of(from, 0.0, 0.0), List.of(to, 1.0, 1.0));
    }

    ModelBuilder periodic(Axis... axes) {
        grid = new Grid(grid.spacings(), Set.of(axes));
        return this;
    }

    ModelBuilder solid(Solid shape, Quantity conductivity, double capacity) {
        return solid(shape, List.of(conductivity, conductivity, conductivity), capacity);
    }

    ModelBuilder solid(Solid shape, List<Quantity> conductivity, double capacity) {
        regions.add(new Region(null, shape, materials.size(), null, null, null, ORIGIN));
        materials.add(new Material("m" + materials.size(), conductivity, of(capacity), of(1), ORIGIN));
        return this;
    }

    /** The last material has this specific heat, and melts. */
    ModelBuilder melting(Quantity specificHeat, Melting melting) {
        Material last = materials.remove(materials.size() - 1);
        materials.add(new Material(last.name(), last.conductivity(), last.density(), specificHeat, melting, ORIGIN));
        return this;
    }

    ModelBuilder empty(Solid shape) {
        regions.add(new Region(null, shape, Material.VOID, null, null, null, ORIGIN));
        return this;
    }

    ModelBuilder source(Quantity source) {
        regions.add(new Region(null, EVERYWHERE, null, null, null, source, ORIGIN));
        return this;
    }

    ModelBuilder power(String name, Solid shape, Quantity power) {
        regions.add(new Region(name, shape, null, null, power, null, ORIGIN));
        return this;
    }

    ModelBuilder fixed(Face face, Quantity temperature) {
        return boundary(face, temperature, null, null, null);
    }

    ModelBuilder flux(Face face, Quantity flux) {
        return boundary(face, null, flux, null, null);
    }

    ModelBuilder convection(Face face, Quantity h, Quantity ambient) {
        return boundary(face, null, null, new Boundary.Convection(h, ambient), null);
    }

    ModelBuilder radiation(Face face, double emissivity, Quantity ambient) {
        return boundary(face, null, null, null, new Boundary.Radiation(of(emissivity), ambient));
    }

    ModelBuilder boundary(
            Face face,
            @Nullable Quantity temperature,
            @Nullable Quantity flux,
            Boundary.@Nullable Convection convection,
            Boundary.@Nullable Radiation radiation) {
        boundaries.add(new Boundary(face.label(), face, null, temperature, flux, convection, radiation, ORIGIN));
        return this;
    }

    ModelBuilder probe(String name, double x) {
        probes.add(new Probe(name, Stream.of(x, 0.5, 0.5).toList(), ORIGIN));
        return this;
    }

    ModelBuilder moving(Quantity... velocity) {
        return flow(new Flow(List.of(velocity), null, null, null));
    }

    ModelBuilder flow(Flow given) {
        flow = given;
        return this;
    }

    ModelBuilder inCelsius() {
        scale = TemperatureScale.CELSIUS;
        return this;
    }

    ModelBuilder initially(Quantity temperature) {
        initial = temperature;
        return this;
    }

    ModelBuilder auto(double end, double tolerance) {
        return timing(new Timing(end, null, tolerance, Timing.Scheme.SECOND_ORDER, null, false, ORIGIN));
    }

    ModelBuilder steps(double end, double step) {
        return steps(end, step, Timing.Scheme.SECOND_ORDER);
    }

    ModelBuilder steps(double end, double step, Timing.Scheme scheme) {
        return timing(new Timing(end, step, 1e-4, scheme, null, false, ORIGIN));
    }

    ModelBuilder timing(Timing chosen) {
        timing = chosen;
        return this;
    }

    HeatModel model() {
        return new HeatModel(
                grid,
                materials,
                regions,
                List.of(),
                initial,
                boundaries,
                probes,
                timing,
                1e-9,
                ORIGIN,
                flow,
                scale,
                List.of(),
                Circuit.NONE);
    }

    Solution run() {
        return Solution.of(model());
    }
}
