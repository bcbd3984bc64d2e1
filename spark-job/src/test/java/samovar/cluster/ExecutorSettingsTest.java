package samovar.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.spark.SparkConf;
import org.junit.jupiter.api.Test;

class ExecutorSettingsTest {
    private static final String OPTIONS = "spark.executor.defaultJavaOptions";

    private final SparkConf conf = new SparkConf(false).setMaster("yarn");

    @Test
    void aSitesOptionsAreKeptAndItsCollectorIsTheOnlyOne() {
        ExecutorSettings.addTo(conf.set(OPTIONS, "-XX:+UseParallelGC -Dsite=1"));
        assertThat(conf.get(OPTIONS))
                .contains("jdk.incubator.vector", "-XX:+UseTransparentHugePages")
                .endsWith("-XX:+UseParallelGC -Dsite=1")
                .doesNotContain("UseG1GC");
    }

    @Test
    void anExecutorKeepsToTheCoresThatItWasGiven() {
        SparkConf unsaid = conf.clone();
        ExecutorSettings.addTo(unsaid);
        assertThat(unsaid.get(OPTIONS)).contains("-XX:ActiveProcessorCount=1");
        ExecutorSettings.addTo(conf.set("spark.executor.cores", "3"));
        assertThat(conf.get(OPTIONS)).contains("-XX:ActiveProcessorCount=3");
    }

    @Test
    void onlyAnExecutorOfFewCoresLeavesSparksCodeUnoptimised() {
        SparkConf many = conf.clone().set("spark.executor.cores", "16");
        ExecutorSettings.addTo(many);
        assertThat(many.get(OPTIONS)).doesNotContain("MaxNodeLimit");
        ExecutorSettings.addTo(conf.setMaster("local-cluster[8,2,1024]"));
        assertThat(conf.get(OPTIONS)).contains("MaxNodeLimit,*::*,0", "MaxNodeLimit,samovar.*::*,80000");
    }

    @Test
    void tasksAskForACardOnlyIfExecutorsHaveOne() {
        ExecutorSettings.addTo(conf);
        assertThat(conf.contains("spark.task.resource.gpu.amount")).isFalse();
        ExecutorSettings.addTo(conf.set("spark.executor.resource.gpu.amount", "2"));
        assertThat(conf.get("spark.task.resource.gpu.amount")).isEqualTo("2");
    }
}
