package samovar.physics;

import java.io.Serializable;
import java.util.function.Consumer;
import samovar.chunk.CheckpointState;
import samovar.chunk.Chunks;
import samovar.result.Results;
import samovar.solver.SolveProgress;

/** A problem on its way through time. With the chunks' fields, it is all that the next step depends on. */
public interface Integrator extends Serializable {
    boolean isFinished();

    /** Finds the state at time 0, where that takes a solve. If this is not called, the first step does it. */
    default void settle(Chunks chunks, Consumer<SolveProgress> watcher) {}

    /** Takes the next step. The watcher sees its solves now and then. */
    Step step(Chunks chunks, Consumer<SolveProgress> watcher);

    /**
     * Stores all that the rest of the integrator depends on, or restores it to a new integrator on freshly loaded
     * chunks, on any layout. It is called between steps, or by the watcher of a solve while {@link
     * #canBeKeptInMidSolve}.
     */
    void keep(Chunks chunks, CheckpointState checkpoint);

    /** Whether the solves that are under way, or come next, are of a steady state and so may be all of the run. */
    default boolean canBeKeptInMidSolve() {
        return false;
    }

    /** Whether it is worth sending to chunks that are together, to take short steps there. */
    default boolean canTravel() {
        return true;
    }

    /** The results at the present time. */
    Results results(Chunks chunks);
}
