package samovar.cluster;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;
import samovar.storage.Resources;

/** What the devices need of an executor's JVM, and of Spark's scheduler. Whatever the user has set stands. */
final class ExecutorSettings {
    static final String DEFAULT_OPTIONS = "spark.executor.defaultJavaOptions";
    private static final String CORES = "spark.executor.cores";
    private static final Predicate<String> COLLECTOR =
            Pattern.compile("-XX:\\+Use\\w+GC").asPredicate();

    private static final int FEW_CORES = 4;

    private ExecutorSettings() {}

    static void addTo(SparkConf conf) {
        if (conf.get("spark.master").matches("yarn|k8s://.*")) {
            // Spark's own default there. Elsewhere an executor takes all of its worker's cores.
            conf.setIfMissing(CORES, "1");
        }
        conf.set(DEFAULT_OPTIONS, (javaOptions(conf) + " " + conf.get(DEFAULT_OPTIONS, "")).strip());
        // OpenCL drivers install signal handlers, which crash a JVM unless they are chained behind its own. The
        // executors' JDK may lie anywhere: java finds the library by its bare name, and YARN's shell by the variable.
        conf.setIfMissing(
                "spark.executorEnv.LD_PRELOAD",
                conf.get("spark.master").equals("yarn") ? "{{JAVA_HOME}}/lib/libjsig.so" : "libjsig.so");
        int cards = conf.getInt("spark.executor.resource." + TaskDevice.RESOURCE + ".amount", 0);
        if (cards > 0) {
            // Spark tells a task only of the cards that it asks for, and one task holds all of an executor's chunks.
            conf.setIfMissing("spark.task.resource." + TaskDevice.RESOURCE + ".amount", Integer.toString(cards));
            // NVIDIA's OpenCL then numbers the cards as nvidia-smi does, and not by their speed.
            conf.setIfMissing("spark.executorEnv.CUDA_DEVICE_ORDER", "PCI_BUS_ID");
        }
    }

    /** The options of conf/jvm.options, less its collector if the user or the site names one: a JVM refuses two. */
    private static String javaOptions(SparkConf conf) {
        boolean namesCollector = COLLECTOR.test(conf.get("spark.executor.extraJavaOptions", ""))
                || COLLECTOR.test(conf.get(DEFAULT_OPTIONS, ""));
        List<String> options = new ArrayList<>(read("jvm.options"));
        options.removeIf(option -> namesCollector && COLLECTOR.test(option));
        // Only Linux knows this one, but Spark has its executors ignore what they do not know.
        options.add("-XX:+UseTransparentHugePages");
        if (conf.getInt(CORES, LocalCluster.of(conf).map(LocalCluster::cores).orElse(Integer.MAX_VALUE)) <= FEW_CORES) {
            options.addAll(read("few-cores.options"));
        }
        if (conf.contains(CORES)) {
            // Tiles run on all the cores that the JVM sees, and few cluster managers hide the rest of the machine from
            // it.
            options.add("-XX:ActiveProcessorCount=" + conf.get(CORES));
        }
        return String.join(" ", options);
    }

    private static List<String> read(String file) {
        return new String(Resources.read("samovar/" + file), StandardCharsets.UTF_8)
                .lines()
                .filter(line -> line.startsWith("-"))
                .toList();
    }
}
