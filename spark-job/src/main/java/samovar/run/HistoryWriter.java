package samovar.run;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import samovar.output.History;
import samovar.physics.Step;
import samovar.storage.Location;

/** Writes history.csv when the run ends, however it does, and now and then before that. */
public final class HistoryWriter implements Observer {
    private static final Duration LEAST_PAUSE = Duration.ofSeconds(30);

    /** The pause is this many times as long as the last writing took, so a growing table never slows the run. */
    private static final int PAUSE_FACTOR = 100;

    private final History history;
    private final Location folder;
    private long due = System.nanoTime() + LEAST_PAUSE.toNanos();
    private boolean isComplete;

    /** Carries on from a history, which is all of this observer's state. */
    public HistoryWriter(History history, Location folder) {
        this.history = history;
        this.folder = folder;
    }

    @Override
    public void stepTaken(Step step, Effort effort) {
        history.add(step, folder);
        long now = System.nanoTime();
        if (now - due >= 0) {
            history.publish(folder);
            due = now + Math.max(LEAST_PAUSE.toNanos(), PAUSE_FACTOR * (System.nanoTime() - now));
        }
    }

    @Override
    public void finished(Scene last) {
        history.publish(folder);
        isComplete = true;
    }

    @Override
    public void ended(@Nullable Throwable failure) {
        if (failure == null) {
            History.discardParts(folder);
        } else if (!isComplete) {
            history.publish(folder);
        }
    }
}
