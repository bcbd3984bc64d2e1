package samovar.cluster;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;

/** The wait for executors. Spark starts before they do, and a run keeps to those that it began with. */
final class Registration {
    private static final Duration POLL = Duration.ofMillis(20);

    /** Where the settings do not say how many will come, all are taken to be there after this long without another. */
    private static final Duration LULL = Duration.ofSeconds(3);

    /** A queue may hold back the first executor for long; executors that cannot start never come. */
    private static final Duration FIRST_EXECUTOR = Duration.ofMinutes(10);

    private Registration() {}

    /** Returns all the executors asked for or, once Spark's own time for stragglers has passed, those that came. */
    static List<Executor> await(SparkContext spark) {
        SparkConf conf = spark.getConf();
        int expected = spark.isLocal() ? 1 : expected(conf);
        Duration patience = expected == Integer.MAX_VALUE
                ? LULL
                : Duration.ofMillis(conf.getTimeAsMs("spark.scheduler.maxRegisteredResourcesWaitingTime", "30s"));
        List<Executor> executors = Executor.alive(spark);
        long lastChange = System.nanoTime();
        while (executors.size() < expected
                && System.nanoTime() - lastChange < (executors.isEmpty() ? FIRST_EXECUTOR : patience).toNanos()) {
            pause();
            if (spark.isStopped()) {
                throw new ClusterFault("Spark stopped before its executors came; spark.log.level=INFO shows why");
            }
            List<Executor> now = Executor.alive(spark);
            if (now.size() > executors.size()) {
                lastChange = System.nanoTime();
            }
            executors = now;
        }
        if (executors.isEmpty()) {
            throw new ClusterFault("no executor came within " + FIRST_EXECUTOR.toMinutes() + " minutes");
        }
        return executors;
    }

    /** How many executors the settings ask for, or {@link Integer#MAX_VALUE} if they take all that they can get. */
    static int expected(SparkConf conf) {
        return LocalCluster.of(conf).map(local -> local.capacity().executors()).orElseGet(() -> {
            if (!conf.get("spark.master").startsWith("spark://")) {
                return conf.getInt("spark.executor.instances", Integer.MAX_VALUE);
            }
            return conf.contains("spark.cores.max") && conf.contains("spark.executor.cores")
                    ? Math.max(1, conf.getInt("spark.cores.max", 1) / conf.getInt("spark.executor.cores", 1))
                    : Integer.MAX_VALUE;
        });
    }

    private static void pause() {
        try {
            Thread.sleep(POLL.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the wait for executors was interrupted");
        }
    }
}
