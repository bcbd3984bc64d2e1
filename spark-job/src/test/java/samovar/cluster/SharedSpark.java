package samovar.cluster;

import java.util.Map;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/** The tests' SparkContext. A JVM can have one at a time, so asking for another master stops the one before. */
public final class SharedSpark {
    /** A JVM that lives for seconds, on a tiny grid, would spend most of them in its optimising compiler. */
    public static final String QUICK_START = "-XX:TieredStopAtLevel=1";

    /** Many clusters have this among their defaults. */
    public static final String KRYO = "spark.serializer=org.apache.spark.serializer.KryoSerializer";

    /** In local mode the tests set it to 2, so that several chunks still exchange by the shuffle, as on a cluster. */
    static final String PARTITIONS = "spark.samovar.partitionsPerExecutor";

    private static @Nullable JavaSparkContext context;

    private SharedSpark() {}

    /** Two threads of this JVM. A failed task is tried again, as on a cluster. */
    public static JavaSparkContext local() {
        return on("local[2,3]");
    }

    /** Two executor JVMs. They take seconds to start, so keep the tests that use them together. */
    public static JavaSparkContext twoExecutors() {
        return on("local-cluster[2,1,1024]");
    }

    /** Makes way for a test that starts Spark itself. */
    public static synchronized void stop() {
        if (context != null) {
            context.close();
            context = null;
        }
    }

    private static synchronized JavaSparkContext on(String master) {
        if (context == null || !context.master().equals(master)) {
            stop();
            context = new SparkStarter(
                            master,
                            Map.of(
                                    "spark.executor.extraJavaOptions",
                                    QUICK_START,
                                    PARTITIONS,
                                    master.startsWith("local[") ? "2" : "1"))
                    .start("samovar tests");
        }
        return context;
    }
}
