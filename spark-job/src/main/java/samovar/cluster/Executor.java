package samovar.cluster;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.storage.BlockManagerId;
import org.apache.spark.util.Utils;

/** One of Spark's executors. In local mode it is the driver. */
record Executor(String host, String id) implements Serializable {
    /** The executor that runs the calling task. */
    static Executor here() {
        BlockManagerId manager = SparkEnv.get().blockManager().blockManagerId();
        return new Executor(manager.host(), manager.executorId());
    }

    /**
     * The executors that the scheduler can reach, in a fixed order. The list of block managers would not do: Spark
     * strikes a live executor from it after a failed fetch.
     */
    static List<Executor> alive(SparkContext spark) {
        if (spark.isLocal()) {
            return List.of(here());
        }
        var registered = spark.getExecutorIds();
        List<Executor> executors = new ArrayList<>();
        spark.statusStore()
                .executorList(true)
                .foreach(known -> registered.contains(known.id())
                        && executors.add(new Executor(
                                Utils.parseHostPort(known.hostPort())._1(), known.id())));
        executors.sort(Comparator.comparing(Executor::id));
        return executors;
    }

    /** As Spark's scheduler spells a preference for it. */
    String location() {
        return "executor_" + host + "_" + id;
    }

    @Override
    public String toString() {
        return "executor " + id + " on " + host;
    }
}
