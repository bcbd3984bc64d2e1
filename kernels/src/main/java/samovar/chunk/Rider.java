package samovar.chunk;

import org.jspecify.annotations.Nullable;
import samovar.reduce.Summary;

/**
 * The same chunks, with a task that rides along at the end of each exchange, and so costs no job of its own. It must
 * change nothing, as its answer may turn out not to be wanted.
 */
public final class Rider<R extends Summary<R>> implements Chunks {
    private record Both<S extends Summary<S>, R extends Summary<R>>(S own, R riders) implements Summary<Both<S, R>> {
        @Override
        public Both<S, R> merge(Both<S, R> other) {
            return new Both<>(own.merge(other.own), riders.merge(other.riders));
        }
    }

    private final Chunks chunks;
    private final Task<R> task;
    private @Nullable R answer;

    public Rider(Chunks chunks, Task<R> task) {
        this.chunks = chunks;
        this.task = task;
    }

    /** The task's answer for the chunks as they are now. One job, unless the last was an exchange. */
    public R answer() {
        return answer != null ? answer : chunks.apply(task);
    }

    @Override
    public Decomposition decomposition() {
        return chunks.decomposition();
    }

    @Override
    public boolean areTogether() {
        return chunks.areTogether();
    }

    @Override
    public <S extends Summary<S>> S apply(Task<S> other) {
        answer = null;
        return chunks.apply(other);
    }

    @Override
    public <S extends Summary<S>> S exchange(Sender sender, Receiver<S> receiver) {
        Task<R> riding = task;
        Both<S, R> both = chunks.exchange(
                sender, (chunk, messages) -> new Both<>(receiver.receive(chunk, messages), riding.run(chunk)));
        answer = both.riders;
        return both.own;
    }
}
