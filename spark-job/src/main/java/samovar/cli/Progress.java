package samovar.cli;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;
import java.util.function.LongSupplier;
import samovar.physics.Step;
import samovar.run.Effort;
import samovar.run.Observer;
import samovar.run.Preview;
import samovar.solver.Solve;

/** Tells how far a run has come, in whole lines and seldom enough for a scheduler's log. */
final class Progress implements Observer {
    private static final Duration PAUSE = Duration.ofSeconds(5);

    private final PrintWriter err;
    private final LongSupplier nanoTime;
    private long lastLine;

    Progress(PrintWriter err, LongSupplier nanoTime) {
        this.err = err;
        this.nanoTime = nanoTime;
    }

    @Override
    public void starting(Preview preview) {
        print(
                "Solving %s cells in %s chunks on %s, by %s.",
                Summaries.counts(preview.cells()),
                Summaries.counts(preview.chunks()),
                preview.deviceName(),
                preview.solver().description());
    }

    @Override
    public void solving(int step, Solve solve) {
        if (isDue()) {
            print("step %d: iteration %d, residual %.1e", step, solve.iterations(), solve.relativeResidual());
        }
    }

    @Override
    public void stepTaken(Step step, Effort effort) {
        if (isDue()) {
            print(
                    "step %d: reached time %s in %d iterations",
                    step.number(), Summaries.number(step.time()), step.iterations());
        }
    }

    private boolean isDue() {
        return nanoTime.getAsLong() - lastLine >= PAUSE.toNanos();
    }

    private void print(String format, Object... values) {
        err.println(String.format(Locale.ROOT, format, values));
        lastLine = nanoTime.getAsLong();
    }
}
