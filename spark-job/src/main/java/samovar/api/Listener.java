package samovar.api;

/** Follows a job, on the thread that runs it. A call should return quickly; if it throws, the job fails. */
public interface Listener {
    /** A line worth keeping, such as a warning about the case. */
    default void note(String line) {}

    /** Called up to ten times a second in a run, and after each case of a sweep. */
    default void progress(Progress progress) {}
}
