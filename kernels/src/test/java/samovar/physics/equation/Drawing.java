package samovar.physics.equation;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Chunks;
import samovar.chunk.LocalChunks;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.device.cpu.CpuDevice;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.grid.Layout;
import samovar.grid.Side;
import samovar.grid.Spacing;
import samovar.physics.Variable;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.geometry.PlacedModel;
import samovar.physics.model.Boundary;
import samovar.physics.model.Contact;
import samovar.physics.model.Face;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Material;
import samovar.physics.model.Origin;
import samovar.physics.model.Points;
import samovar.physics.model.Probe;
import samovar.physics.model.Quantity;
import samovar.physics.model.Region;
import samovar.physics.model.Solid;
import samovar.physics.readings.HeatResults;
import samovar.physics.readings.Readings;
import samovar.reduce.Done;
import samovar.solver.Solver;
import samovar.solver.SolverSettings;

/** A small model of one material, put together by a test and opened on chunks. */
final class Drawing {
    static final Origin HERE = new Origin("case.conf:1", "key");

    /** A function of position and temperature. */
    interface Law extends Serializable {
        double at(double x, double y, double z, double temperature);
    }

    private record Formula(Law law, Variable variable, Origin origin) implements Quantity {
        @Override
        public boolean dependsOn(Variable other) {
            return other == variable;
        }

        @Override
        public double[] evaluate(Points points) {
            double[] values = new double[points.cells().length()];
            Box.of(points.cells().size())
                    .forEach((i, j, k, at) -> values[at] = law.at(
                            points.x()[i],
                            points.y()[j],
                            points.z()[k],
                            variable == Variable.TEMPERATURE ? points.temperature()[at] : 0));
            return values;
        }
    }

    /** Everything about the cells with u = T, over the whole grid. */
    record Seen(double[] materials, double[][] faces, double[] conductance, double[] load, HeatResults results) {
        double probe(int n) {
            return List.copyOf(results.probes().values()).get(n);
        }

        double heatFlow(int n) {
            return List.copyOf(results.heatFlows().values()).get(n);
        }
    }

    final List<Material> materials = new ArrayList<>(List.of(material(constant(2))));
    final List<Region> regions = new ArrayList<>(List.of(paint(new Solid.Everywhere(), 0)));
    final List<Contact> contacts = new ArrayList<>();
    final List<Boundary> boundaries = new ArrayList<>();
    final List<Probe> probes = new ArrayList<>();
    private final Grid grid;

    Drawing(Grid grid) {
        this.grid = grid;
    }

    /** Cubic cells from the origin. */
    static Grid uniform(double width, int... cells) {
        return new Grid(
                Arrays.stream(cells)
                        .<Spacing>mapToObj(n -> new Spacing.Uniform(n, 0, n * width))
                        .toList(),
                Set.of());
    }

    static Quantity constant(double value) {
        return new Quantity.Constant(value, HERE);
    }

    static Quantity formula(Quantity.Variable variable, Law law) {
        return new Formula(law, variable, HERE);
    }

    static Material material(Quantity conductivity) {
        return new Material("solid", Collections.nCopies(3, conductivity), null, null, HERE);
    }

    static Solid.Cuboid box(double x0, double x1, double y0, double y1) {
        return new Solid.Cuboid(List.of(x0, y0, 0.0), List.of(x1, y1, 1.0));
    }

    static Region paint(Solid solid, int material) {
        return new Region(null, solid, material, null, null, null, HERE);
    }

    static Boundary fixed(Face face, double temperature) {
        return new Boundary(face.label(), face, null, constant(temperature), null, null, null, HERE);
    }

    void flux(Face face, Solid.@Nullable Cuboid patch, double flux) {
        boundaries.add(new Boundary("flux" + boundaries.size(), face, patch, null, constant(flux), null, null, HERE));
    }

    void probe(double x, double y) {
        probes.add(new Probe("probe" + probes.size(), List.of(x, y, 0.5), HERE));
    }

    HeatModel model() {
        return new HeatModel(grid, materials, regions, contacts, null, boundaries, probes, null, 1e-8, HERE);
    }

    Seen see(Law temperature) {
        return see(Index.ONE, temperature);
    }

    Seen see(Index layout, Law temperature) {
        HeatModel model = model();
        Solver solver = new Solver(SolverSettings.DEFAULT, grid.shape(), axis -> ModelSample.coupling(model, axis));
        try (LocalChunks chunks = LocalChunks.open(
                new CpuDevice(1),
                solver.decompose(new Layout(grid.shape(), layout), EquationFields.INSTANT.needed(model)))) {
            chunks.apply(chunk -> {
                DiffusionEquation.attach(
                        CellGeometry.of(chunk, ModelSample.placed(model)), model, 0, EquationFields.INSTANT);
                chunk.forEachTile(tile -> {
                    double[] u = new double[tile.length()];
                    tile.forEach((i, j, k, at) -> u[at] = temperature.at(
                            grid.spacing(Axis.X).centre(i),
                            grid.spacing(Axis.Y).centre(j),
                            grid.spacing(Axis.Z).centre(k),
                            0));
                    chunk.write(Field.U, tile, u);
                });
                return Done.DONE;
            });
            return gather(chunks, ModelStatistics.of(chunks, model));
        }
    }

    private Seen gather(Chunks chunks, ModelStatistics statistics) {
        HeatResults results = Readings.take(chunks, statistics, 0).results(model(), statistics);
        return new Seen(
                gather(chunks, equation -> CellGeometry.MATERIALS.plus(PlacedModel.material(0))),
                Axis.ALL.stream()
                        .map(axis ->
                                gather(chunks, equation -> equation.conduction().conductance(Side.low(axis))))
                        .toArray(double[][]::new),
                gather(chunks, equation -> equation.fields().exchangeConductance()),
                gather(chunks, equation -> equation.fields().load()),
                results);
    }

    private double[] gather(Chunks chunks, Function<DiffusionEquation, Expression> term) {
        Box all = grid.shape().box();
        double[] values = new double[all.length()];
        chunks.run(chunk ->
                Box.copy(chunk.read(term.apply(DiffusionEquation.of(chunk)), chunk.own()), chunk.own(), values, all));
        return values;
    }
}
