package samovar.run;

import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.concurrent.CancellationException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkException;
import samovar.cluster.ClusterFault;
import samovar.cluster.SparkFailures;
import samovar.device.DeviceException;
import samovar.physics.BadInputException;
import samovar.solver.ConvergenceException;
import samovar.storage.SupersededException;

/** Why work ended early, in plain words and with no stack trace. */
public record Failure(Kind kind, String message) implements Serializable {
    /** Who can mend it. */
    public enum Kind {
        BAD_INPUT,
        /** No convergence of a solve or of the grids, or a failed self-check. */
        NO_ANSWER,
        /** Trouble with a device, the cluster, files or memory. */
        MISHAP,
        UNEXPECTED
    }

    public static Failure of(Throwable thrown) {
        String message = String.valueOf(thrown.getMessage());
        if (thrown instanceof BadInputException) {
            return new Failure(Kind.BAD_INPUT, message);
        }
        if (thrown instanceof ConvergenceException
                || thrown instanceof SelfCheckException
                || thrown instanceof GridLimitException) {
            return new Failure(Kind.NO_ANSWER, message);
        }
        if (thrown instanceof DeviceException
                || thrown instanceof ClusterFault
                || thrown instanceof SupersededException
                || thrown instanceof CancellationException
                || thrown instanceof UncheckedIOException) {
            return new Failure(Kind.MISHAP, message);
        }
        if (thrown instanceof OutOfMemoryError) {
            return new Failure(
                    Kind.MISHAP, "out of memory (" + message + "). Use fewer cells, more executors or a larger heap");
        }
        // Spark's exception may be wrapped in turn, as by a future.
        String text = ExceptionUtils.indexOfType(thrown, SparkException.class) >= 0
                ? SparkFailures.describe(thrown)
                : thrown.toString();
        return new Failure(Kind.UNEXPECTED, text.lines().findFirst().orElseThrow());
    }
}
