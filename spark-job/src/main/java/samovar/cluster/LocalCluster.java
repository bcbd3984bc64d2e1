package samovar.cluster;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.Utils;
import samovar.physics.BadInputException;

/** The master {@code local-cluster[workers, cores, megabytes]}: executor JVMs here, with no Spark installed. */
record LocalCluster(SparkConf conf, int workers, int cores, int megabytes) {
    private static final Pattern MASTER =
            Pattern.compile("local-cluster\\[\\s*([1-9]\\d{0,3})\\s*,\\s*([1-9]\\d{0,3})\\s*,\\s*(\\d{1,8})\\s*]");

    private static final String CLASS_ARCHIVE = "-XX:SharedArchiveFile=";
    private static final String MEMORY = "spark.executor.memory";

    /** With less, an executor dies as it starts. */
    private static final int LEAST_MEGABYTES = 450;

    static Optional<LocalCluster> of(SparkConf conf) {
        Matcher master = MASTER.matcher(conf.get("spark.master"));
        return master.matches()
                ? Optional.of(new LocalCluster(
                        conf,
                        Integer.parseInt(master.group(1)),
                        Integer.parseInt(master.group(2)),
                        Integer.parseInt(master.group(3))))
                : Optional.empty();
    }

    /** An executor has all of its worker's cores and memory, unless the settings give it less. */
    Capacity capacity() {
        long heap = conf.getSizeAsMb(MEMORY, megabytes + "m");
        int share = conf.getInt("spark.executor.cores", cores);
        if (heap < LEAST_MEGABYTES || heap > megabytes || share < 1 || share > cores) {
            throw new BadInputException(conf.get("spark.master") + " cannot run executors of " + heap + " MB and "
                    + share + " cores: they need at least " + LEAST_MEGABYTES + " MB, and must fit a worker");
        }
        return new Capacity(workers * (int) Math.min(cores / share, megabytes / heap), heap << 20);
    }

    JavaSparkContext start() {
        conf.setIfMissing(MEMORY, megabytes + "m");
        if (Boolean.getBoolean("SPARK_SUBMIT")) {
            return new JavaSparkContext(conf);
        }
        conf.setIfMissing("spark.executor.extraClassPath", classPath())
                .setExecutorEnv("JAVA_HOME", System.getProperty("java.home"))
                .setExecutorEnv("SPARK_SCALA_VERSION", scalaVersion());
        // With the driver's archive of classes, an executor starts in half the time.
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(option -> option.startsWith(CLASS_ARCHIVE))
                .forEach(option -> conf.set(
                        ExecutorSettings.DEFAULT_OPTIONS,
                        quoted(option) + " " + conf.get(ExecutorSettings.DEFAULT_OPTIONS, "")));
        // A worker takes its home from the environment, which a JVM cannot set, or else from these two as it starts.
        System.setProperty("spark.testing", "true");
        System.setProperty("spark.test.home", emptyHome().toString());
        try {
            return new JavaSparkContext(conf);
        } finally {
            System.clearProperty("spark.testing");
            System.clearProperty("spark.test.home");
        }
    }

    /** As Spark splits a line of options. */
    private static String quoted(String option) {
        return '"' + option.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    /** This JVM's class path, for one that starts in another directory. */
    private static String classPath() {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getProperty("java.class.path"))
                .map(entry -> new File(entry).getAbsolutePath())
                .collect(Collectors.joining(File.pathSeparator));
    }

    private static String scalaVersion() {
        return scala.util.Properties.versionNumberString().replaceFirst("\\.\\d+$", "");
    }

    /** The least that passes for a Spark installation. Spark deletes it when the JVM ends. */
    private static Path emptyHome() {
        try {
            Path home = Utils.createTempDir(System.getProperty("java.io.tmpdir"), "samovar")
                    .toPath();
            Files.createDirectory(home.resolve("jars"));
            Files.createFile(home.resolve("RELEASE"));
            return home;
        } catch (IOException e) {
            throw new UncheckedIOException("cannot make a temporary folder for the executors", e);
        }
    }
}
