package samovar.physics.heat;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import samovar.chunk.CheckpointState;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.physics.model.StepBounds;
import samovar.physics.model.Timing;
import samovar.reduce.StepLimit;
import samovar.solver.ConvergenceException;

/** Chooses how long the next step should be, and whether the last one stands. */
final class StepController implements Serializable {
    private static final long serialVersionUID = 1;

    /** The first step tried, as a share of the end. */
    private static final double FIRST = 0.1;

    private static final double SAFETY = 0.9;

    /** What a step that has to be redone shrinks to, at least and at most. */
    private static final double MILDEST_CUT = 0.7;

    private static final double DEEPEST_CUT = 0.1;

    /** After a failure at a front, steps regain its length in about eight, and ten times that in twenty. */
    private static final double CREEP = 0.005;

    /** A limit that falls during a step is undercut by this much, so that the next try is sure to be shorter. */
    private static final double UNDERCUT = 0.99;

    /** A transient that is faster than the default floor dies away within a few steps. One that does not is a blow-up. */
    private static final int MOST_INACCURATE_STEPS = 200;

    /** Of the attempts within one fixed step. */
    private static final int MOST_FAILURES = 200;

    private final Timing timing;
    private final Grid grid;
    private final boolean fixed;
    private final double floor;
    private StepLimit wanted;
    private int inaccurateSteps;

    /** The end of a fixed step whose solves failed, and which automatic steps have taken over; else 0. */
    private double partsUntil;

    private int failures;

    /** The length of the last step that a front made too inaccurate, or 0, and the steps since. */
    private double failedAtFront;

    private int sinceFailure;

    StepController(Timing timing, Grid grid) {
        this.grid = grid;
        Double step = timing.step();
        fixed = step != null;
        this.timing = timing;
        floor = timing.pace().floor();
        wanted = step != null
                ? fixedStep()
                : new StepLimit(Math.max(floor, FIRST * timing.end()), "first", Index.ZERO).merge(maximum());
    }

    StepLimit wanted() {
        return wanted;
    }

    void keep(CheckpointState checkpoint) {
        wanted = checkpoint.keep("wanted", wanted);
        inaccurateSteps = checkpoint.keep("inaccurate-steps", inaccurateSteps);
        partsUntil = checkpoint.keepOr("parts-until", partsUntil, 0.0);
        failedAtFront = checkpoint.keepOr("failed-at-front", failedAtFront, 0.0);
        sinceFailure = checkpoint.keepOr("since-failure", sinceFailure, 0);
    }

    /** Holds the next step to the limit of the explicit terms at its start. A fixed step is left to be refused. */
    void restrict(double time, StepLimit stable) {
        if (fixed) {
            return;
        }
        if (stable.dt() < floor) {
            throw underFloor(time, stable);
        }
        wanted = wanted.merge(stable);
    }

    /** Whether a step keeps to the limit of the explicit terms at a time. If not, a shorter one is wanted. */
    boolean isStable(Breakpoints.Interval step, double time, StepLimit stable) {
        if (!step.exceeds(stable)) {
            return true;
        }
        if (fixed) {
            // Rounded down, so that it can be typed as it stands.
            BigDecimal largest =
                    BigDecimal.valueOf(stable.dt() * (1 + 1e-9)).round(new MathContext(6, RoundingMode.DOWN));
            throw timing.origin()
                    .refuse(String.format(
                            Locale.ROOT,
                            "found %s, which is unstable at t = %.6g; the largest stable step is %s, set by %s. Give that or less, or auto",
                            timing.step(),
                            time,
                            largest.doubleValue(),
                            describe(stable)));
        }
        if (wanted.dt() <= floor || step.length() <= floor) {
            throw underFloor(time, stable);
        }
        want(stable.lasting(Math.max(DEEPEST_CUT * step.length(), UNDERCUT * stable.dt())));
        return false;
    }

    /** Whether a step stands, given the longest that would have met the tolerance. Either way, it sets the next. */
    boolean accepts(Breakpoints.Interval step, StepLimit accuracy, boolean hasFront) {
        if (!fixed) {
            boolean stands = judge(step, accuracy);
            heedFront(step, accuracy, hasFront, stands);
            return stands;
        }
        boolean stands = partsUntil == 0 || judge(step, accuracy);
        double left = partsUntil - (stands ? step.to() : step.from());
        if (left < floor) {
            partsUntil = 0;
            wanted = fixedStep();
        } else if (left < 1.5 * wanted.dt()) {
            wanted = wanted.lasting(left <= wanted.dt() ? left : left / 2);
        }
        return stands;
    }

    /** A front's error leaps as it enters a cell, so the last estimate says little. Steps creep back to a length that failed. */
    private void heedFront(Breakpoints.Interval step, StepLimit accuracy, boolean hasFront, boolean stands) {
        if (!hasFront) {
            failedAtFront = 0;
        } else if (!stands) {
            failedAtFront = step.length();
            sinceFailure = 0;
        } else if (failedAtFront > 0) {
            sinceFailure++;
            double share = MILDEST_CUT * StrictMath.exp(CREEP * sinceFailure * sinceFailure);
            want(wanted.merge(accuracy.lasting(share * failedAtFront)));
        }
    }

    private boolean judge(Breakpoints.Interval step, StepLimit accuracy) {
        double dt = step.length();
        StepLimit safe = accuracy.lasting(SAFETY * accuracy.dt());
        if (accuracy.dt() >= dt) {
            inaccurateSteps = 0;
            StepLimit grown = new StepLimit(timing.pace().growth() * dt, "growth", Index.ZERO);
            // A step that was cut short to land does not hold back the next.
            want(safe.merge(grown.dt() >= wanted.dt() ? grown : wanted).merge(maximum()));
            return true;
        }
        if (wanted.dt() > floor && dt > floor) {
            want(safe.lasting(Math.max(DEEPEST_CUT * dt, Math.min(safe.dt(), MILDEST_CUT * dt))));
            return false;
        }
        if (floor > StepBounds.defaultFor(timing.end()).floor()) {
            throw underFloor(step.from(), accuracy);
        }
        if (++inaccurateSteps > MOST_INACCURATE_STEPS) {
            throw stuck(step, "the error stays above time.tolerance, as it does in thermal runaway");
        }
        return true;
    }

    /** Asks for a shorter step after one whose solves failed, or throws if there can be none. */
    void retryAfter(Breakpoints.Interval step, ConvergenceException failure, boolean isNonlinear) {
        failures = partsUntil == 0 ? 1 : failures + 1;
        // A linear solve that fails on the user's own step lacks iterations, and shorter steps would hide that without
        // end.
        if (fixed && (!isNonlinear || failures > MOST_FAILURES)) {
            throw stuck(step, String.valueOf(failure.getMessage()));
        }
        partsUntil = fixed ? Math.max(partsUntil, step.to()) : 0;
        if (wanted.dt() <= floor || step.length() <= floor) {
            throw stuck(step, String.valueOf(failure.getMessage()));
        }
        want(new StepLimit(DEEPEST_CUT * step.length(), "convergence", Index.ZERO));
    }

    private StepLimit fixedStep() {
        return new StepLimit(Objects.requireNonNull(timing.step()), "fixed", Index.ZERO);
    }

    private StepLimit maximum() {
        return new StepLimit(timing.pace().maximum(), "maximum", Index.ZERO);
    }

    private ConvergenceException underFloor(double time, StepLimit limit) {
        return new ConvergenceException(String.format(
                Locale.ROOT,
                "at t = %.6g the step must be at most %.3g, set by %s, which is under time.min-step = %.3g",
                time,
                limit.dt(),
                describe(limit),
                floor));
    }

    private String describe(StepLimit limit) {
        return limit.limiter() + " in the cell at "
                + grid.axes().stream()
                        .map(axis -> String.format(
                                Locale.ROOT,
                                "%s = %.6g",
                                axis.label(),
                                grid.spacing(axis).centre(limit.cell().get(axis))))
                        .collect(Collectors.joining(", "));
    }

    private void want(StepLimit limit) {
        wanted = limit.dt() > floor ? limit : new StepLimit(floor, "floor", limit.cell());
    }

    private ConvergenceException stuck(Breakpoints.Interval step, String cause) {
        return new ConvergenceException(String.format(
                Locale.ROOT,
                "at t = %.6g, with %s step of %.3g: %s",
                step.from(),
                fixed ? "a fixed" : "the shortest",
                step.length(),
                cause));
    }
}
