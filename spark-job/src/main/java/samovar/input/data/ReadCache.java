package samovar.input.data;

import java.io.IOException;
import java.lang.ref.SoftReference;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * What this process read last. It is bounded, and held softly so that it yields to the solver's arrays. Threads that
 * want the same entry wait for one read, and hold up no others.
 */
final class ReadCache<K, V> {
    /** These stay whatever their size, or a few huge chunks would push each other out on every read. */
    private static final int ALWAYS_KEPT = 8;

    private static final int ENTRY_OVERHEAD = 512;

    /** Reads an entry. */
    interface Loader<V> {
        V load() throws IOException;
    }

    private static final class Slot<V> {
        SoftReference<@Nullable V> value = new SoftReference<>(null);
        long bytes;
    }

    private final Map<K, Slot<V>> slots = new LinkedHashMap<>(16, 0.75f, true);
    private final long budget;
    private final ToLongFunction<V> size;
    private long bytes;

    ReadCache(long budget, ToLongFunction<V> size) {
        this.budget = budget;
        this.size = size;
    }

    V get(K key, Loader<V> loader) throws IOException {
        Slot<V> slot = slot(key);
        synchronized (slot) {
            V value = slot.value.get();
            if (value == null) {
                value = loader.load();
                slot.value = new SoftReference<>(value);
                charge(key, slot, size.applyAsLong(value) + ENTRY_OVERHEAD);
            }
            return value;
        }
    }

    private synchronized Slot<V> slot(K key) {
        return slots.computeIfAbsent(key, absent -> new Slot<>());
    }

    private synchronized void charge(K key, Slot<V> slot, long cost) {
        if (slots.get(key) == slot) {
            bytes += cost - slot.bytes;
            slot.bytes = cost;
        }
        Iterator<Slot<V>> oldest = slots.values().iterator();
        while (bytes > budget && slots.size() > ALWAYS_KEPT) {
            bytes -= oldest.next().bytes;
            oldest.remove();
        }
    }
}
