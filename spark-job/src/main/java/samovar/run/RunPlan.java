package samovar.run;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import samovar.chunk.Decomposition;
import samovar.chunk.Layouts;
import samovar.cluster.Capacity;
import samovar.cluster.Cluster;
import samovar.cluster.SparkStarter;
import samovar.device.Device;
import samovar.device.SizeLimit;
import samovar.device.select.DeviceChoice;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.grid.Layout;
import samovar.grid.Shape;
import samovar.input.Case;
import samovar.physics.BadInputException;
import samovar.physics.Problem;
import samovar.solver.Solver;
import samovar.solver.SolverSettings;

/**
 * How a case will be laid out, and what that takes. A case that does not fit has no plan: it is refused with a
 * {@link BadInputException}.
 *
 * @param device the kind of device, {@code cpu} or {@code opencl}
 * @param bytesNeeded the heap that the chunks take on the fullest executor
 * @param heapBytes an executor's heap, if that is known
 */
public record RunPlan(
        Grid grid,
        SolverSettings solver,
        Decomposition decomposition,
        int executors,
        String device,
        String deviceName,
        long bytesNeeded,
        OptionalLong heapBytes) {
    private static final int GRAPH_BYTES_PER_CELL = 250;

    /** With fewer, a card would wait longer for its halo to cross the host than it works. */
    private static final long LEAST_CELLS_OF_A_CARD = 1 << 27;

    // What a typical solve takes, and the set-up in the same measure.
    private static final int MULTIGRID_ITERATIONS = 15;
    private static final int CLASSIC_ITERATIONS = 1000;
    private static final int SET_UP_ITERATIONS = 25;
    /**
     * The plan without starting Spark. Where the executors will be on other machines, little is known of them:
     * it then assumes as many as were requested, or one, each with a CPU and any amount of memory.
     */
    public static RunPlan of(Case input, SparkStarter spark) {
        Optional<Capacity> capacity = spark.capacity();
        int executors = capacity.map(Capacity::executors)
                .orElseGet(() -> spark.executorsRequested().orElse(1));
        Device device = (capacity.isPresent() ? device(input) : DeviceChoice.CPU).open();
        return of(
                input,
                device,
                executors,
                capacity.stream().mapToLong(Capacity::heapBytes).findFirst());
    }

    /** The plan in this JVM alone. */
    public static RunPlan of(Case input, Device device) {
        return of(input, device, 1, OptionalLong.of(Runtime.getRuntime().maxMemory()));
    }

    static RunPlan of(Case input, Device device, int executors, OptionalLong heapBytes) {
        Decomposition decomposition = decompose(input, executors, device.units(), device.limit());
        return new RunPlan(
                        input.problem().grid(),
                        input.solver(),
                        decomposition,
                        executors,
                        device.kind(),
                        device.name(),
                        Cluster.bytesNeeded(
                                device, decomposition, input.problem().hostBytesPerCell(), executors),
                        heapBytes)
                .fitting(input);
    }

    /** The plan on running executors. One job. */
    public static RunPlan of(Case input, Cluster cluster) {
        Capacity capacity = cluster.capacity();
        Decomposition decomposition = decompose(input, capacity.executors(), cluster.cardsEach(), cluster.limit());
        return new RunPlan(
                        input.problem().grid(),
                        input.solver(),
                        decomposition,
                        capacity.executors(),
                        cluster.deviceKind(),
                        cluster.deviceName(),
                        cluster.bytesNeeded(decomposition, input.problem().hostBytesPerCell()),
                        OptionalLong.of(capacity.heapBytes()))
                .fitting(input);
    }

    public Layout layout() {
        return decomposition.layout();
    }

    /** The cells on each axis that the user sees. */
    public List<Integer> cells() {
        return seen(grid, grid.shape().cells());
    }

    /** The chunks asked for, or chosen, on each axis that the user sees. */
    public List<Integer> chunks() {
        return seen(grid, layout().requested());
    }

    /** The least heap with which an executor can run this. */
    public long heapNeeded() {
        return SizeCheck.heapFor(bytesNeeded);
    }

    /** Whether it still fits, and within so many bytes, should the solver need graph levels, as on a graded grid. */
    boolean hasRoomForGraphLevels(long mostBytes) {
        long bytes = bytesNeeded + GRAPH_BYTES_PER_CELL * grid.shape().cells().product() / executors;
        return bytes <= mostBytes && SizeCheck.heapFor(bytes) <= heapBytes.orElse(Long.MAX_VALUE);
    }

    /** One sentence for the user. */
    public String description() {
        return "Solving " + NumberText.counts(cells()) + " cells in " + NumberText.counts(chunks()) + " chunks on "
                + deviceName + ", by " + solver.description() + ".";
    }

    /** The case's {@code run.device}, with the CPU for {@code auto} where the case is too small to gain by a GPU. */
    public static DeviceChoice device(Case input) {
        return input.run()
                .device()
                .forWork(input.problem().grid().shape().cells().product(), expectedIterations(input));
    }

    /** A guess, from the case alone. */
    static double expectedIterations(Case input) {
        boolean isMultigrid = input.solver().preconditioner() == SolverSettings.Preconditioner.MULTIGRID;
        return SET_UP_ITERATIONS
                + (isMultigrid ? MULTIGRID_ITERATIONS : CLASSIC_ITERATIONS)
                        * input.problem().expectedSolves();
    }

    public static Solver solver(Case input) {
        Problem problem = input.problem();
        Solver solver = new Solver(input.solver(), problem.grid().shape(), problem::coupling);
        return problem.hasCutCells() ? solver.amongSlivers() : solver;
    }

    private static Decomposition decompose(Case input, int executors, int cardsEach, SizeLimit limit) {
        Shape shape = input.problem().grid().shape();
        long cardsUsed = Math.max(1, Math.min(cardsEach, shape.cells().product() / executors / LEAST_CELLS_OF_A_CARD));
        int wanted = (int) Math.min(SizeCheck.MOST_CHUNKS, input.chunksWanted((int) cardsUsed * executors));
        Solver solver = solver(input);
        Function<Layout, Decomposition> decompose =
                each -> solver.decompose(each, input.problem().fields());
        Layout layout = input.run()
                .chunks()
                .map(counts -> new Layout(shape, counts))
                .or(() -> Layouts.fitting(shape, wanted, SizeCheck.MOST_CHUNKS, decompose, limit))
                .orElseThrow(() -> sizeCheck(input)
                        .tooBig("it would take more than " + SizeCheck.MOST_CHUNKS + " chunks. Use fewer cells"));
        SizeCheck.requireFewChunks(chunksSetting(input), layout.counts().product());
        Decomposition decomposition = decompose.apply(layout);
        sizeCheck(input).requireArrays(decomposition, limit);
        return decomposition;
    }

    private RunPlan fitting(Case input) {
        heapBytes.ifPresent(heap -> sizeCheck(input).requireHeap(bytesNeeded, heap, executors));
        return this;
    }

    private static SizeCheck sizeCheck(Case input) {
        Grid grid = input.problem().grid();
        return new SizeCheck(
                input.gridOrigin() + ": a grid of "
                        + NumberText.counts(seen(grid, grid.shape().cells())) + " cells",
                "fewer cells",
                "more chunks than " + chunksSetting(input) + " makes, or run.chunks = auto");
    }

    private static String chunksSetting(Case input) {
        return "run.chunks = "
                + input.run()
                        .chunks()
                        .map(counts -> seen(input.problem().grid(), counts).toString())
                        .orElse("auto");
    }

    private static List<Integer> seen(Grid grid, Index counts) {
        return grid.axes().stream().map(counts::get).toList();
    }
}
