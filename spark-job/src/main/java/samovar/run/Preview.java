package samovar.run;

import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.chunk.Decomposition;
import samovar.device.Device;
import samovar.device.select.DeviceChoice;
import samovar.grid.Axis;
import samovar.grid.Coarsening;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.grid.Layout;
import samovar.grid.Shape;
import samovar.grid.Spacing;
import samovar.input.Case;
import samovar.output.picture.PixelAxis;
import samovar.output.voxel.Voxels;
import samovar.physics.BadInputException;
import samovar.physics.Problem;
import samovar.physics.heat.HeatProblem;
import samovar.physics.model.Boundary;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Region;
import samovar.physics.model.Solid;
import samovar.reduce.Summary;

/** Draws a case that has not been solved, in this JVM and without Spark. It holds one small chunk at a time. */
public final class Preview {
    private static final int CELLS_IN_A_CHUNK = 1 << 20;

    /** A few seconds' work. A case of shapes with more cells is drawn on fewer of its grid's lines. */
    private static final long MOST_CELLS_VISITED = 1L << 22;

    /** Some minutes' work. An image or a deck has no coarser form. */
    private static final long MOST_CELLS = 1L << 31;

    private static final int MOST_FACES_KEPT = 64;

    private Preview() {}

    public static Voxels of(Case input) {
        Problem problem = input.problem().forChunks() instanceof HeatProblem heat ? thinned(heat) : input.problem();
        Shape shape = problem.grid().shape();
        if (shape.cells().product() > MOST_CELLS) {
            throw new BadInputException(
                    input.gridOrigin() + ": the grid has " + shape.cells().product()
                            + " cells, but check draws at most " + MOST_CELLS + " of such a case; leave out --out");
        }
        Layout layout = Layout.balanced(shape, (int) (shape.cells().product() / CELLS_IN_A_CHUNK) + 1);
        Decomposition chunks =
                new Decomposition(layout, new Coarsening(shape, List.of()), new Index(2, 2, 2), problem.fields());
        Device device = DeviceChoice.CPU.open();
        Voxels.Survey survey = new Voxels.Survey() {
            @Override
            public <S extends Summary<S>> S apply(Chunks.Task<S> task) {
                return layout.keys().stream()
                        .map(key -> {
                            try (Chunk chunk =
                                    Chunk.open(device, chunks, List.of(key)).get(0)) {
                                problem.load(chunk);
                                return task.run(chunk);
                            }
                        })
                        .reduce(Summary::merge)
                        .orElseThrow();
            }
        };
        return new Voxels(problem, survey, false);
    }

    private static Problem thinned(HeatProblem problem) {
        Grid grid = problem.grid();
        if (grid.shape().cells().product() <= MOST_CELLS_VISITED
                || problem.model().regions().stream().anyMatch(region -> region.solid() instanceof Solid.Image)) {
            return problem;
        }
        int lines = Voxels.longestSide(grid.shape().cells(), MOST_CELLS_VISITED / 2);
        List<Spacing> spacings = grid.axes().stream()
                .map(axis -> thinned(grid.spacing(axis), lines, faces(problem.model(), axis)))
                .toList();
        return new HeatProblem(problem.model().on(new Grid(spacings, grid.periodic())));
    }

    /** About so many of an axis's lines, evenly by number, and those beside each face. */
    private static Spacing thinned(Spacing spacing, int lines, DoubleStream faces) {
        IntStream even = IntStream.rangeClosed(0, lines).map(n -> (int) ((long) n * spacing.cells() / lines));
        IntStream atFaces = faces.mapToInt(face -> PixelAxis.centresBelow(spacing, face))
                .distinct()
                .limit(MOST_FACES_KEPT);
        return new Spacing.Graded(IntStream.concat(even, atFaces)
                .sorted()
                .distinct()
                .mapToDouble(spacing::edge)
                .toArray());
    }

    /** Where the boxes of regions and boundaries end on an axis, the thinnest box first. */
    private static DoubleStream faces(HeatModel model, Axis axis) {
        int n = axis.ordinal();
        return Stream.concat(
                        model.regions().stream().map(Region::solid),
                        model.boundaries().stream().map(Boundary::patch))
                .filter(Solid.Cuboid.class::isInstance)
                .map(Solid.Cuboid.class::cast)
                .sorted(Comparator.comparingDouble(
                        box -> box.max().get(n) - box.min().get(n)))
                .flatMapToDouble(
                        box -> DoubleStream.of(box.min().get(n), box.max().get(n)));
    }
}
