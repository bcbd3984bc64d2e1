package samovar.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import samovar.physics.BadInputException;

class SparkStarterTest {
    @Test
    void byDefaultThisJvmIsTheOnlyExecutor() {
        assertThat(new SparkStarter(null, Map.of()).capacity())
                .contains(new Capacity(1, Runtime.getRuntime().maxMemory()));
    }

    @Test
    void aLocalClustersExecutorsHaveTheirWorkersMemoryUnlessGivenLess() {
        assertThat(new SparkStarter("local-cluster[3,2,2048]", Map.of()).capacity())
                .contains(new Capacity(3, 2L << 30));
        Map<String, String> halves = Map.of("spark.executor.memory", "1g", "spark.executor.cores", "1");
        assertThat(new SparkStarter("local-cluster[3,2,2048]", halves).capacity())
                .contains(new Capacity(6, 1L << 30));
    }

    @Test
    void nothingIsKnownOfARealClustersExecutors() {
        assertThat(new SparkStarter("yarn", Map.of()).capacity()).isEmpty();
    }

    @Test
    void theExecutorsAskedOfAClusterManagerAreCounted() {
        assertThat(new SparkStarter("yarn", Map.of()).executorsRequested()).isEmpty();
        assertThat(new SparkStarter("yarn", Map.of("spark.executor.instances", "8")).executorsRequested())
                .hasValue(8);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "locale", "local[0]", "local-cluster[2,1]", "local-cluster[2,1,100]"})
    void aMasterThatCannotWorkIsBadInput(String master) {
        assertThatThrownBy(() -> new SparkStarter(master, Map.of()).capacity())
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(master);
    }

    @Test
    void hadoopSettingsAreTakenFromSparks() {
        assertThat(new SparkStarter(null, Map.of("spark.hadoop.dfs.replication", "123"))
                        .hadoopConf()
                        .get("dfs.replication"))
                .isEqualTo("123");
    }
}
