package samovar.combine;

import java.io.Serializable;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.rdd.PartitionPruningRDD;
import scala.Function1;
import scala.Tuple2;

/**
 * A running result visits ranks 1, 2, … and ends at rank 0. The ranks are first shuffled into partitions of their own,
 * so that a step reads only its own matrices and the traffic stays linear in the ring's length.
 */
final class Ring implements MergePattern {
    /** Each member adds a stage, and Spark's scheduler recurses through a job's stages. */
    private static final int MAX_MEMBERS = 256;

    @Override
    public <V> JavaPairRDD<Integer, V> merge(JavaPairRDD<Integer, V> members, Teams teams, Function2<V, V, V> merge) {
        if (teams.size() > MAX_MEMBERS) {
            throw new IllegalArgumentException("the ring has " + teams.size() + " members. Accepted: at most "
                    + MAX_MEMBERS + "; a tree takes any number");
        }
        ByRank byRank = new ByRank(teams, Math.min(teams.count(), members.getNumPartitions()));
        JavaPairRDD<Integer, V> lined = members.partitionBy(byRank);
        JavaPairRDD<Integer, V> running = byRank.select(lined, 1);
        for (int step = 2; step <= teams.size(); step++) {
            running = running.union(byRank.select(lined, step % teams.size())).reduceByKey(merge, byRank.lanes);
        }
        return running;
    }

    /** Gives each rank {@code lanes} consecutive partitions, among which the teams are dealt. */
    private static final class ByRank extends Partitioner {
        private static final long serialVersionUID = 1;

        private final Teams teams;
        private final int lanes;

        ByRank(Teams teams, int lanes) {
            this.teams = teams;
            this.lanes = lanes;
        }

        @Override
        public int numPartitions() {
            return teams.size() * lanes;
        }

        @Override
        public int getPartition(Object key) {
            int member = (Integer) key;
            return member / teams.count() * lanes + member % teams.count() % lanes;
        }

        /** The members of one rank, keyed by team. */
        <V> JavaPairRDD<Integer, V> select(JavaPairRDD<Integer, V> lined, int rank) {
            Function1<Object, Object> wanted =
                    (Function1<Object, Object> & Serializable) partition -> (Integer) partition / lanes == rank;
            return lined.wrapRDD(PartitionPruningRDD.create(lined.rdd(), wanted))
                    .mapToPair(member -> new Tuple2<>(member._1() % teams.count(), member._2()));
        }
    }
}
