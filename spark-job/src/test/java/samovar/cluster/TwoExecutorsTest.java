package samovar.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.TaskCompletionListener;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import samovar.chunk.Chunks;
import samovar.chunk.Message;
import samovar.grid.Index;
import samovar.reduce.Done;
import samovar.reduce.Gathered;

@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class TwoExecutorsTest extends ClusterContract {
    @Override
    JavaSparkContext spark() {
        return SharedSpark.twoExecutors();
    }

    @AfterAll
    static void stopTheDamagedCluster() {
        SharedSpark.stop();
    }

    @Test
    void eachExecutorHoldsHalfOfTheChunksInAJvmOfItsOwn() {
        try (ClusterChunks chunks = load(new Index(3, 2, 1))) {
            List<Long> processes = chunks.apply(
                            chunk -> Gathered.of(ProcessHandle.current().pid()))
                    .items();
            assertThat(processes)
                    .hasSize(6)
                    .doesNotContain(ProcessHandle.current().pid());
            assertThat(processes).filteredOn(processes.get(0)::equals).hasSize(3);
        }
    }

    @Test
    void executorsStartWithWhatTheDevicesNeed() {
        List<String> started = PinnedJobs.ask(
                spark().sc(),
                ExecutorRegistration.await(spark().sc()),
                "options",
                partition -> ManagementFactory.getRuntimeMXBean().getInputArguments() + mappedFiles());
        assertThat(started)
                .hasSize(2)
                .allSatisfy(options -> assertThat(options)
                        .contains("jdk.incubator.vector", "-XX:+UseG1GC", "G1HeapRegionSize=1m", "libjsig"));
    }

    private static String mappedFiles() {
        try {
            return Files.readString(Path.of("/proc/self/maps"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void aTaskSentToTheWrongExecutorIsAFault(@TempDir Path folder) {
        try (ClusterChunks chunks = load(PAIR)) {
            assertThatThrownBy(() -> misplace(spark(), folder, () -> RandomProblem.PLATE.solve(chunks)))
                    .isInstanceOf(ClusterFault.class)
                    .hasMessageContaining("does not hold it");
        }
    }

    @Test
    @Order(Integer.MAX_VALUE - 1)
    void lostShuffleFilesAreAFault() {
        try (ClusterChunks chunks = load(PAIR)) {
            assertThatThrownBy(() -> loseMessages(chunks)).isInstanceOf(ClusterFault.class);
        }
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void aLostExecutorIsAFaultThatNamesIt() {
        try (ClusterChunks chunks = load(PAIR)) {
            assertThatThrownBy(() -> chunks.apply(chunk -> {
                        if (chunk.key().x() == 1) {
                            Runtime.getRuntime().halt(1);
                        }
                        return Done.DONE;
                    }))
                    .isInstanceOf(ClusterFault.class)
                    .hasMessageMatching("executor 1 on \\S+ was lost.*");
        }
    }

    /** Runs jobs while the first executor is busy, and no task waits for it. */
    static void misplace(JavaSparkContext spark, Path folder, Runnable jobs) {
        File busy = folder.resolve("busy").toFile();
        List<Executor> first = Executor.alive(spark.sc()).subList(0, 1);
        CompletableFuture<?> occupant =
                CompletableFuture.runAsync(() -> PinnedJobs.ask(spark.sc(), first, "occupy", slot -> occupy(busy)));
        while (!busy.exists()) {
            LockSupport.parkNanos(10_000_000);
        }
        String wait = spark.sc().conf().get("spark.locality.wait.process");
        spark.sc().conf().set("spark.locality.wait.process", "0").set("spark.locality.wait", "0");
        try {
            jobs.run();
        } finally {
            spark.sc().conf().set("spark.locality.wait.process", wait).remove("spark.locality.wait");
            assertThat(busy.delete()).isTrue();
            occupant.join();
        }
    }

    /** Creates the file, and holds the task's slot until it is deleted. */
    private static Done occupy(File busy) {
        assertThat(busy.mkdir()).isTrue();
        while (busy.exists()) {
            LockSupport.parkNanos(10_000_000);
        }
        return Done.DONE;
    }

    /** Sends the first chunk a message, and deletes its executor's shuffle files, so that Spark runs the senders again. */
    static Done loseMessages(Chunks chunks) {
        return chunks.exchange(
                chunk -> {
                    if (TaskContext.get().stageAttemptNumber() == 0) {
                        TaskContext.get().addTaskCompletionListener((TaskCompletionListener)
                                task -> shuffleFiles().forEach(File::delete));
                    }
                    return List.of(new Message(Index.ZERO, 1));
                },
                (chunk, messages) -> Done.DONE);
    }
}
