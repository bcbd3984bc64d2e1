package samovar.cluster;

/**
 * The YARN application whose master is this driver, in cluster mode. Left to Spark, it is attempted again after any
 * failure, bad input included, and it fails if it starts no SparkContext, as a run that is already finished does not.
 * So an outcome that another attempt would not change is told to the resource manager directly.
 */
public final class YarnApplication {
    private YarnApplication() {}

    /** Whether this JVM is the application master. Spark sets the property there, and nowhere else. */
    public static boolean isHere() {
        return System.getProperty("spark.yarn.app.id") != null;
    }

    /**
     * Ends the application for good. If YARN cannot be told, that is logged, and Spark's verdict stands.
     *
     * @param diagnostics what spark-submit and YARN's pages show as the reason
     */
    public static void conclude(boolean succeeded, String diagnostics) {
        ResourceManager.conclude(succeeded, diagnostics);
    }
}
