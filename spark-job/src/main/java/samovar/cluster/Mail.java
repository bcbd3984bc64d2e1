package samovar.cluster;

import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.ContextCleaner;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.rdd.RDD;
import org.apache.spark.rdd.ShuffledRDD;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Letter;
import samovar.grid.Index;
import scala.Option;
import scala.Tuple2;

/** The shuffle of one exchange. Its edge records are letters, under the keys of the chunks that get them. */
final class Mail implements AutoCloseable {
    private final Placement placement;
    private @Nullable ShuffledRDD<Index, Letter, Letter> delivered;

    Mail(Placement placement) {
        this.placement = placement;
    }

    /** The edge records for these letters. One to all goes once to each partition, under its first chunk's key. */
    static List<Tuple2<Index, Letter>> edges(List<Letter> letters, Placement placement) {
        List<Index> everyPartition =
                placement.keys().stream().map(keys -> keys.get(0)).toList();
        return letters.stream()
                .flatMap(letter -> (letter.to() == null ? everyPartition.stream() : Stream.of(letter.to()))
                        .map(key -> new Tuple2<>(key, letter)))
                .toList();
    }

    /** The same records, each in the partition of its key. */
    RDD<Tuple2<Index, Letter>> deliver(RDD<Tuple2<Index, Letter>> edges) {
        delivered = new ShuffledRDD<>(edges, placement, PinnedRdd.anyTag(), PinnedRdd.anyTag(), PinnedRdd.anyTag());
        return delivered;
    }

    /** Frees the shuffle's files. Spark would wait for a garbage collection, which a large heap seldom needs. */
    @Override
    public void close() {
        if (delivered == null || delivered.context().isStopped()) {
            return;
        }
        int shuffle = ((ShuffleDependency<?, ?, ?>) delivered.dependencies().head()).shuffleId();
        Option<ContextCleaner> cleaner = delivered.context().cleaner();
        if (cleaner.isDefined()) {
            cleaner.get().doCleanupShuffle(shuffle, false);
        }
    }
}
