package samovar.cluster;

import java.time.Duration;
import java.util.List;
import org.apache.spark.ExecutorAllocationManager;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.resource.ResourceProfile;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import samovar.reduce.Done;
import scala.collection.immutable.Map$;

/**
 * A run's claim on executors. Dynamic allocation sizes an application by its waiting tasks, and takes back an executor
 * that has had none for a minute. A run's tasks never wait, and its chunks are unknown to Spark. So this asks for
 * executors itself, and keeps them by caching an empty block on each. Where executors are fixed, it does nothing.
 */
public final class ExecutorLease implements AutoCloseable {
    private static final Duration BETWEEN_REQUESTS = Duration.ofSeconds(1);

    private final JavaSparkContext context;
    private final SparkContext spark;
    private List<Executor> kept = List.of();
    private @Nullable RDD<?> blocks;
    private long lastRequest = System.nanoTime() - BETWEEN_REQUESTS.toNanos();

    /** Claims nothing yet. */
    public ExecutorLease(JavaSparkContext context) {
        this.context = context;
        this.spark = context.sc();
    }

    JavaSparkContext context() {
        return context;
    }

    /** Keeps the first {@code wanted} of these and no others, and asks for any that are missing. One job, or none. */
    void renew(List<Executor> alive, int wanted) {
        askIfShort(alive, wanted);
        List<Executor> executors = alive.stream().limit(wanted).toList();
        if (isDynamic() && !executors.isEmpty() && !executors.equals(kept)) {
            keep(executors);
        }
    }

    /** Spark replaces the request whenever its own wish changes, so it is repeated while executors are missing. */
    private void askIfShort(List<Executor> alive, int wanted) {
        if (isDynamic() && alive.size() < wanted && System.nanoTime() - lastRequest >= BETWEEN_REQUESTS.toNanos()) {
            request(wanted);
            lastRequest = System.nanoTime();
        }
    }

    /** Leaves the executors to Spark, which gives them back once they idle. A failure is only a warning. */
    @Override
    public void close() {
        if (!isDynamic() || spark.isStopped()) {
            return;
        }
        boolean interrupted = Thread.interrupted();
        try {
            drop(blocks);
            request(0);
        } catch (Exception e) { // Scala throws checked exceptions without declaring them.
            LoggerFactory.getLogger(ExecutorLease.class)
                    .warn("executors may not have been given back: {}", e.toString());
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private boolean isDynamic() {
        return spark.executorAllocationManager().isDefined();
    }

    private void keep(List<Executor> executors) {
        RDD<?> earlier = blocks;
        kept = List.of();
        try (PinnedJobs jobs = new PinnedJobs(spark, executors)) {
            RDD<TaskResult<Done>> marks = jobs.rdd(List.of(), input -> List.of(TaskResult.of(() -> Done.DONE)));
            blocks = marks.setName("Samovar's executors").persist(StorageLevel.MEMORY_AND_DISK());
            jobs.run("keep executors", () -> marks);
            kept = executors;
        } catch (ClusterFault lost) {
            // One has just gone. The caller finds that out in its turn, and renews with the rest.
        } finally {
            drop(earlier);
        }
    }

    /** The total is the application's, so it must not fall below what Spark wants for other work. */
    private void request(int executors) {
        ExecutorAllocationManager manager = spark.executorAllocationManager().get();
        synchronized (manager) {
            int forOtherWork = (Integer) manager.numExecutorsTargetPerResourceProfileId()
                    .apply(ResourceProfile.DEFAULT_RESOURCE_PROFILE_ID());
            spark.requestTotalExecutors(Math.max(executors, forOtherWork), 0, Map$.MODULE$.empty());
        }
    }

    private static void drop(@Nullable RDD<?> cached) {
        if (cached != null) {
            cached.unpersist(false);
        }
    }
}
