package samovar.run;

import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Chunks;
import samovar.physics.March;
import samovar.physics.Step;
import samovar.solver.ConvergenceException;

/**
 * The one time loop. Short steps are handed to {@link Chunks#advance} as one piece of work, so that a single chunk takes
 * many of them in one task. A long step is led from here, where its solves come back now and then to be reported. The
 * arithmetic is the same either way.
 */
final class TimeLoop {
    private static final Duration LONG_STEP = Duration.ofSeconds(1);

    private final Chunks chunks;
    private final Observer observer;
    private final long longStepNanos;
    private Progress progress = Progress.NONE;

    /** How far the steps have come. */
    record Progress(int steps, double time, long iterations) implements Serializable {
        static final Progress NONE = new Progress(0, 0, 0);
    }

    TimeLoop(Chunks chunks, Observer observer) {
        this(chunks, observer, LONG_STEP);
    }

    TimeLoop(Chunks chunks, Observer observer, Duration longStep) {
        this.chunks = chunks;
        this.observer = observer;
        this.longStepNanos = longStep.toNanos();
    }

    /** Takes every step, and returns the finished march, which may be a copy. */
    March finish(March start) {
        March march = start;
        long nanosPerStep = Long.MAX_VALUE;
        while (!march.isFinished()) {
            int before = progress.steps;
            long began = System.nanoTime();
            if (nanosPerStep < longStepNanos) {
                march = takeShortSteps(march);
            } else {
                report(march.step(chunks, solve -> observer.solving(before + 1, solve)));
            }
            nanosPerStep = (System.nanoTime() - began) / (progress.steps - before);
        }
        return march;
    }

    /** The steps taken so far, also after a failure. */
    Progress progress() {
        return progress;
    }

    private March takeShortSteps(March march) {
        Batch batch = chunks.advance(new Batch(march));
        batch.taken.forEach(this::report);
        if (batch.failure != null) {
            throw batch.failure;
        }
        return batch.march;
    }

    private void report(Step step) {
        progress = new Progress(step.number(), step.time(), progress.iterations + step.iterations());
        observer.stepTaken(step);
    }

    /** Steps taken out of the observer's sight. It carries a failure home, so that the steps before it are not lost. */
    private static final class Batch implements Chunks.Work {
        private static final long serialVersionUID = 1;

        private final March march;
        private final List<Step> taken = new ArrayList<>();
        private @Nullable ConvergenceException failure;

        Batch(March march) {
            this.march = march;
        }

        @Override
        public boolean isDone() {
            return failure != null || march.isFinished();
        }

        @Override
        public void proceed(Chunks chunks) {
            try {
                taken.add(march.step(chunks, solve -> {}));
            } catch (ConvergenceException e) {
                failure = e;
            }
        }
    }
}
