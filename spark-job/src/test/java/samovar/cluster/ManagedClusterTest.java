package samovar.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import org.apache.spark.ExecutorAllocationClient;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.ExecutorDecommissionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import samovar.reduce.Gathered;
import samovar.run.Observer;
import samovar.run.RunClock;
import samovar.run.RunState;
import samovar.run.TestRun;
import samovar.run.Trigger;
import scala.Option;

/** A Spark with the settings that managed clusters have by default, and a short patience with idle executors. */
@Timeout(300)
class ManagedClusterTest {
    private static final Duration IDLE = Duration.ofSeconds(3);

    @TempDir
    Path folder;

    private final List<String> notes = new ArrayList<>();

    @Test
    void aRunAsksForItsExecutorsKeepsThemTakesInAReplacementAndGivesThemBack() throws IOException {
        TestRun trial = TestRun.of("pipe.in output.formats=[zarr] tl_eps=0.1 end_step=150", folder.resolve("out"));
        Path logs = Files.createDirectory(folder.resolve("events"));
        try (JavaSparkContext spark = start(logs)) {
            assertThatThrownBy(() -> trial.with("run.chunks=[2,1]").runOn(spark, new Events(spark)))
                    .isInstanceOf(CancellationException.class);

            assertThat(trial.result().path("rollbacks").asInt()).isOne();
            assertThat(String.join("\n", notes)).containsSubsequence("Rolling back", "Spreading over");
            assertThat(spark.parallelize(List.of(1), 1).count()).isOne();
            awaitExecutors(spark, 0);
        }

        assertThat(trial.runHere(Observer.NONE).path("resumed-from").asInt()).isPositive();
        TestRun calm = trial.in(folder.resolve("calm"));
        calm.runHere(Observer.NONE);
        assertThat(trial.bits()).isEqualTo(calm.bits());
        List<String> events = Files.readAllLines(logs.toFile().listFiles()[0].toPath());
        for (String once : List.of("JobStart", "TaskStart", "TaskEnd", "StageCompleted", "JobEnd", "ApplicationEnd")) {
            assertThat(events)
                    .as("the caller's own job is logged, and no round")
                    .filteredOn(event -> event.startsWith("{\"Event\":\"SparkListener" + once))
                    .hasSize(1);
        }
    }

    private static JavaSparkContext start(Path logs) {
        SharedSpark.stop();
        Map<String, String> settings = Map.of(
                "spark.dynamicAllocation.enabled", "true",
                "spark.dynamicAllocation.executorIdleTimeout", IDLE.toSeconds() + "s",
                "spark.speculation", "true",
                "spark.decommission.enabled", "true",
                "spark.eventLog.enabled", "true",
                "spark.eventLog.dir", logs.toString(),
                "spark.eventLog.compress", "false",
                "spark.eventLog.rolling.enabled", "false",
                "spark.executor.extraJavaOptions", SharedSpark.QUICK_START);
        return new SparkStarter("local-cluster[3,1,1024]", settings).start("a managed cluster");
    }

    private static void awaitExecutors(JavaSparkContext spark, int count) {
        while (Executor.alive(spark.sc()).size() != count
                && !Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(10_000_000);
        }
    }

    /** After step 1 the executors idle for too long. Then one is decommissioned, and the run is to replace it. */
    private final class Events implements Observer {
        private final JavaSparkContext spark;
        private int furthest;

        Events(JavaSparkContext spark) {
            this.spark = spark;
        }

        @Override
        public void note(String line) {
            notes.add(line);
        }

        @Override
        public Trigger nextTrigger(RunClock now) {
            return Trigger.everySteps(1, now);
        }

        @Override
        public void paused(RunState state) {
            if (state.now().steps() <= furthest) {
                return;
            }
            furthest = state.now().steps();
            if (furthest == 1) {
                List<Executor> both = Executor.alive(spark.sc());
                LockSupport.parkNanos(IDLE.plusSeconds(1).toNanos());
                assertThat(Executor.alive(spark.sc())).hasSize(2).isEqualTo(both);
                ((ExecutorAllocationClient) spark.sc().schedulerBackend())
                        .decommissionExecutor(
                                both.get(0).id(), new ExecutorDecommissionInfo("spot", Option.empty()), true, false);
            } else if (notes.stream().noneMatch(note -> note.startsWith("Spreading"))) {
                LockSupport.parkNanos(IDLE.toNanos() / 6);
            } else {
                assertThat(state.chunks()
                                .apply(chunk ->
                                        Gathered.of(ProcessHandle.current().pid()))
                                .items())
                        .hasSize(2)
                        .doesNotHaveDuplicates();
                throw new CancellationException("the rest is quicker without Spark");
            }
        }
    }
}
