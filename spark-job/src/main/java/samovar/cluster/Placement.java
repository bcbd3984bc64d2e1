package samovar.cluster;

import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.Partitioner;
import samovar.grid.Box;
import samovar.grid.Index;

/** Deals chunks to partitions in runs of consecutive keys, so that neighbours tend to be together. */
final class Placement extends Partitioner {
    private static final long serialVersionUID = 1;

    private final Box keys;
    private final int partitions;

    /** Takes the chunks on each axis. No partition is empty, so there may be fewer than {@code mostPartitions}. */
    Placement(Index counts, int mostPartitions) {
        this.keys = Box.of(counts);
        this.partitions = Math.min(keys.length(), mostPartitions);
    }

    @Override
    public int numPartitions() {
        return partitions;
    }

    @Override
    public int getPartition(Object key) {
        Index chunk = (Index) key;
        return (int) ((long) keys.offset(chunk.x(), chunk.y(), chunk.z()) * partitions / keys.length());
    }

    /** The keys of each partition's chunks. */
    List<List<Index>> keys() {
        return List.copyOf(keys.indices().stream()
                .collect(Collectors.groupingBy(this::getPartition, TreeMap::new, Collectors.toList()))
                .values());
    }

    /** An executor for each partition. Their numbers of partitions differ by one at most. */
    <E> List<E> spreadOver(List<E> executors) {
        return IntStream.range(0, partitions)
                .mapToObj(partition -> executors.get(partition * executors.size() / partitions))
                .toList();
    }
}
