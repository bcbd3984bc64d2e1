package samovar.cluster;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.slf4j.LoggerFactory;

/** The wait for executors. Spark starts before they do, and replaces those that are lost in its own time. */
final class ExecutorRegistration {
    private static final Duration POLL = Duration.ofMillis(20);

    /** Where the settings do not say how many will come, all are taken to be there after this long without another. */
    private static final Duration LULL = Duration.ofSeconds(3);

    /** A queue may hold back the first executor for long; executors that cannot start never come. */
    private static final Duration FIRST_EXECUTOR = Duration.ofMinutes(10);

    private ExecutorRegistration() {}

    /** Returns all the executors that the settings ask for, or those that came in time. */
    static List<Executor> await(SparkContext spark) {
        requireRunning(spark);
        int requested = spark.isLocal() ? 1 : expected(spark.getConf());
        return requested == Integer.MAX_VALUE
                ? await(spark, requested, 1, LULL, alive -> {})
                : await(spark, Math.max(1, requested - Executor.excluded(spark)), alive -> {});
    }

    /** Returns so many executors or, once Spark's own time for stragglers has passed, those that came.
     *
     * @param meanwhile is shown the executors so far, many times a second
     */
    static List<Executor> await(SparkContext spark, int expected, Consumer<List<Executor>> meanwhile) {
        Duration patience =
                Duration.ofMillis(spark.conf().getTimeAsMs("spark.scheduler.maxRegisteredResourcesWaitingTime", "30s"));
        List<Executor> executors = await(spark, expected, 1, patience, meanwhile);
        if (executors.size() < expected) {
            LoggerFactory.getLogger(ExecutorRegistration.class)
                    .warn(
                            "going on with {} of {} executors, as no more came in {} s",
                            executors.size(),
                            expected,
                            patience.toSeconds());
        }
        return executors;
    }

    /** Returns the executors as soon as there are so many. */
    static List<Executor> atLeast(SparkContext spark, int count, Consumer<List<Executor>> meanwhile) {
        return await(spark, count, count, Duration.ZERO, meanwhile);
    }

    private static List<Executor> await(
            SparkContext spark, int expected, int least, Duration patience, Consumer<List<Executor>> meanwhile) {
        requireRunning(spark);
        List<Executor> executors = Executor.alive(spark);
        int mostSeen = executors.size();

        long lastChange = System.nanoTime();
        while (executors.size() < expected
                && System.nanoTime() - lastChange < (executors.size() < least ? FIRST_EXECUTOR : patience).toNanos()) {
            meanwhile.accept(executors);
            pause();
            requireRunning(spark);
            executors = Executor.alive(spark);
            if (executors.size() > mostSeen) {
                mostSeen = executors.size();
                lastChange = System.nanoTime();
            }
        }
        if (executors.size() < least) {
            throw ClusterFault.beyondRepair(
                    "the run needs " + least + " or more executors, and there were " + executors.size() + " after "
                            + FIRST_EXECUTOR.toMinutes() + " minutes",
                    null);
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

    private static void requireRunning(SparkContext spark) {
        if (spark.isStopped()) {
            throw ClusterFault.beyondRepair(
                    "Spark has stopped. Its log says why, and spark.log.level=INFO shows more", null);
        }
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
