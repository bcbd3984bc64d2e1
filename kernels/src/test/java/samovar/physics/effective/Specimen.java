package samovar.physics.effective;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToIntFunction;
import samovar.chunk.LocalChunks;
import samovar.device.Device;
import samovar.device.cpu.CpuDevice;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.grid.Layout;
import samovar.grid.Spacing;
import samovar.physics.Integrator;
import samovar.physics.Step;
import samovar.physics.model.Contact;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Material;
import samovar.physics.model.Origin;
import samovar.physics.model.Quantity;
import samovar.physics.model.Raster;
import samovar.physics.model.Region;
import samovar.physics.model.Solid;
import samovar.reduce.Done;
import samovar.solver.Solver;
import samovar.solver.SolverSettings;

/** A sample for the study, with the material of each cell given by a rule. Materials are named "0", "1" and so on. */
final class Specimen {
    static final Origin HERE = new Origin("test", "sample");

    /** What the study came to. */
    record Outcome(Map<String, Object> answers, List<Step> steps) {
        Object get(String... path) {
            Object value = answers;
            for (String key : path) {
                value = ((Map<?, ?>) Objects.requireNonNull(value)).get(key);
            }
            return value;
        }

        double conductivity(Axis axis) {
            return (double) get("effective", "conductivity", axis.label());
        }
    }

    private record Picture(Index cells, double[] labels) implements Raster {
        @Override
        public double[] read(Box box) {
            double[] values = new double[box.length()];
            Box.copy(labels, Box.of(cells), values, box);
            return values;
        }
    }

    private final Grid grid;
    private final Picture picture;
    private final List<Material> materials = new ArrayList<>();
    private final List<Contact> contacts = new ArrayList<>();

    Specimen(Grid grid, ToIntFunction<Index> material) {
        this.grid = grid;
        this.picture = new Picture(
                grid.shape().cells(),
                grid.shape().box().indices().stream()
                        .mapToDouble(material::applyAsInt)
                        .toArray());
    }

    /** A grid of unit cells. */
    static Grid cubes(Set<Axis> periodic, int... cells) {
        return new Grid(
                Arrays.stream(cells)
                        .<Spacing>mapToObj(n -> new Spacing.Uniform(n, 0, n))
                        .toList(),
                periodic);
    }

    Specimen isotropic(double... conductivities) {
        Arrays.stream(conductivities).forEach(k -> material(k, k, k));
        return this;
    }

    Specimen material(double... perAxis) {
        return material(Arrays.stream(perAxis)
                .<Quantity>mapToObj(k -> new Quantity.Constant(k, HERE))
                .toList());
    }

    Specimen material(List<Quantity> conductivity) {
        materials.add(new Material(String.valueOf(materials.size()), conductivity, null, null, HERE));
        return this;
    }

    Specimen contact(int first, int second, double conductance) {
        contacts.add(new Contact(first, second, conductance));
        return this;
    }

    Outcome study() {
        return study(new CpuDevice(1), Index.ONE, grid.axes());
    }

    Outcome study(Device device, Index chunkCounts, List<Axis> axes) {
        EffectiveProblem problem = new EffectiveProblem(model(), axes, false);
        Solver solver = new Solver(SolverSettings.DEFAULT, grid.shape(), problem::coupling);
        try (LocalChunks chunks =
                LocalChunks.open(device, solver.decompose(new Layout(grid.shape(), chunkCounts), problem.fields()))) {
            chunks.apply(chunk -> {
                problem.load(chunk);
                return Done.DONE;
            });
            problem.check(chunks);
            Integrator integrator = problem.start(solver);
            List<Step> steps = new ArrayList<>();
            while (!integrator.isFinished()) {
                steps.add(integrator.step(chunks, solve -> {}));
            }
            return new Outcome(integrator.results(chunks).tree(), steps);
        }
    }

    private HeatModel model() {
        Map<Long, Integer> labels = new HashMap<>();
        Arrays.stream(picture.labels).forEach(label -> labels.put((long) label, (int) label));
        Region image = new Region(null, new Solid.Image(picture, labels, HERE), null, null, null, null, HERE);
        return new HeatModel(grid, materials, List.of(image), contacts, null, List.of(), List.of(), null, 1e-8, HERE);
    }
}
