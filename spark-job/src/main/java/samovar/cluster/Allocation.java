package samovar.cluster;

import java.util.Optional;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.Utils;

/**
 * What dynamic allocation can give a run.
 *
 * @param initial the executors that the settings start with, or 1 if they start with none
 * @param most the executors that the settings allow
 * @param memoryBytes an executor's {@code -Xmx}
 */
public record Allocation(int initial, int most, long memoryBytes) {
    /** Empty if the application's executors are fixed. */
    public static Optional<Allocation> of(JavaSparkContext context) {
        SparkContext spark = context.sc();
        SparkConf conf = spark.conf();
        return spark.executorAllocationManager().isDefined()
                ? Optional.of(new Allocation(
                        Math.max(1, Utils.getDynamicAllocationInitialExecutors(conf)),
                        conf.getInt("spark.dynamicAllocation.maxExecutors", Integer.MAX_VALUE),
                        (long) spark.executorMemory() << 20))
                : Optional.empty();
    }
}
