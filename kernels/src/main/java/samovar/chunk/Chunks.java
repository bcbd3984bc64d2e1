package samovar.chunk;

import java.io.Serializable;
import java.util.List;
import samovar.reduce.Done;
import samovar.reduce.Summary;

/**
 * All the chunks of a grid, wherever they are. Solvers and time steps are written against this, and run unchanged in
 * one JVM or across a cluster. The functions passed in are serialised: they should capture small values only.
 */
public interface Chunks {
    /** Work on one chunk. */
    @FunctionalInterface
    interface Task<S extends Summary<S>> extends Serializable {
        S run(Chunk chunk);
    }

    /** Work on one chunk that has nothing to report. */
    @FunctionalInterface
    interface Action extends Serializable {
        void run(Chunk chunk);
    }

    /** The first half of an exchange. */
    @FunctionalInterface
    interface Sender extends Serializable {
        List<Message> send(Chunk chunk);
    }

    /** The second half of an exchange. Messages come in no particular order, and must not be changed. */
    @FunctionalInterface
    interface Receiver<S extends Summary<S>> extends Serializable {
        S receive(Chunk chunk, List<Message> messages);
    }

    /** A computation of many rounds that holds its own progress, so that it can travel between any two of them. */
    interface Work extends Serializable {
        boolean isDone();

        /** Takes the next small part of the work: an iteration, or a time step. */
        void proceed(Chunks chunks);
    }

    Decomposition decomposition();

    /** Whether one task holds them all. They then exchange without a shuffle, and {@link #advance} takes work to them. */
    default boolean areTogether() {
        return true;
    }

    /** Runs a task on every chunk and merges the summaries. On a cluster: one job. */
    <S extends Summary<S>> S apply(Task<S> task);

    /** Runs an action on every chunk. On a cluster: one job. */
    default void run(Action action) {
        apply(chunk -> {
            action.run(chunk);
            return Done.DONE;
        });
    }

    /** Has every chunk send, then every chunk receive, and merges the summaries. On a cluster: one job, one shuffle. */
    <S extends Summary<S>> S exchange(Sender sender, Receiver<S> receiver);

    /**
     * Carries unfinished work forward by at least one part. Where a cluster's chunks are together, it sends the work
     * to them, to proceed there for a while without rounds.
     *
     * @return the work as it now stands, which may be a copy: the argument must not be used again
     */
    default <W extends Work> W advance(W work) {
        work.proceed(this);
        return work;
    }
}
