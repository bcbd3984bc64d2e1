package samovar.combine;

import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.function.Function2;
import scala.Tuple2;

/** Each shuffle merges {@code fanIn} neighbouring ranks into one: rank r becomes r / fanIn. */
record Tree(int fanIn) implements MergePattern {
    @Override
    public <V> JavaPairRDD<Integer, V> merge(JavaPairRDD<Integer, V> members, Teams teams, Function2<V, V, V> merge) {
        int count = teams.count();
        int branches = fanIn;
        JavaPairRDD<Integer, V> level = members;
        int width = teams.size();
        while (width > 1) {
            width = (width - 1) / branches + 1;
            level = level.mapToPair(
                            node -> new Tuple2<>(node._1() / count / branches * count + node._1() % count, node._2()))
                    .reduceByKey(merge, Math.min(width * count, members.getNumPartitions()));
        }
        return level;
    }
}
