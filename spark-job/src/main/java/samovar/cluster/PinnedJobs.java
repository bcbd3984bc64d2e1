package samovar.cluster;

import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskFailedReason;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorExcluded;
import org.apache.spark.scheduler.SparkListenerExecutorMetricsUpdate;
import org.apache.spark.scheduler.SparkListenerExecutorRemoved;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerNodeExcluded;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.jspecify.annotations.Nullable;
import samovar.reduce.Gathered;
import samovar.reduce.Summary;

/**
 * Runs jobs that need certain executors. When one of those is lost or excluded, Spark would wait for it and then try
 * elsewhere; this cancels the job at once.
 */
final class PinnedJobs implements AutoCloseable {
    /** Up to this many partitions, the driver merges their summaries itself: a level of the tree is another stage. */
    private static final int MOST_MERGED_ON_DRIVER = 64;

    /** For so few, {@code treeReduce} builds no tree at any depth, and only spends longer on setting the job up. */
    private static final int MOST_COLLECTED = 4;

    /** How Spark words the failure of a job that someone cancelled. It has no exception of its own for that. */
    private static final Predicate<String> CANCELLED =
            Pattern.compile("Job \\d+ cancelled").asPredicate();

    private static final String TAG = "samovar-pinned-";

    /** Work for the executor of one partition. */
    @FunctionalInterface
    interface PartitionTask<T extends Serializable> extends Serializable {
        T run(int partition);
    }

    private record Reply<T extends Serializable>(int partition, T value) implements Serializable {}

    private final SparkContext spark;
    private final List<Executor> pins;
    private final String tag = TAG + UUID.randomUUID();
    private final Watch watch = new Watch();

    /** Why no further job may run. */
    private volatile @Nullable String fault;

    /** Takes the executor of each partition. */
    PinnedJobs(SparkContext spark, List<Executor> pins) {
        this.spark = spark;
        this.pins = List.copyOf(pins);
        Pinning.hold(spark);
        spark.addSparkListener(watch);
        Set<Executor> alive = Set.copyOf(Executor.alive(spark));
        pins.stream().filter(pin -> !alive.contains(pin)).findFirst().ifPresent(pin -> fault = pin + " was lost");
    }

    /** Runs a task on each of these executors, and returns the answers in their order. One job. */
    static <T extends Serializable> List<T> ask(
            SparkContext spark, List<Executor> pins, String name, PartitionTask<T> task) {
        try (PinnedJobs jobs = new PinnedJobs(spark, pins)) {
            Gathered<Reply<T>> replies = jobs.run(
                    name,
                    () -> jobs.rdd(List.of(), input -> {
                        int partition = input.partition();
                        return List.of(TaskResult.of(() -> Gathered.of(new Reply<>(partition, task.run(partition)))));
                    }));
            return replies.items().stream()
                    .sorted(Comparator.comparingInt(Reply::partition))
                    .map(Reply::value)
                    .toList();
        }
    }

    /** Whether any of this class started a job. */
    static boolean started(SparkListenerJobStart job) {
        return hasTag(job, TAG);
    }

    private static boolean hasTag(SparkListenerJobStart job, String tag) {
        return job.properties() != null
                && job.properties().getProperty("spark.job.tags", "").contains(tag);
    }

    /** An RDD on these executors. */
    <T> RDD<T> rdd(List<RDD<?>> parents, PinnedRdd.Body<T> body) {
        return new PinnedRdd<>(spark, pins, parents, body);
    }

    /**
     * Builds an RDD and merges its outcomes, in one job with one {@code treeReduce} unless they are few.
     * Throws what a task threw, or a {@link ClusterFault}.
     *
     * @param name what Spark's UI calls the job; Spark would otherwise walk the stack for each RDD
     */
    <S extends Summary<S>> S run(String name, Supplier<RDD<TaskResult<S>>> outcomes) {
        if (fault != null) {
            throw new ClusterFault(fault);
        }
        Properties callers = (Properties) spark.getLocalProperties().clone();
        spark.addJobTag(tag);
        // A survivor's task would go on trying to fetch from a lost executor for 15 s, and keep its slot.
        spark.setInterruptOnCancel(true);
        spark.setLocalProperty("callSite.short", name);
        spark.setLocalProperty("callSite.long", name);
        try {
            return reduce(outcomes.get()).get();
        } catch (ClusterFault e) {
            fault = e.getMessage();
            throw e;
        } finally {
            spark.setLocalProperties(callers);
        }
    }

    @Override
    public void close() {
        // On a thread that nobody interrupts: Spark would be left with a half-stopped queue, and hang the next run.
        CompletableFuture.runAsync(() -> spark.removeSparkListener(watch), work -> new Thread(work).start())
                .join();
        Pinning.release(spark);
    }

    private <S extends Summary<S>> TaskResult<S> reduce(RDD<TaskResult<S>> outcomes) {

        try {
            return pins.size() <= MOST_COLLECTED
                    ? PinnedRdd.collect(outcomes).stream()
                            .reduce(TaskResult::merge)
                            .orElseThrow()
                    : reduceInATree(outcomes);
        } catch (Exception e) { // Scala throws checked exceptions without declaring them.
            if (e instanceof InterruptedException) {
                spark.cancelJobsWithTag(tag);
                Thread.currentThread().interrupt();
                throw new CancellationException("the run was interrupted");
            }
            String firstLine =
                    String.valueOf(e.getMessage()).lines().findFirst().orElse("");
            if (fault == null && !spark.isStopped() && CANCELLED.test(firstLine)) {
                throw new CancellationException("the run's job was cancelled");
            }
            throw new ClusterFault(Objects.requireNonNullElse(fault, SparkFailures.describe(e)), e);
        }
    }

    private <S extends Summary<S>> TaskResult<S> reduceInATree(RDD<TaskResult<S>> outcomes) {
        int depth = pins.size() <= MOST_MERGED_ON_DRIVER ? 1 : 2;
        TaskResult<S> merged = JavaRDD.fromRDD(outcomes, PinnedRdd.anyTag()).treeReduce(TaskResult::merge, depth);
        SparkListenerJobStart job = watch.latest;
        if (depth > 1 && job != null) {
            // A level of the tree is a shuffle, of which only the job's event tells.
            job.stageInfos()
                    .foreach(stage -> stage.shuffleDepId().map(shuffle -> {
                        HaloShuffle.discard(spark, (Integer) shuffle);
                        return shuffle;
                    }));
        }
        return merged;
    }

    private final class Watch extends SparkListener {
        private static final String EXCLUDED = "gets no more tasks, under spark.excludeOnFailure";

        /** The start of our latest job. */
        private volatile @Nullable SparkListenerJobStart latest;

        @Override
        public void onExecutorRemoved(SparkListenerExecutorRemoved event) {
            lose(pin -> pin.id().equals(event.executorId()), "was lost: " + event.reason());
        }

        /** No event tells of a decommissioning, which may last as long as it takes to move other work's blocks. */
        @Override
        public void onExecutorMetricsUpdate(SparkListenerExecutorMetricsUpdate heartbeat) {
            if (fault == null) {
                lose(
                        pin -> pin.id().equals(heartbeat.execId()) && !Executor.isActive(spark, pin.id()),
                        "is being decommissioned");
            }
        }

        @Override
        public void onExecutorExcluded(SparkListenerExecutorExcluded event) {
            lose(pin -> pin.id().equals(event.executorId()), EXCLUDED);
        }

        @Override
        public void onNodeExcluded(SparkListenerNodeExcluded event) {
            lose(pin -> pin.host().equals(event.hostId()), EXCLUDED);
        }

        /** Spark may bar a failed task from its executor, with no event for that. The retry would wait there in vain. */
        @Override
        public void onTaskEnd(SparkListenerTaskEnd event) {
            SparkListenerJobStart job = latest;
            if (event.reason() instanceof TaskFailedReason failure
                    && failure.countTowardsTaskFailures()
                    && job != null
                    && job.stageIds().contains(event.stageId())
                    && Pinning.barsFailedTasks(spark.conf())
                    && fault == null) {
                String why = failure.toErrorString().lines().findFirst().orElse("");
                lose(
                        pin -> pin.id().equals(event.taskInfo().executorId()),
                        "failed a task, which spark.excludeOnFailure keeps from running there again: " + why);
            }
        }

        /** A job may be submitted just as a loss is noticed. */
        @Override
        public void onJobStart(SparkListenerJobStart event) {
            if (hasTag(event, tag)) {
                latest = event;
            }
            cancelAfterFault();
        }

        private void lose(Predicate<Executor> which, String how) {
            pins.stream().filter(which).findFirst().ifPresent(pin -> fault = pin + " " + how);
            cancelAfterFault();
        }

        private void cancelAfterFault() {
            if (fault != null) {
                spark.cancelJobsWithTag(tag);
            }
        }
    }
}
