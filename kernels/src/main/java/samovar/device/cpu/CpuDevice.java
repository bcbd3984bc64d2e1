package samovar.device.cpu;

import java.util.List;
import samovar.device.Device;
import samovar.device.Plan;
import samovar.device.SizeLimit;
import samovar.device.Workspace;

/** This JVM's cores: the calling thread and the common fork-join pool, which all its chunks share. */
public final class CpuDevice implements Device {
    static final boolean HAS_VECTORS =
            ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();

    /** Whether this thread's work will be over before the JIT could compile vector loops. */
    private static final ThreadLocal<Boolean> IS_BRIEF = ThreadLocal.withInitial(() -> false);

    private final Rows rows;
    private final int threads;

    public CpuDevice() {
        this(Runtime.getRuntime().availableProcessors());
    }

    /** Spreads each chunk over at most this many threads. */
    public CpuDevice(int threads) {
        this(threads, HAS_VECTORS && !IS_BRIEF.get());
    }

    CpuDevice(int threads, boolean vectors) {
        this.threads = threads;
        this.rows = vectors ? Vectorised.ROWS : Rows.SCALAR;
    }

    /**
     * Has the devices that this thread makes from now on keep to scalar loops, or no longer. Those give the same bits, and
     * until the JIT has spent about a second on the vector loops, they are many times faster.
     */
    public static void expectBriefWork(boolean isBrief) {
        IS_BRIEF.set(isBrief);
    }

    @Override
    public String kind() {
        return "cpu";
    }

    @Override
    public String name() {
        String cores = System.getProperty("os.arch") + ", " + threads + (threads == 1 ? " thread" : " threads");
        return HAS_VECTORS ? cores : cores + ", scalar (slower: add --add-modules=jdk.incubator.vector)";
    }

    @Override
    public List<Workspace> open(List<Plan> plans) {
        return plans.stream()
                .<Workspace>map(plan -> new CpuWorkspace(plan, rows, threads))
                .toList();
    }

    @Override
    public SizeLimit limit() {
        return CpuWorkspace::fits;
    }

    @Override
    public long bytesFor(Plan plan) {
        return CpuWorkspace.bytesFor(plan);
    }

    Rows rows() {
        return rows;
    }

    int threads() {
        return threads;
    }

    /** Loaded only where the incubator module is there to link against. */
    private static final class Vectorised {
        static final Rows ROWS = new VectorRows();
    }
}
