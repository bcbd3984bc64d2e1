package samovar.device.aparapi;

import static org.lwjgl.opencl.CL10.CL_CONTEXT_PLATFORM;
import static org.lwjgl.opencl.CL10.CL_MEM_READ_WRITE;
import static org.lwjgl.opencl.CL10.CL_SUCCESS;
import static org.lwjgl.opencl.CL10.clCreateBuffer;
import static org.lwjgl.opencl.CL10.clCreateCommandQueue;
import static org.lwjgl.opencl.CL10.clCreateContext;
import static org.lwjgl.opencl.CL10.clFinish;
import static org.lwjgl.opencl.CL10.clReleaseMemObject;
import static org.lwjgl.opencl.CL12.clEnqueueFillBuffer;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import samovar.device.DataLostException;

/**
 * A card's one queue, which all the chunks on it share for as long as the JVM lives. The card takes launches in order,
 * and the host goes on meanwhile: it waits only for a kernel's {@linkplain Traversal#result result}.
 *
 * <p>A kernel's arrays are of two kinds. An empty one is a <em>handle</em>, and stands for a buffer that stays on the
 * card. Any other crosses the bus with the launch: back if it is the result, and otherwise out.
 */
final class CommandQueue {
    /** The handles of no buffer, for arrays that a launch does not touch. */
    static final double[] NO_DOUBLES = {};

    static final float[] NO_FLOATS = {};
    static final int[] NO_INTS = {};
    static final char[] NO_CHARS = {};

    private static final Map<Card, CommandQueue> OPEN = new ConcurrentHashMap<>();

    /** Arrays up to this size cross through buffers that are kept. */
    private static final int TRANSIT_BYTES = 16 << 20;

    private final Card card;
    private final long context;
    private final long queue;
    private final Staging staging;
    private final ByteBuffer zero = BufferUtils.createByteBuffer(Long.BYTES);
    private final Map<Class<? extends Traversal>, CompiledKernel> compiled = new ConcurrentHashMap<>();
    private final Map<Object, Long> resident = new IdentityHashMap<>();
    private final List<Long> transit = new ArrayList<>();

    /** While a launch is queued: the buffers of the arrays that cross with it. */
    private final Map<Object, Long> crossing = new IdentityHashMap<>();

    private CommandQueue(Card card) {
        this.card = card;
        PointerBuffer driver =
                BufferUtils.createPointerBuffer(3).put(0, CL_CONTEXT_PLATFORM).put(1, card.platform());
        context = OpenCl.create("open " + card.name(), status -> clCreateContext(driver, card.id(), null, 0, status));
        queue = OpenCl.create("open " + card.name(), status -> clCreateCommandQueue(context, card.id(), 0, status));
        staging = new Staging(context, queue, this::finish);
        List.of(NO_DOUBLES, NO_FLOATS, NO_INTS, NO_CHARS).forEach(handle -> resident.put(handle, 0L));
    }

    static CommandQueue of(Card card) {
        return OPEN.computeIfAbsent(card, CommandQueue::new);
    }

    /** Compiles a class of kernels, unless that has been done. Several threads may, while others launch. */
    CompiledKernel compile(Class<? extends Traversal> kernel) {
        return compiled.computeIfAbsent(kernel, any -> new CompiledKernel(card, context, kernel));
    }

    /** Makes a new, empty array the handle of a buffer of so many zeros. */
    synchronized <T> T allocate(T handle, long length) {
        long bytes = (Math.max(1, length) * Elements.of(handle).size() + Long.BYTES - 1) & -Long.BYTES;
        long buffer = newBuffer(bytes);
        resident.put(handle, buffer);
        OpenCl.check(clEnqueueFillBuffer(queue, buffer, zero, 0, bytes, null, null), "allocate a buffer");
        return handle;
    }

    /** Sets the start of a handle's buffer. */
    synchronized void send(Object values, Object handle) {
        staging.send(values, bufferOf(handle));
    }

    /** Frees a handle's buffer, if it has one, once the launches that use it have ended. */
    synchronized void free(Object handle) {
        Long buffer = resident.remove(handle);
        if (buffer != null) {
            clReleaseMemObject(buffer);
        }
    }

    void run(Traversal... kernels) {
        run(List.of(kernels));
    }

    /** Queues the kernels, and waits for them if any has a result. */
    synchronized void run(List<? extends Traversal> kernels) {
        for (Traversal kernel : kernels) {
            if (kernel.groups() > 0) {
                launch(kernel);
            }
        }
        if (staging.awaitsArrays()) {
            staging.drain();
        }
    }

    /** Waits for all that is queued. */
    synchronized void await() {
        staging.drain();
    }

    synchronized long bytesMoved() {
        return staging.bytesMoved();
    }

    private void launch(Traversal kernel) {
        try {
            compile(kernel.getClass())
                    .enqueue(
                            queue,
                            kernel,
                            array -> Array.getLength(array) == 0 ? bufferOf(array) : carry(array, kernel));
            Long result = crossing.get(kernel.result());
            if (result != null) {
                staging.fetch(result, kernel.result());
            }
        } finally {
            if (!crossing.isEmpty()) {
                crossing.values().stream()
                        .filter(buffer -> !transit.contains(buffer))
                        .forEach(buffer -> clReleaseMemObject(buffer));
                crossing.clear();
            }
        }
    }

    /** The buffer of an array that crosses with a kernel's launch. */
    @SuppressWarnings("ReferenceEquality")
    private long carry(Object array, Traversal kernel) {
        if (transit.size() == crossing.size()) {
            transit.add(newBuffer(TRANSIT_BYTES));
        }
        long bytes = Elements.of(array).bytes(array);
        long buffer = bytes > TRANSIT_BYTES ? newBuffer(bytes) : transit.get(crossing.size());
        crossing.put(array, buffer);
        if (array != kernel.result()) {
            staging.send(array, buffer);
        }
        return buffer;
    }

    private long bufferOf(Object handle) {
        Long buffer = resident.get(handle);
        if (buffer == null) {
            throw new IllegalStateException("the workspace is closed");
        }
        return buffer;
    }

    private long newBuffer(long bytes) {
        return OpenCl.create("allocate a buffer", status -> clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, status));
    }

    /** After a fault on the card its context is of no more use, so chunks that are loaded afresh get another. */
    private void finish() {
        int status = clFinish(queue);
        if (status != CL_SUCCESS && !OpenCl.isLackOfMemory(status)) {
            OPEN.remove(card, this);
            throw new DataLostException(OpenCl.failure(status, "finish its work on " + card.name()));
        }
        OpenCl.check(status, "finish its work on " + card.name());
    }
}
