package samovar.cluster;

import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.rdd.RDD;
import org.apache.spark.rdd.ShuffledRDD;
import org.apache.spark.serializer.JavaSerializer;
import samovar.chunk.Message;
import samovar.grid.Index;
import scala.Tuple2;

/** The shuffles of a run, one at a time. Their edge records are messages, under the keys of the chunks that get them. */
final class HaloShuffle {
    /** The id of no shuffle. */
    static final int NONE = -1;

    private final SparkContext spark;
    private final Placement placement;
    private int latest = NONE;

    HaloShuffle(SparkContext spark, Placement placement) {
        this.spark = spark;
        this.placement = placement;
    }

    /** Edge records, each in the partition of its key. */
    RDD<Tuple2<Index, Message>> deliver(RDD<Tuple2<Index, Message>> edges) {
        ShuffledRDD<Index, Message, Message> delivered =
                new ShuffledRDD<>(edges, placement, PinnedRdd.anyTag(), PinnedRdd.anyTag(), PinnedRdd.anyTag());
        // Whatever the caller's Spark uses: Kryo cannot write a record, and is slower on arrays.
        delivered.setSerializer(new JavaSerializer(spark.conf()));
        latest = ((ShuffleDependency<?, ?, ?>) delivered.dependencies().head()).shuffleId();
        return delivered;
    }

    /** The id of the latest shuffle. */
    int latest() {
        return latest;
    }

    /** Frees the latest shuffle. */
    void discard() {
        if (latest != NONE) {
            discard(spark, latest);
        }
    }

    /** Spark would wait for a garbage collection to free a shuffle, which a large heap seldom needs. */
    static void discard(SparkContext spark, int shuffle) {
        if (!spark.isStopped() && spark.cleaner().isDefined()) {
            spark.cleaner().get().doCleanupShuffle(shuffle, false);
        }
    }

    /** Deletes this executor's files of a shuffle. After a failed fetch, Spark's own clean-up passes it by. */
    static void discardHere(int shuffle) {
        SparkEnv.get().shuffleManager().unregisterShuffle(shuffle);
    }
}
