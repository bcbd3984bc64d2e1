package samovar.run;

import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Chunks;
import samovar.grid.Layout;
import samovar.physics.March;
import samovar.physics.Step;
import samovar.solver.ConvergenceException;
import samovar.solver.Solve;

/**
 * The one time loop. Short steps are handed to {@link Chunks#advance} as one piece of work, so that a single chunk takes
 * many of them in one task, stopping where the observer is due. A long step is led from here, where its solves come
 * back now and then to be reported. The arithmetic is the same either way.
 */
public final class TimeLoop {
    private static final Duration LONG_STEP = Duration.ofSeconds(1);
    /** Led from here, a small grid's step is nearly all rounds, and would look long for that reason alone. */
    private static final Duration LONG_STEP_OF_A_SMALL_GRID = Duration.ofMinutes(5);

    private static final long SMALL_GRID_CELLS = 1 << 18;

    private final Chunks chunks;
    private final Observer observer;
    private final double longStepSeconds;
    private Moment now = Moment.START;

    private record Taken(Step step, Effort effort) implements Serializable {}

    public TimeLoop(Chunks chunks, Observer observer) {
        this(chunks, observer, longStep(chunks.decomposition().layout()));
    }

    TimeLoop(Chunks chunks, Observer observer, Duration longStep) {
        this.chunks = chunks;
        this.observer = observer;
        this.longStepSeconds = longStep.toNanos() / 1e9;
    }

    /** Takes every step, and returns the scene after the last. Its march may be a copy. */
    public Scene finish(March start) {
        observer.begun(new Scene(now, start, chunks));
        return carryOn(start);
    }

    /** The same, for a march that has been restored to this moment. */
    public Scene resume(March restored, Moment then) {
        now = then;
        observer.resumed(new Scene(now, restored, chunks));
        return carryOn(restored);
    }

    private Scene carryOn(March start) {
        if (now.steps() == 0) {
            long began = System.nanoTime();
            start.settle(chunks, watcher(start));
            now = now.plusSeconds(since(began));
            observer.settled(new Scene(now, start, chunks));
        }
        Scene scene = new Scene(now, start, chunks);
        Due due = observer.nextLook(now);
        double secondsPerStep = Double.POSITIVE_INFINITY;
        while (!scene.isLast()) {
            Moment before = now;
            boolean isShort = secondsPerStep < longStepSeconds && !scene.march().canBeKeptInMidSolve();
            March march = isShort ? takeShortSteps(scene.march(), due) : takeLongStep(scene.march());
            secondsPerStep = (now.seconds() - before.seconds()) / (now.steps() - before.steps());
            scene = new Scene(now, march, chunks);
            if (due.isReached(now.steps(), now.time())) {
                observer.look(scene);
                due = observer.nextLook(now);
            }
            if (!scene.isLast()) {
                observer.paused(scene);
            }
        }
        return scene;
    }

    /** The steps taken so far, also after a failure. */
    public Moment now() {
        return now;
    }

    public static double since(long nanos) {
        return (System.nanoTime() - nanos) / 1e9;
    }

    /** Several chunks gain nothing by a batch, as each round is led from here anyway. */
    private static Duration longStep(Layout layout) {
        if (layout.counts().product() > 1) {
            return Duration.ZERO;
        }
        return layout.shape().cells().product() <= SMALL_GRID_CELLS ? LONG_STEP_OF_A_SMALL_GRID : LONG_STEP;
    }

    /** Watches the solves of a step that starts now. */
    private Consumer<Solve> watcher(March march) {
        long began = System.nanoTime();
        return solve -> {
            observer.solving(now.steps() + 1, solve);
            if (march.canBeKeptInMidSolve()) {
                observer.paused(new Scene(now.plusSeconds(since(began)), march, chunks));
            }
        };
    }

    private March takeLongStep(March march) {
        Effort.Meter meter = new Effort.Meter(observer.wantsRounds());
        Step step = march.step(chunks, meter.andThen(watcher(march)));
        report(step, meter.read());
        return march;
    }

    private March takeShortSteps(March march, Due due) {
        long began = System.nanoTime();
        Batch batch = chunks.advance(new Batch(march, due, observer.wantsRounds()));
        double inSteps =
                batch.taken.stream().mapToDouble(each -> each.effort.seconds()).sum();
        // The steps share the cost of the round that carried them.
        double share = Math.max(0, since(began) - inSteps) / batch.taken.size();
        batch.taken.forEach(each -> report(each.step, each.effort.plusSeconds(share)));
        if (batch.failure != null) {
            throw batch.failure;
        }
        return batch.march;
    }

    private void report(Step step, Effort effort) {
        now = now.after(step, effort);
        observer.stepTaken(step, effort);
    }

    /** Steps taken out of the observer's sight. It carries a failure home, so that the steps before it are not lost. */
    private static final class Batch implements Chunks.Work {
        private static final long serialVersionUID = 1;

        private final March march;
        private final Due due;
        private final boolean keepsRounds;
        private final List<Taken> taken = new ArrayList<>();
        private boolean isDue;
        private @Nullable ConvergenceException failure;

        Batch(March march, Due due, boolean keepsRounds) {
            this.march = march;
            this.due = due;
            this.keepsRounds = keepsRounds;
        }

        @Override
        public boolean isDone() {
            return failure != null || isDue || march.isFinished();
        }

        @Override
        public void proceed(Chunks chunks) {
            try {
                Effort.Meter meter = new Effort.Meter(keepsRounds);
                Step step = march.step(chunks, meter);
                taken.add(new Taken(step, meter.read()));
                isDue = due.isReached(step.number(), step.time());
            } catch (ConvergenceException e) {
                failure = e;
            }
        }
    }
}
