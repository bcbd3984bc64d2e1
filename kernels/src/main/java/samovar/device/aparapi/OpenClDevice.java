package samovar.device.aparapi;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import samovar.device.Candidate;
import samovar.device.Device;
import samovar.device.DeviceException;
import samovar.device.Plan;
import samovar.device.SizeLimit;
import samovar.device.Workspace;

/** A GPU, or any other OpenCL device. Fields lie in its memory, and take none of the Java heap. */
public final class OpenClDevice implements Device {
    /** The kernels of nearly every run, in the order in which they are wanted. */
    private static final List<Class<? extends Traversal>> USUAL_KERNELS = List.of(
            CopyKernel.class,
            ExpressionKernel.class,
            ScatterKernel.class,
            CoarseningKernels.Narrow.class,
            CoarseningKernels.Invert.class,
            CoarseningKernels.Join.class,
            ConjugateGradientKernels.FormResidual.class,
            SmootherKernels.Load.class,
            SmootherKernels.Relax.class,
            SmootherKernels.Restrict.class,
            SmootherKernels.Prolong.class,
            FusedLeg.Down.class,
            FusedLeg.Up.class,
            ConjugateGradientKernels.Multiply.class,
            ConjugateGradientKernels.Direct.class,
            ConjugateGradientKernels.Advance.class);

    private final Card card;
    private final long bufferBytes;

    private OpenClDevice(Card card, long bufferBytes) {
        this.card = card;
        this.bufferBytes = bufferBytes;
    }

    /** Why this JVM cannot use OpenCL at all. */
    public static Optional<String> unavailable() {
        return OpenCl.obstacle();
    }

    /** The devices that this JVM can reach: GPUs first, and the largest first among those. */
    public static List<OpenClDevice> all() {
        return OpenCl.cards().stream()
                .sorted(Comparator.comparing((Card card) -> !card.isGpu())
                        .thenComparingLong(card -> -card.memoryBytes()))
                .map(OpenClDevice::of)
                .toList();
    }

    private static OpenClDevice of(Card card) {
        return new OpenClDevice(card, card.bufferBytes());
    }

    /** The devices of this one's driver and type, itself included, in the order in which the driver numbers them. */
    public List<OpenClDevice> siblings() {
        return OpenCl.cards().stream()
                .filter(other -> other.platform() == card.platform() && other.isGpu() == card.isGpu())
                .map(OpenClDevice::of)
                .toList();
    }

    public boolean isGpu() {
        return card.isGpu();
    }

    /** This device as users see it. */
    public Candidate describe() {
        return new Candidate(
                name(),
                isGpu() ? "gpu" : "opencl",
                card.memoryBytes(),
                card.hasDoubles() ? null : "it has no double precision");
    }

    /** The same device with another bound on the size of a buffer. */
    OpenClDevice withBuffersUpTo(long bytes) {
        return new OpenClDevice(card, bytes);
    }

    @Override
    public String kind() {
        return "opencl";
    }

    @Override
    public String name() {
        return card.name();
    }

    @Override
    public List<Workspace> open(List<Plan> plans) {
        refuseTooLarge(plans);
        // A GPU's host has cores to spare while the card opens. A processor compiles each kernel when it is first
        // launched.
        List<Class<? extends Traversal>> early = isGpu() ? USUAL_KERNELS : List.of();
        early.parallelStream().forEach(kernel -> {
            Translation.of(kernel);
            CommandQueue.of(card).compile(kernel);
        });
        CommandQueue queue = CommandQueue.of(card);
        List<Buffers> taken = plans.stream().map(plan -> new Buffers(queue)).toList();
        try {
            List<Workspace> workspaces = IntStream.range(0, plans.size())
                    .<Workspace>mapToObj(n -> new OpenClWorkspace(queue, plans.get(n), taken.get(n)))
                    .toList();
            // A driver may not allocate until it must.
            queue.await();
            return workspaces;
        } catch (DeviceException e) {
            taken.forEach(Buffers::close);
            throw e;
        }
    }

    @Override
    public SizeLimit limit() {
        long bytes = bufferBytes;
        return plan -> fits(plan, bytes);
    }

    @Override
    public long bytesFor(Plan plan) {
        return 0;
    }

    /** Kernels count a buffer's places in an int. */
    private static boolean fits(Plan plan, long bufferBytes) {
        long fine = LevelLayout.length(plan.levels().downTo(0));
        long all = LevelLayout.length(plan.levels());
        return all <= Integer.MAX_VALUE && Math.max(fine * Double.BYTES, all * Float.BYTES) <= bufferBytes;
    }

    private void refuseTooLarge(List<Plan> plans) {
        for (Plan plan : plans) {
            if (!fits(plan, bufferBytes)) {
                throw new DeviceException(
                        "a chunk of " + plan.shape().cells() + " cells is too large for the buffers of " + name()
                                + "; set run.chunks to cut the grid into more chunks");
            }
        }
        long bytes = plans.stream().mapToLong(OpenClWorkspace::bytesFor).sum();
        if (bytes > card.memoryBytes()) {
            throw new DeviceException("the chunks need " + (bytes >> 20) + " MiB, and " + name() + " has "
                    + (card.memoryBytes() >> 20) + " MiB; use more devices, or run.device=cpu");
        }
    }
}
