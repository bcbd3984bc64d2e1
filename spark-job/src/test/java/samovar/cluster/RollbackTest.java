package samovar.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerExecutorExcluded;
import org.apache.spark.scheduler.SparkListenerExecutorUnexcluded;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import samovar.chunk.Chunks;
import samovar.device.DataLostException;
import samovar.device.Field;
import samovar.device.select.DeviceChoice;
import samovar.reduce.Done;
import samovar.reduce.Gathered;
import samovar.run.Observer;
import samovar.run.RunState;
import samovar.run.TestRun;

/** Whole runs on real executors, with each kind of fault, against the undisturbed run without Spark. */
@Timeout(300)
class RollbackTest {
    private static final String RUN = "pipe.in output.formats=[zarr] tl_eps=1e-4 run.chunks=[2,2] run.snapshot-steps=1";

    @TempDir
    Path folder;

    private final List<String> notes = new ArrayList<>();

    @AfterAll
    static void stopTheDamagedCluster() {
        SharedSpark.stop();
    }

    @AfterEach
    void nothingLeaks() throws InterruptedException {
        ClusterContract.requireNoLeak(spark());
    }

    @ParameterizedTest
    @EnumSource(names = {"CPU", "OPENCL"})
    void eachFaultCostsARollbackAndNoBit(DeviceChoice device) throws IOException {
        assumeTrue(TestRun.isPresent(device), "no OpenCL device");
        Map<String, Consumer<Chunks>> faults = new LinkedHashMap<>();
        // Spark may retry a task on either executor, and the fault is worded accordingly.
        faults.put("a task ", chunks -> {
            // One that fails before the update is merely retried.
            chunks.apply(new ClusterContract.FailsToArriveOnce());
            chunks.apply(chunk -> {
                chunk.assign(Field.U, Field.U.times(2));
                return ClusterContract.failOnceAfterwards();
            });
        });
        faults.put("repeated or lost", TwoExecutorsTest::loseMessages);
        faults.put(
                "does not hold it",
                chunks -> PinnedJobs.ask(
                        spark().sc(), Executor.alive(spark().sc()).subList(0, 1), "drop", slot -> {
                            ChunkRegistry.release(address -> true);
                            return Done.DONE;
                        }));
        faults.put(
                "executor that does not hold",
                chunks -> TwoExecutorsTest.misplace(spark(), folder, () -> chunks.apply(chunk -> Done.DONE)));
        faults.put(
                "lost data",
                chunks -> chunks.apply(chunk -> {
                    chunk.assign(Field.U, Field.U.times(0));
                    throw new DataLostException("the card has lost data");
                }));
        // Each costs a new JVM, so a device gets one: a death between jobs, or one within a task.
        if (device == DeviceChoice.OPENCL) {
            faults.put("was lost", chunks -> {
                long pid = chunks.apply(
                                chunk -> Gathered.of(ProcessHandle.current().pid()))
                        .items()
                        .get(0);
                ProcessHandle.of(pid).orElseThrow().destroyForcibly();
            });
        } else {
            faults.put(
                    "executor",
                    chunks -> chunks.apply(chunk -> {
                        Runtime.getRuntime().halt(1);
                        return Done.DONE;
                    }));
        }
        TestRun trial = TestRun.of(RUN, folder.resolve("out")).with("run.device=" + device.label());
        ExecutorRegistration.atLeast(spark().sc(), 2, alive -> {});

        JsonNode result = trial.runOn(spark(), new Saboteur(new ArrayList<>(faults.values())));

        List<String> causes = List.copyOf(faults.keySet());
        List<String> rollbacks =
                notes.stream().filter(note -> note.startsWith("Rolling back")).toList();
        assertThat(result.path("rollbacks").asInt()).isEqualTo(rollbacks.size()).isGreaterThanOrEqualTo(causes.size());
        assertThat(String.join("\n", rollbacks)).containsSubsequence(causes);
        assertThat(result.has("resumed-from")).isFalse();
        TestRun calm = trial.in(folder.resolve("calm")).with("run.chunks=[1,1]");
        calm.runHere(Observer.NONE);
        assertThat(trial.bits()).isEqualTo(calm.bits());
        assertThat(spark().sc().conf().contains("spark.locality.wait.process")).isFalse();
    }

    @Test
    void aTasksOwnErrorIsReportedOnceAsItself() throws IOException {
        TestRun trial = TestRun.of(RUN, folder.resolve("out"));
        Saboteur saboteur = new Saboteur(new ArrayList<>(List.of(chunks -> chunks.apply(chunk -> {
            throw new ArithmeticException("ours");
        }))));
        assertThatThrownBy(() -> trial.runOn(spark(), saboteur)).isExactlyInstanceOf(ArithmeticException.class);
        assertThat(trial.result().path("error").asText()).isEqualTo("ours");
        assertThat(notes).isEmpty();
    }

    @Test
    void aJobThatTheCallerCancelsIsNoFault() {
        TestRun trial = TestRun.of(RUN, folder.resolve("out"));
        File started = folder.resolve("started").toFile();
        Saboteur saboteur = new Saboteur(new ArrayList<>(List.of(chunks -> {
            CompletableFuture.runAsync(() -> {
                while (!started.exists()) {
                    LockSupport.parkNanos(5_000_000);
                }
                spark().cancelAllJobs();
            });
            chunks.apply(chunk -> {
                started.mkdir();
                while (!TaskContext.get().isInterrupted()) {
                    LockSupport.parkNanos(5_000_000);
                }
                return Done.DONE;
            });
        })));
        assertThatThrownBy(() -> trial.runOn(spark(), saboteur)).isInstanceOf(CancellationException.class);
        assertThat(notes).isEmpty();
    }

    @Test
    void anExcludedExecutorIsLeftOut() {
        TestRun trial = TestRun.of("pipe.in end_step=2 run.snapshot-steps=1", folder.resolve("out"));
        String id = ExecutorRegistration.atLeast(spark().sc(), 2, alive -> {})
                .get(0)
                .id();
        Saboteur saboteur = new Saboteur(new ArrayList<>(List.of(chunks -> {
            announce(new SparkListenerExecutorExcluded(0, id, 2));
            assertThat(ExecutorRegistration.await(spark().sc())).hasSize(1);
        })));
        try {
            assertThat(trial.runOn(spark(), saboteur).path("chunks")).hasToString("[1,1]");
            assertThat(notes.get(0)).contains("executor " + id, "spark.excludeOnFailure");
        } finally {
            announce(new SparkListenerExecutorUnexcluded(0, id));
            // It was given no task, so it could not be told to free its chunk.
            PinnedJobs.ask(spark().sc(), Executor.alive(spark().sc()), "free", slot -> {
                ChunkRegistry.release(address -> true);
                return Done.DONE;
            });
        }
    }

    @Test
    void aTaskThatIsBarredFromItsExecutorCostsARollbackAndNoWait() {
        TestRun trial = TestRun.of("pipe.in end_step=2 run.snapshot-steps=1", folder.resolve("out"));
        String key = "spark.excludeOnFailure.enabled";
        ExecutorRegistration.atLeast(spark().sc(), 2, alive -> {});
        Saboteur saboteur =
                new Saboteur(new ArrayList<>(List.of(chunks -> chunks.apply(new ClusterContract.FailsToArriveOnce()))));
        spark().sc().conf().set(key, "true");
        try {
            assertThat(trial.runOn(spark(), saboteur).path("rollbacks").asInt()).isOne();
            assertThat(notes.get(0)).contains("failed a task", "spark.excludeOnFailure");
        } finally {
            spark().sc().conf().remove(key);
        }
    }

    private static void announce(SparkListenerEvent event) {
        spark().sc().listenerBus().post(event);
        assertThatCode(() -> spark().sc().listenerBus().waitUntilEmpty()).doesNotThrowAnyException();
    }

    private static JavaSparkContext spark() {
        return SharedSpark.twoExecutors();
    }

    /** Brings about the next fault after each new step. The first comes before any snapshot. */
    private final class Saboteur implements Observer {
        private final List<Consumer<Chunks>> faults;
        private int furthest;

        Saboteur(List<Consumer<Chunks>> faults) {
            this.faults = faults;
        }

        @Override
        public void note(String line) {
            notes.add(line);
        }

        @Override
        public void paused(RunState state) {
            if (state.now().steps() > furthest && !faults.isEmpty()) {
                furthest = state.now().steps();
                faults.remove(0).accept(state.chunks());
            }
        }
    }
}
