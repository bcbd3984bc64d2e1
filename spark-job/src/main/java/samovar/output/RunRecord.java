package samovar.output;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import samovar.chunk.Chunks;
import samovar.grid.Grid;

/** Where a run notes that it has begun and how it ended, so that it need not be repeated. */
public interface RunRecord {
    /** Keeps nothing, so every run starts afresh. */
    RunRecord NONE = new RunRecord() {};

    /** The result, if this run had already finished. */
    default Optional<Result> finished() {
        return Optional.empty();
    }

    /** If it holds this run unfinished, stops any other driver of it. Changes nothing else. */
    default void takeOver() {}

    /** Throws a {@link samovar.storage.SupersededException} if a newer driver has taken over. */
    default void requireClaim() {}

    /** Empty if there is nowhere to put them. */
    default Optional<Snapshots> snapshots() {
        return Optional.empty();
    }

    /** The results of the grids that a run with several has {@linkplain #leaveGrid left behind}, the coarsest first. */
    default List<JsonNode> coarserGrids() {
        return List.of();
    }

    /** From now on, snapshots are of this grid. */
    default void enterGrid(Grid grid) {}

    /** Removes the files of the grid that has just been solved, and keeps the results of all so far in their place. */
    default void leaveGrid(List<JsonNode> results) {}

    /** The answers that a fit has {@linkplain #keepTrials kept}, by their questions. */
    default Map<String, double[]> trials() {
        return Map.of();
    }

    /** Keeps all that a fit has found out so far, until the run is finished. */
    default void keepTrials(Map<String, double[]> answers) {}

    /** Refuses a place that the tasks do not share with the driver, or cannot write. */
    default void requireShared(Chunks chunks) {}

    /** Whether it still holds the results that {@code --overwrite} gave up, which {@link #begin} would remove. */
    default boolean holdsOtherResults() {
        return false;
    }

    /** Makes it this run's, and unfinished. Only the first call counts. */
    default void begin() {}

    /**
     * Gives it up after a refusal, so that the mended case can use it. Returns false, and changes nothing, if the run
     * has begun and has anything stored.
     */
    default boolean withdraw() {
        return true;
    }

    /** Removes the snapshots of a {@link #finished} run, which a crash just after its end may have left. */
    default void tidy() {}

    /** Keeps the result, as the last act of a run. */
    default void finish(Result result) {}
}
