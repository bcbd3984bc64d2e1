package samovar.run;

import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Chunks;
import samovar.physics.Integrator;
import samovar.physics.Step;
import samovar.solver.ConvergenceException;
import samovar.solver.SolveProgress;

/**
 * The one time loop. Short steps are handed to {@link Chunks#advance} as one piece of work, so that chunks that are
 * together take many of them in one task, stopping where the observer is due. A long step is led from here, where its solves come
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
    private RunClock now = RunClock.START;

    private record Taken(Step step, StepCost cost) implements Serializable {}

    public TimeLoop(Chunks chunks, Observer observer) {
        this(chunks, observer, longStep(chunks));
    }

    TimeLoop(Chunks chunks, Observer observer, Duration longStep) {
        this.chunks = chunks;
        this.observer = observer;
        this.longStepSeconds = longStep.toNanos() / 1e9;
    }

    /** Takes every step, and returns the state after the last. Its integrator may be a copy. */
    public RunState finish(Integrator start) {
        observer.begun(new RunState(now, start, chunks));
        return carryOn(start);
    }

    /** The same, for an integrator that has been restored to this moment. */
    public RunState resume(Integrator restored, RunClock then) {
        now = then;
        observer.resumed(new RunState(now, restored, chunks));
        return carryOn(restored);
    }

    private RunState carryOn(Integrator start) {
        if (now.steps() == 0) {
            long began = System.nanoTime();
            start.settle(chunks, watcher(start));
            now = now.plusSeconds(since(began));
            observer.settled(new RunState(now, start, chunks));
        }
        RunState state = new RunState(now, start, chunks);
        Trigger trigger = observer.nextTrigger(now);
        // A first step may be tried many times, and on a small grid each of its solves is shorter than a round.
        double secondsPerStep = LONG_STEP.toSeconds();
        while (!state.isLast()) {
            RunClock before = now;
            boolean isShort = secondsPerStep < longStepSeconds
                    && state.integrator().canTravel()
                    && !state.integrator().canBeKeptInMidSolve();
            Integrator integrator =
                    isShort ? takeShortSteps(state.integrator(), trigger) : takeLongStep(state.integrator());
            secondsPerStep = (now.seconds() - before.seconds()) / (now.steps() - before.steps());
            state = new RunState(now, integrator, chunks);
            if (trigger.isReached(now.steps(), now.time())) {
                observer.triggered(state);
                trigger = observer.nextTrigger(now);
            }
            if (!state.isLast()) {
                observer.paused(state);
            }
        }
        return state;
    }

    /** The steps taken so far, also after a failure. */
    public RunClock now() {
        return now;
    }

    public static double since(long nanos) {
        return (System.nanoTime() - nanos) / 1e9;
    }

    /** Chunks that are apart gain nothing by a batch, as each round is led from here anyway. */
    private static Duration longStep(Chunks chunks) {
        if (!chunks.areTogether()) {
            return Duration.ZERO;
        }
        return chunks.decomposition().layout().shape().cells().product() <= SMALL_GRID_CELLS
                ? LONG_STEP_OF_A_SMALL_GRID
                : LONG_STEP;
    }

    /** Watches the solves of a step that starts now. */
    private Consumer<SolveProgress> watcher(Integrator integrator) {
        long began = System.nanoTime();
        return solve -> {
            observer.solving(now.steps() + 1, solve);
            if (integrator.canBeKeptInMidSolve()) {
                observer.paused(new RunState(now.plusSeconds(since(began)), integrator, chunks));
            }
        };
    }

    private Integrator takeLongStep(Integrator integrator) {
        StepCost.Meter meter = new StepCost.Meter(keepsRounds());
        Step step = integrator.step(chunks, meter.andThen(watcher(integrator)));
        report(step, meter.read());
        return integrator;
    }

    private Integrator takeShortSteps(Integrator integrator, Trigger trigger) {
        long began = System.nanoTime();
        Batch batch = chunks.advance(new Batch(integrator, trigger, observer.wantsRounds(), now.steps() == 0));
        double inSteps =
                batch.taken.stream().mapToDouble(each -> each.cost.seconds()).sum();
        // The steps share the cost of the round that carried them.
        double share = Math.max(0, since(began) - inSteps) / batch.taken.size();
        batch.taken.forEach(each -> report(each.step, each.cost.plusSeconds(share)));
        if (batch.failure != null) {
            throw batch.failure;
        }
        return batch.integrator;
    }

    private boolean keepsRounds() {
        return observer.wantsRounds() || now.steps() == 0;
    }

    private void report(Step step, StepCost cost) {
        now = now.after(step, cost);
        observer.stepTaken(step, cost);
    }

    /** Steps taken out of the observer's sight. It carries a failure home, so that the steps before it are not lost. */
    private static final class Batch implements Chunks.Work {
        private static final long serialVersionUID = 1;

        private final Integrator integrator;
        private final Trigger trigger;
        private final boolean keepsRounds;
        private final boolean isFirst;
        private final List<Taken> taken = new ArrayList<>();
        private boolean isTriggered;
        private @Nullable ConvergenceException failure;

        Batch(Integrator integrator, Trigger trigger, boolean keepsRounds, boolean isFirst) {
            this.isFirst = isFirst;
            this.integrator = integrator;
            this.trigger = trigger;
            this.keepsRounds = keepsRounds;
        }

        @Override
        public boolean isDone() {
            return failure != null || isTriggered || integrator.isFinished();
        }

        @Override
        public void proceed(Chunks chunks) {
            try {
                StepCost.Meter meter = new StepCost.Meter(keepsRounds || (isFirst && taken.isEmpty()));
                Step step = integrator.step(chunks, meter);
                taken.add(new Taken(step, meter.read()));
                isTriggered = trigger.isReached(step.number(), step.time());
            } catch (ConvergenceException e) {
                failure = e;
            }
        }
    }
}
