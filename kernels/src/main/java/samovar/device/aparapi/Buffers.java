package samovar.device.aparapi;

import java.util.ArrayList;
import java.util.List;

/** Buffers on a card that are freed together. Each is given as its {@linkplain CommandQueue handle}. */
final class Buffers implements AutoCloseable {
    private final CommandQueue queue;
    private final List<Object> handles = new ArrayList<>();

    Buffers(CommandQueue queue) {
        this.queue = queue;
    }

    double[] doubles(long length) {
        return zeros(new double[0], length);
    }

    float[] floats(long length) {
        return zeros(new float[0], length);
    }

    char[] chars(long length) {
        return zeros(new char[0], length);
    }

    float[] copyOf(float[] values) {
        float[] handle = floats(values.length);
        queue.send(values, handle);
        return handle;
    }

    int[] copyOf(int[] values) {
        int[] handle = zeros(new int[0], values.length);
        queue.send(values, handle);
        return handle;
    }

    /** Safe to repeat, and more may be allocated afterwards. */
    @Override
    public synchronized void close() {
        handles.forEach(queue::free);
        handles.clear();
    }

    private synchronized <T> T zeros(T handle, long length) {
        handles.add(handle);
        return queue.allocate(handle, length);
    }
}
