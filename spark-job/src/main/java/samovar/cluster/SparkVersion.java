package samovar.cluster;

import static org.apache.commons.lang3.StringUtils.substringBefore;

import org.apache.spark.package$;
import samovar.physics.BadInputException;

/** The Spark that this jar was built for. It stands apart because {@link SparkStarter} cannot be loaded on another. */
public final class SparkVersion {
    private SparkVersion() {}

    /** Spark's major versions differ in Scala's, and a mismatch would show only later, as a missing method. */
    public static void requireMatch() {
        String built = SparkVersion.class.getPackage().getSpecificationVersion();
        String running = package$.MODULE$.SPARK_VERSION();
        if (built != null && !substringBefore(built, ".").equals(substringBefore(running, "."))) {
            throw new BadInputException("this jar was built for Spark " + built + ", but runs on Spark " + running
                    + ". 'mvn package' builds the jar for Spark 4, and 'mvn -Pspark-3.5 package' that for Spark 3.5");
        }
    }
}
