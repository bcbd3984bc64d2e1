package samovar.output;

import java.util.Optional;
import samovar.chunk.Chunks;

/** Where a run notes that it has begun and how it ended, so that it need not be repeated. */
public interface RunRecord {
    /** Keeps nothing, so every run starts afresh. */
    RunRecord NONE = new RunRecord() {};

    /** The result, if this run had already finished. */
    default Optional<Result> finished() {
        return Optional.empty();
    }

    /** Refuses a place that the tasks must write but cannot. */
    default void requireShared(Chunks chunks) {}

    /** Forgets any earlier run. Safe to repeat. */
    default void begin() {}

    /** Takes back what {@link #begin} wrote, if anything. */
    default void abandon() {}

    /** Keeps the result, as the last act of a run. */
    default void finish(Result result) {}
}
