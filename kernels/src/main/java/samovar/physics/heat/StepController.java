package samovar.physics.heat;

import java.io.Serializable;
import java.util.Locale;
import samovar.grid.Index;
import samovar.physics.model.Timing;
import samovar.reduce.StepLimit;
import samovar.solver.ConvergenceException;

/** Chooses how long the next step should be, and whether the last one stands. */
final class StepController implements Serializable {
    private static final long serialVersionUID = 1;

    /** The first step tried, and the shortest, as shares of the end. */
    private static final double FIRST = 0.1;

    private static final double FLOOR = 1e-12;

    private static final double GROWTH = 2;
    private static final double SAFETY = 0.9;

    /** What a step that has to be redone shrinks to, at least and at most. */
    private static final double MILDEST_CUT = 0.7;

    private static final double DEEPEST_CUT = 0.1;

    /** A transient that is faster than the floor dies away within a few steps. One that does not is a blow-up. */
    private static final int MOST_INACCURATE_STEPS = 200;

    private final boolean fixed;
    private final double floor;
    private StepLimit wanted;
    private int inaccurateSteps;

    StepController(Timing timing) {
        Double step = timing.step();
        fixed = step != null;
        floor = FLOOR * timing.end();
        wanted = step != null
                ? new StepLimit(step, "fixed", Index.ZERO)
                : new StepLimit(FIRST * timing.end(), "first", Index.ZERO);
    }

    StepLimit wanted() {
        return wanted;
    }

    /** Whether a step stands, given the longest that would have met the tolerance. Either way, it sets the next. */
    boolean accepts(Schedule.Interval step, StepLimit accuracy) {
        if (fixed) {
            return true;
        }
        double dt = step.length();
        StepLimit safe = new StepLimit(SAFETY * accuracy.dt(), accuracy.limiter(), accuracy.cell());
        if (accuracy.dt() >= dt) {
            inaccurateSteps = 0;
            // A step that was cut short to land does not hold back the next.
            want(safe.merge(GROWTH * dt >= wanted.dt() ? new StepLimit(GROWTH * dt, "growth", Index.ZERO) : wanted));
            return true;
        }
        if (wanted.dt() > floor && dt > floor) {
            want(new StepLimit(
                    Math.max(DEEPEST_CUT * dt, Math.min(safe.dt(), MILDEST_CUT * dt)), safe.limiter(), safe.cell()));
            return false;
        }
        if (++inaccurateSteps > MOST_INACCURATE_STEPS) {
            throw stuck(step, "the error stays above time.tolerance, as it does in thermal runaway");
        }
        return true;
    }

    /** Asks for a shorter step after one whose solves failed, or throws if there can be none. */
    void retryAfter(Schedule.Interval step, ConvergenceException failure) {
        if (fixed || wanted.dt() <= floor || step.length() <= floor) {
            throw stuck(step, String.valueOf(failure.getMessage()));
        }
        want(new StepLimit(DEEPEST_CUT * step.length(), "convergence", Index.ZERO));
    }

    private void want(StepLimit limit) {
        wanted = limit.dt() > floor ? limit : new StepLimit(floor, "floor", limit.cell());
    }

    private ConvergenceException stuck(Schedule.Interval step, String cause) {
        return new ConvergenceException(String.format(
                Locale.ROOT,
                "at t = %.6g, with %s step of %.3g: %s",
                step.from(),
                fixed ? "a fixed" : "the shortest",
                step.length(),
                cause));
    }
}
