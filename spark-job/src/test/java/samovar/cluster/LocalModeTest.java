package samovar.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import samovar.chunk.Chunks;
import samovar.chunk.Halo;
import samovar.chunk.LocalChunks;
import samovar.device.Field;
import samovar.device.select.DeviceChoice;
import samovar.grid.Index;
import samovar.reduce.Gathered;

class LocalModeTest extends ClusterContract {
    @Override
    JavaSparkContext spark() {
        return SharedSpark.local();
    }

    @Test
    void twentyChunksShareTwoPartitionsEvenly() {
        try (ClusterChunks chunks = load(new Index(5, 4, 1))) {
            List<Integer> partitions = chunks.apply(chunk -> Gathered.of(TaskContext.getPartitionId()))
                    .items();
            assertThat(partitions).hasSize(20).containsOnly(0, 1);
            assertThat(partitions).filteredOn(partition -> partition == 0).hasSize(10);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4, 5, 70})
    void everyPartitionAnswersOnceWhetherTheyAreCollectedOrMergedInATree(int partitions) {
        List<Executor> pins =
                Collections.nCopies(partitions, Executor.alive(spark().sc()).get(0));
        assertThat(PinnedJobs.<Integer>ask(spark().sc(), pins, "count", partition -> partition))
                .isEqualTo(IntStream.range(0, partitions).boxed().toList());
    }

    @Test
    void aSingleChunkDoesManyPartsOfItsWorkInOneTask() {
        try (ClusterChunks chunks = load(Index.ONE)) {
            assertThat(chunks.advance(new Countdown()).left).isZero();
        }
    }

    @Test
    void theChunksOfOneExecutorWorkInOneTaskAndNeedNoShuffle() {
        spark().sc().conf().remove(SharedSpark.PARTITIONS);
        int shuffle = spark().sc().newShuffleId();
        try (ClusterChunks chunks = load(new Index(3, 2, 1))) {
            assertThat(chunks.advance(new Countdown()).left).isZero();
            Halo.of(Field.U).exchange(chunks);
            assertThat(RandomProblem.PLATE.solve(chunks)).isEqualTo(RandomProblem.PLATE.reference(DeviceChoice.CPU));
            assertThat(spark().sc().newShuffleId()).isEqualTo(shuffle + 1);
        } finally {
            spark().sc().conf().set(SharedSpark.PARTITIONS, "2");
        }
    }

    @Test
    void chunksInSeveralPartitionsDoOnePartAtATime() {
        try (ClusterChunks chunks = load(PAIR)) {
            assertThat(chunks.advance(new Countdown()).left).isEqualTo(4);
        }
    }

    @Test
    void theCallersJobPropertiesAreLeftAsTheyWere() {
        Object before = spark().sc().getLocalProperties().clone();
        load(PAIR).close();
        assertThat((Object) spark().sc().getLocalProperties()).isEqualTo(before);
    }

    @Test
    void aLoadThatOutlivesItsRunLeavesNothing() {
        ChunkRegistry.Epoch epoch = new ChunkRegistry.Epoch(UUID.randomUUID(), 0);
        ChunkRegistry.releaseBefore(epoch.next());
        assertThatThrownBy(() -> ChunkRegistry.admit(
                        epoch, 0, () -> LocalChunks.open(DeviceChoice.CPU.open(), RandomProblem.PLATE.cut(Index.ONE))))
                .isInstanceOf(ClusterFault.class);
    }

    private static final class Countdown implements Chunks.Work {
        private static final long serialVersionUID = 1;

        int left = 5;

        @Override
        public boolean isDone() {
            return left == 0;
        }

        @Override
        public void proceed(Chunks chunks) {
            left--;
        }
    }
}
