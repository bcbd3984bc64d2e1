package samovar.combine;

import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.function.Function2;

/** A way to reduce each team to one value, by shuffles. */
interface MergePattern {
    /**
     * Starts no job.
     *
     * @param members keyed by {@code rank * teams.count() + team}
     * @param merge associative and commutative; it must not change its operands
     * @return one value a team, keyed by the team, which is also the key of its member of rank 0
     */
    <V> JavaPairRDD<Integer, V> merge(JavaPairRDD<Integer, V> members, Teams teams, Function2<V, V, V> merge);
}
