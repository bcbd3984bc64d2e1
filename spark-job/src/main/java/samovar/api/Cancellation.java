package samovar.api;

import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lets another thread stop a piece of work, by interrupting the thread that does it and only while it does. */
final class Cancellation {
    private @Nullable Thread worker;
    private boolean isRequested;

    synchronized void request() {
        if (worker != null && !isRequested) {
            worker.interrupt();
        }
        isRequested = true;
    }

    /** Does the work on this thread, and turns whatever ends it early into a public exception. */
    <T> T attempt(Supplier<T> work) {
        enter();
        try {
            return work.get();
        } catch (Exception | OutOfMemoryError e) { // Scala throws checked exceptions without declaring them.
            // An interrupt surfaces in many forms: Hadoop, for one, makes an IOException of it.
            if (isRequested() || e instanceof CancellationException || e instanceof InterruptedException) {
                throw cancelled(e);
            }
            throw SamovarException.of(e);
        } finally {
            leave();
        }
    }

    private synchronized boolean isRequested() {
        return isRequested;
    }

    private synchronized void enter() {
        if (worker != null) {
            throw new IllegalStateException("this job is already running");
        }
        if (isRequested) {
            throw cancelled(null);
        }
        worker = Thread.currentThread();
    }

    private synchronized void leave() {
        worker = null;
        if (isRequested) {
            // The interrupt was ours, and must not reach the caller's next Spark job.
            Thread.interrupted();
        }
    }

    private static CancellationException cancelled(@Nullable Throwable cause) {
        CancellationException cancelled = new CancellationException("the job was cancelled");
        cancelled.initCause(cause);
        return cancelled;
    }
}
