package samovar.cluster;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.spark.ExecutorAllocationClient;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.resource.ResourceProfile;
import org.apache.spark.storage.BlockManagerId;
import org.apache.spark.util.Utils;

/** One of Spark's executors. In local mode it is the driver. */
record Executor(String host, String id) implements Serializable {
    /** The executor that runs the calling task. */
    static Executor here() {
        BlockManagerId manager = SparkEnv.get().blockManager().blockManagerId();
        return new Executor(manager.host(), manager.executorId());
    }

    /** The executors to which the scheduler gives tasks, in a fixed order. */
    static List<Executor> alive(SparkContext spark) {
        return spark.isLocal() ? List.of(here()) : registered(spark, false);
    }

    /** How many run, but get no task under {@code spark.excludeOnFailure}. */
    static int excluded(SparkContext spark) {
        return spark.isLocal() ? 0 : registered(spark, true).size();
    }

    /** The list of block managers would not do: Spark strikes a live executor from it after a failed fetch. */
    private static List<Executor> registered(SparkContext spark, boolean isExcluded) {

        List<Executor> executors = new ArrayList<>();
        spark.statusStore()
                .executorList(true)
                .foreach(known -> isActive(spark, known.id())
                        && known.resourceProfileId() == ResourceProfile.DEFAULT_RESOURCE_PROFILE_ID()
                        && known.isExcluded() == isExcluded
                        && executors.add(new Executor(
                                Utils.parseHostPort(known.hostPort())._1(), known.id())));
        executors.sort(Comparator.comparing(Executor::id));
        return executors;
    }

    /** False from the moment that Spark finds an executor gone, or begins to remove or decommission it. */
    static boolean isActive(SparkContext spark, String id) {
        return !(spark.schedulerBackend() instanceof ExecutorAllocationClient cluster) || cluster.isExecutorActive(id);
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
