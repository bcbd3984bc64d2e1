package samovar.cluster;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import samovar.chunk.Chunk;
import samovar.chunk.Decomposition;
import samovar.cluster.ChunkRegistry.Epoch;
import samovar.device.Device;
import samovar.device.SizeLimit;
import samovar.device.select.DeviceChoice;
import samovar.grid.Index;
import samovar.physics.BadInputException;

/** The executors that a run will use, and the one kind of device that it uses on all of them. */
public final class Cluster {
    /** Fills a new chunk. */
    @FunctionalInterface
    public interface Loader extends Serializable {
        void load(Chunk chunk);
    }

    /** What an executor says of itself. */
    private record Report(String kind, String name, long heapBytes, int cards, SizeLimit limit)
            implements Serializable {
        static Report here(DeviceChoice choice) {
            Device device = TaskDevice.open(choice);
            return new Report(
                    device.kind(), device.name(), Runtime.getRuntime().maxMemory(), device.units(), device.limit());
        }
    }

    private static final int ALL = Integer.MAX_VALUE;
    private static final String CPU = DeviceChoice.CPU.label();
    private static final String PARTITIONS = "spark.samovar.partitionsPerExecutor";
    private static final String KRYO_REGISTRATION = "spark.kryo.registrationRequired";

    private final ExecutorLease lease;
    private final SparkContext spark;

    /** The most executors that the run uses. */
    private final int wanted;

    private final List<Executor> executors;
    private final List<Report> reports;
    private final DeviceChoice device;
    private Epoch next;

    private Cluster(
            ExecutorLease lease,
            int wanted,
            List<Executor> executors,
            List<Report> reports,
            DeviceChoice device,
            Epoch next) {
        this.wanted = wanted;
        this.next = next;
        this.lease = lease;
        this.spark = lease.context().sc();
        this.executors = executors;
        this.reports = reports;
        this.device = device;
    }

    /**
     * Waits for the executors, and has each find its device. With {@code AUTO}, a run uses GPUs only if every executor
     * has one. One job, or two if they differ.
     */
    public static Cluster survey(JavaSparkContext context, DeviceChoice choice) {
        try (ExecutorLease lease = new ExecutorLease(context)) {
            return survey(lease, choice, Allocation::initial);
        }
    }

    /** The same, for a caller that keeps its executors. Under dynamic allocation it says how many, and gets no more. */
    public static Cluster survey(ExecutorLease lease, DeviceChoice choice, ToIntFunction<Allocation> demand) {
        JavaSparkContext context = lease.context();
        SparkConf conf = context.getConf();
        if (conf.get("spark.serializer", "").contains("Kryo") && conf.getBoolean(KRYO_REGISTRATION, false)) {
            throw new BadInputException(
                    KRYO_REGISTRATION + " is true, and Samovar's classes are not registered. Set it to false");
        }
        SparkContext spark = context.sc();
        EventLogFilter.install(spark);
        int wanted = Allocation.of(context).map(demand::applyAsInt).orElse(ALL);
        List<Executor> executors = wanted == ALL
                ? ExecutorRegistration.await(spark)
                : ExecutorRegistration.await(spark, wanted, alive -> lease.renew(alive, wanted));
        return survey(lease, wanted, executors, choice, new Epoch(UUID.randomUUID(), 0));
    }

    /** The executors that are there now, or the first to come, with the same kind of device. One job. */
    public Cluster survivors() {
        return atLeast(1);
    }

    /** The same, once there are more executors than this has. */
    public Cluster reinforced() {
        return atLeast(executors.size() + 1);
    }

    private Cluster atLeast(int least) {
        int most = Math.max(least, wanted);
        return survey(
                lease,
                most,
                ExecutorRegistration.atLeast(spark, least, alive -> lease.renew(alive, most)),
                device,
                next);
    }

    /** Whether dynamic allocation has yet to bring some of the executors that were asked for. */
    public boolean isShort() {
        return wanted != ALL && executors.size() < wanted;
    }

    /**
     * How many executors a survey would find now. Dynamic allocation is asked again for any that are missing, and those
     * that have come are kept, which takes a job.
     */
    public int executorsNow() {
        List<Executor> alive = Executor.alive(spark);
        if (isShort()) {
            lease.renew(
                    Stream.concat(executors.stream(), alive.stream())
                            .distinct()
                            .filter(alive::contains)
                            .toList(),
                    wanted);
        }
        return Math.min(alive.size(), wanted);
    }

    private static Cluster survey(
            ExecutorLease lease, int wanted, List<Executor> alive, DeviceChoice choice, Epoch next) {
        lease.renew(alive, wanted);
        SparkContext spark = lease.context().sc();
        List<Executor> executors = alive.stream().limit(wanted).toList();
        List<Report> reports = PinnedJobs.ask(spark, executors, "find devices", partition -> Report.here(choice));
        long cpus = reports.stream().filter(report -> report.kind.equals(CPU)).count();
        if (cpus == 0) {
            return new Cluster(
                    lease, wanted, executors, reports, choice == DeviceChoice.AUTO ? DeviceChoice.GPU : choice, next);
        }
        return cpus == reports.size()
                ? new Cluster(lease, wanted, executors, reports, DeviceChoice.CPU, next)
                : survey(lease, wanted, executors, DeviceChoice.CPU, next);
    }

    public Capacity capacity() {
        return new Capacity(
                executors.size(),
                reports.stream().mapToLong(Report::heapBytes).min().orElseThrow());
    }

    /** The tasks that can run at once on an executor. */
    public int slotsEach() {
        int slots = spark.maxNumConcurrentTasks(spark.resourceProfileManager().defaultResourceProfile());
        return Math.max(1, slots / Math.max(1, Executor.alive(spark).size() + Executor.excluded(spark)));
    }

    /** {@code cpu} or {@code opencl}. */
    public String deviceKind() {
        return reports.get(0).kind;
    }

    /** The executors' hardware, with each model named once. */
    public String deviceName() {
        return reports.stream().map(Report::name).distinct().collect(Collectors.joining(", "));
    }

    /** The cards of the executor that has the fewest, or 1 on CPUs. */
    public int cardsEach() {
        return reports.stream().mapToInt(Report::cards).min().orElseThrow();
    }

    /** What every executor's device can take. */
    public SizeLimit limit() {
        List<SizeLimit> limits = reports.stream().map(Report::limit).toList();
        return plan -> limits.stream().allMatch(limit -> limit.admits(plan));
    }

    /** The heap that the chunks will take on the fullest executor. One job, as the driver may lack the device. */
    public long bytesNeeded(Decomposition decomposition, int hostBytesPerCell) {
        DeviceChoice choice = device;
        Placement placement = place(decomposition);
        int count = executors.size();
        return PinnedJobs.ask(
                        spark,
                        executors.subList(0, 1),
                        "measure chunks",
                        partition ->
                                bytesNeeded(TaskDevice.open(choice), decomposition, hostBytesPerCell, placement, count))
                .get(0);
    }

    /** The heap that the chunks would take on the fullest of so many executors. */
    public static long bytesNeeded(Device device, Decomposition decomposition, int hostBytesPerCell, int executors) {
        return bytesNeeded(
                device,
                decomposition,
                hostBytesPerCell,
                new Placement(decomposition.layout().counts(), executors),
                executors);
    }

    /** Creates the chunks on the executors, in place of any that it made before. The caller closes them. One job. */
    public ClusterChunks load(Decomposition decomposition, Loader loader) {
        Epoch epoch = next;
        next = epoch.next();
        return ClusterChunks.load(spark, executors, place(decomposition), epoch, device, decomposition, loader);
    }

    /**
     * A partition for each executor, as tasks are what a round costs, and its chunks then exchange in memory. On CPUs the
     * settings may ask for more. Contexts would only take turns on a card.
     */
    private Placement place(Decomposition decomposition) {
        int each = deviceKind().equals(CPU) ? Math.max(1, spark.conf().getInt(PARTITIONS, 1)) : 1;
        return new Placement(decomposition.layout().counts(), each * executors.size());
    }

    private static long bytesNeeded(
            Device device, Decomposition decomposition, int hostBytesPerCell, Placement placement, int executors) {
        List<Integer> homes =
                placement.spreadOver(IntStream.range(0, executors).boxed().toList());
        long[] bytes = new long[executors];
        for (Index key : decomposition.layout().keys()) {
            bytes[homes.get(placement.getPartition(key))] += decomposition.bytesFor(device, key)
                    + hostBytesPerCell
                            * decomposition.window(key).shape().cells().product();
        }
        return Arrays.stream(bytes).max().orElseThrow();
    }
}
