package samovar.run;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.util.ShutdownHookManager;
import samovar.cluster.SparkStarter;

/**
 * SIGTERM and Ctrl-C. The JVM is held, with Spark and the file systems still up, while the run takes a last snapshot at
 * its next pause. A run that does not come to one soon is interrupted, and keeps the snapshot before.
 */
public final class Termination implements AutoCloseable {
    /** Hadoop runs the hooks in turn, the highest first. Spark's has 40, and that of the file systems 10. */
    private static final int PRIORITY = 100;

    private static final long SECONDS_TO_PAUSE = 2;
    private static final long SECONDS_TO_STORE = 15;
    private static final long SECONDS_TO_END = 5;

    private static volatile boolean isRequested;
    private static volatile boolean isStoring;

    private final Thread worker = Thread.currentThread();
    private final CountDownLatch done = new CountDownLatch(1);

    /** Until it is closed, a signal waits for the calling thread. Only a program that owns its JVM should make one. */
    public Termination() {
        long longest = SECONDS_TO_PAUSE + SECONDS_TO_STORE + SECONDS_TO_END + 1;
        Runtime.getRuntime().addShutdownHook(new Thread(this::stop));
        // Hadoop's hooks run beside the JVM's. A run that has no use for them does not wait for them to be set up.
        SparkStarter.beforeFirstUse(
                () -> ShutdownHookManager.get().addShutdownHook(this::stop, PRIORITY, longest, TimeUnit.SECONDS));
    }

    public static boolean isRequested() {
        return isRequested;
    }

    /** Has the signal wait a little longer, for this. */
    static void after(Runnable lastSnapshot) {
        isStoring = true;
        lastSnapshot.run();
    }

    @Override
    public void close() {
        done.countDown();
    }

    /** Of two hooks, the second waits for the first, and then finds nothing to do. */
    private synchronized void stop() {
        if (isRequested) {
            return;
        }
        isRequested = true;
        try {
            if (!done.await(SECONDS_TO_PAUSE, TimeUnit.SECONDS)
                    && !done.await(isStoring ? SECONDS_TO_STORE : 0, TimeUnit.SECONDS)) {
                worker.interrupt();
                done.await(SECONDS_TO_END, TimeUnit.SECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
