package samovar.run;

import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import samovar.bench.KernelTime;
import samovar.bench.RepeatTimer;
import samovar.bench.Workload;
import samovar.chunk.Chunks;
import samovar.cluster.Cluster;
import samovar.cluster.ClusterChunks;
import samovar.cluster.RoundTimer;
import samovar.cluster.SparkStarter;
import samovar.device.select.DeviceChoice;
import samovar.grid.Index;
import samovar.grid.Layout;
import samovar.grid.Shape;
import samovar.reduce.Gathered;

/** Measures one executor's device, and a round over all the executors, on a Spark of its own. */
public final class BenchRun {
    /** Hears each result as it comes. */
    public interface Listener {
        void starting(String deviceKind, String deviceName, int executors);

        /** Takes the seconds of a job, of an exchange, and of a bare Spark job with a shuffle. */
        void rounds(int chunks, double job, double exchange, double bareExchange);

        /** Takes the seconds that a call takes however small the grid, and a copy's bytes a second beyond that. */
        void device(double call, double bandwidth);

        void kernels(Shape shape, List<KernelTime> timings, double bandwidth);
    }

    /** A chunk with this side has next to no arithmetic or halo. */
    private static final int TINY_SIDE = 16;

    /** Spark's scheduler has much more code for the JIT to compile than a kernel has. */
    private static final int ROUND_PATIENCE = 5;

    private final Cluster cluster;
    private final RepeatTimer watch;
    private final Listener listener;

    private BenchRun(Cluster cluster, RepeatTimer watch, Listener listener) {
        this.cluster = cluster;
        this.watch = watch;
        this.listener = listener;
    }

    /** Takes the cells of the square and of the cube, which get as near to them as they can. */
    public static void run(long cells, RepeatTimer watch, DeviceChoice device, SparkStarter spark, Listener listener) {
        int side = (int) Math.round(Math.sqrt((double) cells));
        int edge = (int) Math.round(Math.cbrt((double) cells));
        Workload square = new Workload(new Layout(Shape.of(side, side, 1), Index.ONE));
        Workload cube = new Workload(new Layout(Shape.of(edge, edge, edge), Index.ONE));
        spark.use("samovar bench", context -> {
            Cluster cluster = Cluster.survey(context, device);
            SizeCheck size = new SizeCheck("a grid of " + cells + " cells", "fewer --cells", "fewer --cells");
            for (Workload workload : List.of(cube, square)) {
                size.require(cluster, workload.decomposition());
            }
            listener.starting(
                    cluster.deviceKind(),
                    cluster.deviceName(),
                    cluster.capacity().executors());
            new BenchRun(cluster, watch, listener).measure(context, square, cube);
        });
    }

    private void measure(JavaSparkContext context, Workload square, Workload cube) {
        double call = measureTinyChunks(context);
        double bandwidth;
        try (ClusterChunks chunks = load(square)) {
            KernelTime copy = copy(chunks, square, watch);
            // On a grid so small that the call is most of the time, the difference would be noise.
            bandwidth = copy.bytes() / Math.max(copy.seconds() - call, copy.seconds() / 2);
            listener.device(call, bandwidth);
            listener.kernels(square.layout().shape(), kernels(chunks, square, watch), bandwidth);
        }
        try (ClusterChunks chunks = load(cube)) {
            listener.kernels(cube.layout().shape(), kernels(chunks, cube, watch), bandwidth);
        }
    }

    /** Reports the rounds, and returns the seconds of a call. */
    private double measureTinyChunks(JavaSparkContext context) {
        int count = Math.max(2, cluster.capacity().executors());
        Workload tiny = new Workload(Layout.balanced(Shape.of(TINY_SIDE, Math.max(256, 32 * count), 1), count));
        RepeatTimer patient = new RepeatTimer(ROUND_PATIENCE * watch.seconds());
        try (ClusterChunks chunks = load(tiny)) {
            RoundTimer.Times round = RoundTimer.measure(context, chunks, patient);
            listener.rounds(round.chunks(), round.job(), round.exchange(), round.bareExchange());
            return copy(chunks, tiny, watch).seconds();
        }
    }

    private ClusterChunks load(Workload workload) {
        return cluster.load(workload.decomposition(), workload::load);
    }

    /** On the first chunk only. */
    private static KernelTime copy(Chunks chunks, Workload workload, RepeatTimer watch) {
        return chunks.apply(chunk -> new Gathered<>(
                        chunk.key().equals(Index.ZERO) ? List.of(workload.copy(chunk, watch)) : List.<KernelTime>of()))
                .items()
                .get(0);
    }

    private static List<KernelTime> kernels(Chunks chunks, Workload workload, RepeatTimer watch) {
        return chunks.apply(chunk -> new Gathered<>(workload.kernels(chunk, watch)))
                .items();
    }
}
