package samovar.cluster;

import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import org.jspecify.annotations.Nullable;

/** The settings of Spark that bear on keeping each task with its chunks. */
final class Pinning {
    /** Spark reads it afresh for each stage. It concerns only tasks that ask for one executor. */
    private static final String WAIT = "spark.locality.wait.process";

    /** A task is useless away from its chunks, so it waits this long for a slot beside them. */
    private static final String LONG_WAIT = "10min";

    private static int holders;
    private static @Nullable String callersWait;

    private Pinning() {}

    /**
     * Ends a speculative copy of a task, which Spark starts on another host. If it returned, even with a fault, it
     * would win over the original. A task that is killed counts against neither its stage nor its executor.
     */
    static void declineCopy(TaskContext task, String pinnedExecutorId) {
        SparkEnv here = SparkEnv.get();
        if (task.attemptNumber() > 0
                && !here.executorId().equals(pinnedExecutorId)
                && here.conf().getBoolean("spark.speculation", false)) {
            throw new TaskKilledException("its chunks are on executor " + pinnedExecutorId);
        }
    }

    /** Whether Spark keeps the retry of a task away from the executor on which it failed. */
    static boolean barsFailedTasks(SparkConf conf) {
        return conf.getBoolean(
                "spark.excludeOnFailure.taskAndStage.enabled",
                conf.getBoolean("spark.excludeOnFailure.enabled", conf.getBoolean("spark.blacklist.enabled", false)));
    }

    /** Makes tasks wait for their executors, until each call has had its {@link #release}. A JVM has one Spark. */
    static synchronized void hold(SparkContext spark) {
        if (holders++ == 0) {
            callersWait = spark.conf().get(WAIT, null);
            spark.conf().set(WAIT, LONG_WAIT);
        }
    }

    static synchronized void release(SparkContext spark) {
        if (--holders > 0) {
            return;
        }
        if (callersWait == null) {
            spark.conf().remove(WAIT);
        } else {
            spark.conf().set(WAIT, callersWait);
        }
    }
}
