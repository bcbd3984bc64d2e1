package samovar.cluster;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.deploy.SparkHadoopUtil$;
import org.apache.spark.util.Utils;
import org.jspecify.annotations.Nullable;
import samovar.physics.BadInputException;
import samovar.storage.DeferredConfiguration;

/**
 * Starts Spark, embedded or under spark-submit. The settings given here win over spark-submit's, and both over
 * Samovar's defaults.
 */
public final class SparkStarter {
    private static final String MASTER = "spark.master";

    /** What any run wants. */
    private static final Map<String, String> DEFAULTS = Map.of(
            // A coarse level or a picture is a few megabytes. Past this size a result takes a detour by the network.
            "spark.task.maxDirectResultSize", "16m",
            // Floating-point numbers do not compress.
            "spark.broadcast.compress", "false",
            "spark.shuffle.compress", "false",
            "spark.ui.showConsoleProgress", "false",
            "spark.ui.retainedJobs", "200",
            "spark.ui.retainedStages", "200");

    /** What a run wants that has no spark-submit around it. */
    private static final Map<String, String> EMBEDDED_DEFAULTS =
            Map.of(MASTER, "local[*]", "spark.ui.enabled", "false");

    private static final AtomicReference<Runnable> PREPARATION = new AtomicReference<>(() -> {});

    private final Map<String, String> given;
    private final boolean submitted = Boolean.getBoolean("SPARK_SUBMIT") || YarnApplication.isHere();
    private @Nullable JavaSparkContext running;

    /**
     * Starts nothing yet.
     *
     * @param master the master's URL, or null for spark-submit's or else {@code local[*]}
     * @param settings Spark's own settings
     */
    public SparkStarter(@Nullable String master, Map<String, String> settings) {
        given = new HashMap<>(settings);
        if (master != null) {
            given.put(MASTER, master);
        }
        if (isAskedFor()) {
            requireKnownMaster(conf());
        }
    }

    /**
     * Whether anything names a master or a setting of Spark's. If nothing does, a run's chunks are all in this JVM, and it
     * has no use for Spark.
     */
    public boolean isAskedFor() {
        return submitted
                || !given.isEmpty()
                || System.getProperties().stringPropertyNames().stream().anyMatch(key -> key.startsWith("spark."));
    }

    /** One that starts nothing, and hands out a Spark that is running already. */
    public static SparkStarter of(JavaSparkContext running) {
        SparkStarter starter = new SparkStarter(running.master(), Map.of());
        starter.running = running;
        return starter;
    }

    /** Does some work on Spark, and stops Spark if it had to start it. */
    public void use(String applicationName, Consumer<JavaSparkContext> work) {
        if (running != null) {
            work.accept(running);
            return;
        }
        try (JavaSparkContext context = start(applicationName)) {
            work.accept(context);
        }
    }

    /** Hadoop's settings, with those given as {@code spark.hadoop.*}. */
    public Configuration hadoopConf() {
        Supplier<Configuration> sparks = () -> SparkHadoopUtil$.MODULE$.newConfiguration(conf());
        return isAskedFor() ? sparks.get() : new DeferredConfiguration(sparks);
    }

    /** Has something done just before this JVM first turns to Spark, or to Hadoop for more than local files. */
    public static void beforeFirstUse(Runnable preparation) {
        PREPARATION.set(preparation);
    }

    /** Whether the driver runs inside the cluster, where its working directory is lost when it ends. */
    public boolean isClusterMode() {
        return isAskedFor()
                && (conf().get("spark.submit.deployMode", "client").equals("cluster")
                        || conf().getBoolean("spark.kubernetes.submitInDriver", false));
    }

    /** The executors that there will be, which is known before Spark starts only if they are on this machine. */
    public Optional<Capacity> capacity() {
        if (!isAskedFor() || Utils.isLocalMaster(conf())) {
            return Optional.of(new Capacity(1, Runtime.getRuntime().maxMemory()));
        }
        return LocalCluster.of(conf()).map(LocalCluster::capacity);
    }

    /** How many executors the settings ask of a cluster manager, if they say. */
    public OptionalInt executorsRequested() {
        int expected = ExecutorRegistration.expected(conf());
        return expected < 1 || expected == Integer.MAX_VALUE ? OptionalInt.empty() : OptionalInt.of(expected);
    }

    /** Starts Spark. The caller closes it. */
    public JavaSparkContext start(String applicationName) {
        SparkConf settings = conf().setIfMissing("spark.app.name", applicationName);
        ExecutorSettings.addTo(settings);
        if (submitted && ClassLoader.getSystemResource("log4j2.properties") == null) {
            settings.setIfMissing("spark.log.level", "WARN");
        }
        if (capacity().isEmpty()) {
            if (!submitted) {
                settings.setIfMissing("spark.jars", String.join(",", JavaSparkContext.jarOfClass(getClass())));
            }
            return new JavaSparkContext(settings);
        }
        SparkConf loopback = Loopback.confine(settings);
        return LocalCluster.of(loopback).map(LocalCluster::start).orElseGet(() -> new JavaSparkContext(loopback));
    }

    /** Made when it is needed, since that loads much of Spark and Scala. */
    private SparkConf conf() {
        PREPARATION.getAndSet(() -> {}).run();
        SparkConf conf = new SparkConf();
        given.forEach(conf::set);
        if (!conf.contains(MASTER) || !submitted) {
            EMBEDDED_DEFAULTS.forEach(conf::setIfMissing);
        }
        DEFAULTS.forEach(conf::setIfMissing);
        // Each stage is broadcast in fresh blocks, and large ones are a burden on a heap that holds chunks. But an
        // executor asks the driver three times for each block, so the coarse correction should fit one.
        return conf.setIfMissing("spark.broadcast.blockSize", Utils.isLocalMaster(conf) ? "256k" : "2m");
    }

    private static void requireKnownMaster(SparkConf conf) {
        String master = conf.get(MASTER);
        boolean known = master.matches("local(\\[(\\*|[1-9]\\d{0,3})(\\s*,\\s*\\d{1,4})?])?|yarn|\\w+://.+")
                || LocalCluster.of(conf).isPresent();
        if (!known) {
            throw new BadInputException("the master '" + master + "' is not known. Accepted: local[*], local[THREADS],"
                    + " local-cluster[EXECUTORS,CORES,MEGABYTES], spark://HOST:PORT, yarn or k8s://URL");
        }
    }
}
