package samovar.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import samovar.grid.Axis;
import samovar.input.Case;
import samovar.physics.Step;
import samovar.reduce.StepLimit;
import samovar.run.Effort;
import samovar.run.Observer;
import samovar.run.Preview;
import samovar.run.Scene;
import samovar.solver.Solve;

/** Tells how far a run has come: on a terminal with a bar, elsewhere in lines seldom enough for a scheduler's log. */
final class Progress implements Observer {
    /** Java 17 cannot tell whether stderr is a terminal, least of all behind the launcher's filter, so that says it. */
    private static final String TERMINAL = "samovar.terminal";

    private static final double SECONDS_BETWEEN_LINES = 5;
    private static final double SECONDS_BETWEEN_BARS = 0.1;
    private static final int BAR_WIDTH = 20;

    /**
     * Clears the cursor's line, writes on it without wrapping, and goes back to its start. It does that by going up and
     * ending the line, as the launcher's filter passes on only whole lines.
     */
    private static final String IN_PLACE = "\033[K\033[?7l%s\033[?7h\033[A";

    private final Case input;
    private final PrintWriter err;
    private final boolean isTerminal;
    private final LongSupplier nanoTime;
    private Forecast forecast;
    private double lastShown;
    private boolean hasBar;
    private double time;
    private double dt;

    Progress(Case input, PrintWriter err) {
        this(input, err, Boolean.getBoolean(TERMINAL), System::nanoTime);
    }

    Progress(Case input, PrintWriter err, boolean isTerminal, LongSupplier nanoTime) {
        this.input = input;
        this.err = err;
        this.isTerminal = isTerminal;
        this.nanoTime = nanoTime;
        this.lastShown = seconds();
        this.forecast = new Forecast(lastShown);
    }

    @Override
    public void starting(Preview preview) {
        err.println(format(
                "Solving %s cells in %s chunks on %s, by %s.",
                Summaries.counts(preview.cells()),
                Summaries.counts(preview.chunks()),
                preview.deviceName(),
                preview.solver().description()));
    }

    @Override
    public void begun(Scene first) {
        lastShown = seconds();
        forecast = new Forecast(lastShown);
        if (isTerminal) {
            drawBar("step " + (first.now().steps() + 1));
        }
    }

    /** A solve gains digits at about an even pace, and its step is taken to be as long as the one before. */
    @Override
    public void solving(int step, Solve solve) {
        double digits =
                Math.log(solve.relativeResidual()) / Math.log(input.solver().tolerance());
        double from = input.problem().shareDone(step - 1, time);
        double to = input.problem().shareDone(step, time + dt);
        forecast.reach(from + (to - from) * (digits > 0 ? Math.min(1, digits) : 0), seconds());
        if (isDue()) {
            show(format("step %d: iteration %d, residual %.1e", step, solve.iterations(), solve.relativeResidual()));
        }
    }

    @Override
    public void stepTaken(Step step, Effort effort) {
        dt = step.time() - time;
        time = step.time();
        forecast.reach(input.problem().shareDone(step.number(), time), seconds());
        if (isDue()) {
            show(isTerminal ? brief(step) : inFull(step));
        }
    }

    @Override
    public void finished(Scene last) {
        clearBar();
    }

    @Override
    public void ended(@Nullable Throwable failure) {
        clearBar();
    }

    private static String brief(Step step) {
        return format(
                "step %d: time %s, residual %.1e", step.number(), Summaries.number(step.time(), 4), step.residual());
    }

    private String inFull(Step step) {
        return format(
                "step %d: reached time %s in %d iterations%s",
                step.number(), Summaries.number(step.time()), step.iterations(), control(step));
    }

    /** The step's length and what set it. Cells are counted from 0. */
    private static String control(Step step) {
        StepLimit limit = step.limit();
        if (step.time() == 0) {
            return "";
        }
        String length = "; dt " + Summaries.number(limit.dt()) + " set by " + limit.limiter();
        List<Double> position = step.position();
        return position.isEmpty()
                ? length
                : length + " in cell "
                        + Axis.ALL.subList(0, position.size()).stream()
                                .map(limit.cell()::get)
                                .toList() + " at "
                        + position.stream().map(Summaries::number).toList();
    }

    private boolean isDue() {
        return seconds() - lastShown >= (isTerminal ? SECONDS_BETWEEN_BARS : SECONDS_BETWEEN_LINES);
    }

    private void show(String news) {
        String left = forecast.secondsLeft().stream()
                .mapToObj(seconds -> ", " + duration(seconds) + " left")
                .findFirst()
                .orElse("");
        if (isTerminal) {
            drawBar(news + left);
        } else {
            err.println(news + left);
        }
        lastShown = seconds();
    }

    private void drawBar(String news) {
        int full = (int) (BAR_WIDTH * forecast.share());
        String bar = "#".repeat(full) + "-".repeat(BAR_WIDTH - full);
        err.println(IN_PLACE.formatted(format("[%s] %2d%% %s", bar, (int) (100 * forecast.share()), news)));
        hasBar = true;
    }

    private void clearBar() {
        if (hasBar) {
            err.println(IN_PLACE.formatted(""));
            hasBar = false;
        }
    }

    private double seconds() {
        return nanoTime.getAsLong() / 1e9;
    }

    private static String duration(double seconds) {
        if (seconds < 100) {
            return format("%.0f s", Math.ceil(seconds));
        }
        return seconds < 6000 ? format("%.0f min", seconds / 60) : format("%.1f h", seconds / 3600);
    }

    private static String format(String format, Object... values) {
        return String.format(Locale.ROOT, format, values);
    }
}
