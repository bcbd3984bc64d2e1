package samovar.api;

/** Follows a job, on the thread that runs it. A call should return quickly; if it throws, the job fails. */
public interface Listener {
    /** A line worth keeping, such as a warning about the case. */
    default void note(String line) {}

    /** Called at most about ten times a second. */
    default void progress(Progress progress) {}
}
