package samovar.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;
import samovar.chunk.Decomposition;
import samovar.cluster.Allocation;
import samovar.cluster.Capacity;
import samovar.cluster.Cluster;
import samovar.device.select.DeviceChoice;
import samovar.grid.Index;
import samovar.grid.Layout;
import samovar.grid.Shape;
import samovar.input.Case;
import samovar.output.SweepFolder;
import samovar.physics.BadInputException;
import samovar.physics.Problem;
import samovar.run.Failure;
import samovar.run.RunPlan;

/**
 * Runs small cases at once, each as a job of one task. Spark runs a lost executor's tasks again, and a case that keeps
 * killing its executor fails only its own job.
 */
final class SmallCaseScheduler {
    /** Above this, the rounds of a whole cluster begin to pay. */
    private static final long MOST_CELLS = 1 << 22;

    /** Each job that is under way holds a thread of the driver. */
    private static final int MOST_JOBS = 1024;

    private final JavaSparkContext spark;
    private final SweepFolder folder;
    private final String tag = "samovar-sweep-" + UUID.randomUUID();
    private final boolean mayUseCard;
    private final int slots;
    private final long bytesForEach;

    /** Waits for the executors. One job, or two. */
    SmallCaseScheduler(JavaSparkContext spark, SweepFolder folder, DeviceChoice device) {
        this.spark = spark;
        this.folder = folder;
        Cluster cluster = Cluster.survey(spark, device);
        Capacity capacity = cluster.capacity();
        mayUseCard = !cluster.deviceKind().equals(DeviceChoice.CPU.label());
        int slotsEach = cluster.slotsEach();
        slots = slotsEach * capacity.executors();
        bytesForEach = capacity.heapBytes() / 2 / slotsEach;
    }

    /** Whether a case asks for no split, and half an executor's heap holds one like it in every slot. */
    boolean takes(Case input) {
        Problem problem = input.problem();
        Shape shape = problem.grid().shape();
        if (shape.cells().product() > MOST_CELLS
                || input.run().chunks().filter(counts -> counts.product() > 1).isPresent()) {
            return false;
        }
        Decomposition whole = RunPlan.solver(input).decompose(new Layout(shape, Index.ONE), problem.fields());
        return Cluster.bytesNeeded(DeviceChoice.CPU.open(), whole, problem.hostBytesPerCell(), 1) <= bytesForEach;
    }

    /** Runs the cases, which are keyed by their names. Each result is passed on as it comes, on this thread. */
    void run(Map<String, Case> cases, BiConsumer<String, CaseResult> ended) {
        Broadcast<SerializableConfiguration> hadoop =
                spark.broadcast(new SerializableConfiguration(spark.hadoopConfiguration()));
        // With a job waiting for each slot, none is idle while the driver hears of the last. Dynamic allocation asks
        // for executors by the jobs that wait, and so is shown them all.
        int underWay = Allocation.of(spark).isPresent() ? MOST_JOBS : Math.min(MOST_JOBS, 2 * slots);
        ExecutorService threads = Executors.newFixedThreadPool(underWay);
        CompletionService<Map.Entry<String, CaseResult>> jobs = new ExecutorCompletionService<>(threads);
        try {
            List<Future<?>> submitted = new ArrayList<>();
            cases.forEach((name, input) -> {
                SmallCaseTask task =
                        new SmallCaseTask(input, folder.ofCase(name), folder.marker(), hadoop, bytesForEach);
                submitted.add(jobs.submit(() -> Map.entry(name, submit(name, task))));
            });
            for (int left = submitted.size(); left > 0; left--) {
                Map.Entry<String, CaseResult> next = jobs.take().get();
                ended.accept(next.getKey(), next.getValue());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the sweep was interrupted");
        } catch (ExecutionException e) {
            throw ExceptionUtils.<RuntimeException>rethrow(Objects.requireNonNull(e.getCause()));
        } finally {
            stop(threads);
        }
    }

    private CaseResult submit(String name, SmallCaseTask task) {
        spark.addJobTag(tag);
        spark.setJobDescription(task.input().name() + ": " + name);
        spark.setCallSite("sweep");
        boolean onCard = mayUseCard;
        String json;
        try {
            // The closure travels by Java's serializer; data and results go by the caller's, which may refuse a record.
            json = spark.parallelize(List.of(0), 1)
                    .map(only -> task.run(onCard))
                    .collect()
                    .get(0);
        } catch (Exception e) { // Scala throws checked exceptions without declaring them.
            return CaseResult.failed(Failure.of(e).message());
        }
        if (json == null) {
            throw new BadInputException(
                    "the executors cannot see " + folder.location() + "; name a folder on shared storage with --out");
        }
        return new CaseResult(json);
    }

    /** Returns once no thread can submit another job. */
    private void stop(ExecutorService threads) {
        boolean interrupted = Thread.interrupted();
        threads.shutdownNow();
        try {
            threads.awaitTermination(1, TimeUnit.MINUTES);
        } catch (InterruptedException again) {
            interrupted = true;
        }
        if (!spark.sc().isStopped()) {
            spark.cancelJobsWithTag(tag);
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
