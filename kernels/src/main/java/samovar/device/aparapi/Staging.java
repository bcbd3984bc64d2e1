package samovar.device.aparapi;

import static org.lwjgl.opencl.CL10.CL_MAP_READ;
import static org.lwjgl.opencl.CL10.CL_MAP_WRITE;
import static org.lwjgl.opencl.CL10.CL_MEM_ALLOC_HOST_PTR;
import static org.lwjgl.opencl.CL10.clCreateBuffer;
import static org.lwjgl.opencl.CL10.clEnqueueMapBuffer;
import static org.lwjgl.opencl.CL10.clEnqueueReadBuffer;
import static org.lwjgl.opencl.CL10.clEnqueueWriteBuffer;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/**
 * Host memory that a card can reach by itself. Arrays cross the bus through it, so that a transfer is queued like a
 * launch, and nothing waits until the memory is used up or an answer is wanted. One thread calls at a time.
 */
final class Staging {
    private static final int BYTES = 16 << 20;
    private static final int CACHE_LINE = 128;

    /** Moves a piece of an array, which begins so many bytes into it. */
    @FunctionalInterface
    private interface Move {
        void queue(ByteBuffer piece, long offset);
    }

    private final long queue;
    private final Runnable finish;
    private final ByteBuffer memory;
    private final List<Runnable> arrivals = new ArrayList<>();
    private int used;
    private long bytesMoved;

    /** Takes what waits for the queue to be empty. */
    Staging(long context, long queue, Runnable finish) {
        this.queue = queue;
        this.finish = finish;
        long buffer = OpenCl.create(
                "allocate host memory", status -> clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, BYTES, status));
        memory = OpenCl.create(
                "map host memory",
                status -> clEnqueueMapBuffer(
                        queue, buffer, true, CL_MAP_READ | CL_MAP_WRITE, 0, BYTES, null, null, status, null));
    }

    /** Queues a copy of an array, as it is now, to the start of a buffer. */
    void send(Object array, long buffer) {
        Elements type = Elements.of(array);
        inPieces(array, (piece, offset) -> {
            type.put(array, (int) (offset / type.size()), piece);
            OpenCl.check(clEnqueueWriteBuffer(queue, buffer, false, offset, piece, null, null), "send an array");
        });
    }

    /** Queues a copy the other way. The array is filled by {@link #drain}. */
    void fetch(long buffer, Object array) {
        Elements type = Elements.of(array);
        inPieces(array, (piece, offset) -> {
            OpenCl.check(clEnqueueReadBuffer(queue, buffer, false, offset, piece, null, null), "fetch an array");
            arrivals.add(() -> type.get(array, (int) (offset / type.size()), piece));
        });
    }

    boolean awaitsArrays() {
        return !arrivals.isEmpty();
    }

    /** Waits for all that is queued. */
    void drain() {
        try {
            finish.run();
            arrivals.forEach(Runnable::run);
        } finally {
            arrivals.clear();
            used = 0;
        }
    }

    long bytesMoved() {
        return bytesMoved;
    }

    private void inPieces(Object array, Move move) {
        long bytes = Elements.of(array).bytes(array);
        for (long offset = 0; offset < bytes; offset += BYTES) {
            int size = (int) Math.min(BYTES, bytes - offset);
            if (used + size > BYTES) {
                drain();
            }
            move.queue(memory.slice(used, size).order(ByteOrder.nativeOrder()), offset);
            used += (size + CACHE_LINE - 1) & -CACHE_LINE;
        }
        bytesMoved += bytes;
    }
}
