package samovar.cluster;

import java.io.Serializable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import samovar.chunk.LocalChunks;

/**
 * The chunks that live in this JVM. Spark assumes that a task can be run again, anywhere; a task that changes a chunk
 * cannot. So each partition's chunks carry a version, each stage states the version that it expects and leaves the next, and any
 * doubt is a {@link ClusterFault}.
 */
final class ChunkRegistry {
    /** One loading of a run's chunks. A later one makes the tasks that are left of it harmless. */
    record Epoch(UUID run, int number) implements Serializable {
        Epoch next() {
            return new Epoch(run, number + 1);
        }
    }

    /** Says where a chunk is, and at which version: the value in the pair RDD of chunks. */
    record Handle(Epoch epoch, int partition, long version) implements Serializable {}

    record Address(Epoch epoch, int partition) {}

    /** The version of chunks that are closed, or that a task began to change and did not finish. */
    private static final long SPOILT = -1;

    private static final Map<Address, Resident> RESIDENTS = new HashMap<>();

    /** For each run, the first epoch that may still load: a cancelled task can outlive its run, but not this many. */
    private static final Map<UUID, Integer> FIRST_LIVE_EPOCH = new LinkedHashMap<>() {
        @Override
        protected boolean removeEldestEntry(Map.Entry<UUID, Integer> eldest) {
            return size() > 1000;
        }
    };

    private ChunkRegistry() {}

    /** Opens chunks at version 0, in place of those of earlier epochs and of an earlier attempt at the same task. */
    static void admit(Epoch epoch, int partition, Supplier<LocalChunks> open) {
        Address address = new Address(epoch, partition);
        releaseBefore(epoch);
        release(address::equals);
        LocalChunks chunks = open.get();
        synchronized (RESIDENTS) {
            if (FIRST_LIVE_EPOCH.getOrDefault(epoch.run, 0) <= epoch.number && !RESIDENTS.containsKey(address)) {
                RESIDENTS.put(address, new Resident(chunks));
                return;
            }
        }
        chunks.close();
        throw new ClusterFault("partition " + partition + " was loaded twice, or after its run had moved on");
    }

    /** Works on a partition's chunks, and takes them from the handle's version to the next. */
    static <R> R update(Handle handle, Function<LocalChunks, R> work) {
        Resident resident;
        synchronized (RESIDENTS) {
            resident = RESIDENTS.get(new Address(handle.epoch, handle.partition));
        }
        if (resident == null) {
            throw new ClusterFault(
                    "a task for partition " + handle.partition + " ran on an executor that does not hold it");
        }
        return resident.update(handle, work);
    }

    /** Closes the chunks of a run's earlier epochs, and admits no more of them. */
    static void releaseBefore(Epoch epoch) {
        synchronized (RESIDENTS) {
            FIRST_LIVE_EPOCH.merge(epoch.run, epoch.number, Math::max);
        }
        release(address -> address.epoch.run.equals(epoch.run) && address.epoch.number < epoch.number);
    }

    /** The number of partitions held, of all runs. */
    static int size() {
        synchronized (RESIDENTS) {
            return RESIDENTS.size();
        }
    }

    static void release(Predicate<Address> which) {
        List<Resident> leaving;
        synchronized (RESIDENTS) {
            leaving = RESIDENTS.keySet().stream().filter(which).toList().stream()
                    .map(RESIDENTS::remove)
                    .toList();
        }
        leaving.forEach(Resident::close);
    }

    private static final class Resident {
        private final LocalChunks chunks;
        private long version;

        Resident(LocalChunks chunks) {
            this.chunks = chunks;
        }

        synchronized <R> R update(Handle expected, Function<LocalChunks, R> work) {
            if (version != expected.version) {
                throw new ClusterFault("a task was repeated or lost: it expected partition " + expected.partition
                        + " at version " + expected.version + ", and found "
                        + (version == SPOILT ? "it half changed" : "version " + version));
            }
            version = SPOILT;
            R result = work.apply(chunks);
            version = expected.version + 1;
            return result;
        }

        synchronized void close() {
            version = SPOILT;
            chunks.close();
        }
    }
}
