package samovar.cluster;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.storage.BlockManagerId;

/** One of Spark's executors. In local mode it is the driver. */
record Executor(String host, String id) implements Serializable {
    /** The executor that runs the calling task. */
    static Executor here() {
        return of(SparkEnv.get().blockManager().blockManagerId());
    }

    /** The executors that have registered and are still alive, in a fixed order. */
    static List<Executor> alive(SparkContext spark) {
        List<Executor> executors = new ArrayList<>();
        spark.env()
                .blockManager()
                .master()
                .getMemoryStatus()
                .keysIterator()
                .foreach(manager -> (spark.isLocal() || !manager.isDriver()) && executors.add(of(manager)));
        executors.sort(Comparator.comparing(Executor::id));
        return executors;
    }

    private static Executor of(BlockManagerId manager) {
        return new Executor(manager.host(), manager.executorId());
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
