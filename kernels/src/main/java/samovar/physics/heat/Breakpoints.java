package samovar.physics.heat;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import samovar.grid.Index;
import samovar.physics.equation.Dependence;
import samovar.physics.integral.Moment;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Quantity;
import samovar.physics.model.Timing;
import samovar.reduce.StepLimit;

/** The times that steps must land on: the end, outputs, the jumps of loads, and what else a step would pass unseen. */
final class Breakpoints implements Serializable {
    private static final long serialVersionUID = 1;

    /** Times that differ by less than this share of the end are one time, rounded in two ways. */
    private static final double ROUNDING = 1e-13;

    /** A step may grow by this share to land. */
    private static final double STRETCH = 1e-6;

    /** The user chose a fixed step, so only a coefficient that it would miss by this share of its range shortens it. */
    private static final double GROSS_MISS = 0.02;

    /**
     * A step to take.
     *
     * @param limit its length, which is {@code to - from} but for rounding, and what set that
     * @param startTime when its first loads are read: at its start, or just after a jump there
     * @param loadTime when its last loads are read: at its end, or just before a jump there
     */
    record Interval(double from, double to, double startTime, double loadTime, StepLimit limit)
            implements Serializable {
        double length() {
            return limit.dt();
        }

        /** A stage's moment, with the loads of the whole step under a rule. */
        Moment loads(double time, Moment.Rule rule) {
            return new Moment(time, from, to, loadTime, rule);
        }

        /** Whether it is longer than a limit, by more than it may have grown to land. */
        boolean exceeds(StepLimit other) {
            return length() > (1 + 2 * STRETCH) * other.dt();
        }
    }

    private record Landing(double time, String cause) {}

    private final Timing timing;
    private final List<LoadHistory> signals;
    private final double[] jumps;
    private final double[] landings;
    private final double rounding;

    /** With no loads to follow. */
    Breakpoints(Timing timing) {
        this(timing, List.of(), List.of());
    }

    private Breakpoints(Timing timing, List<Quantity> quantities, List<LoadHistory> signals, double... landings) {
        this.landings = landings;
        this.timing = timing;
        this.signals = List.copyOf(signals);
        this.rounding = ROUNDING * timing.end();
        this.jumps = Stream.concat(
                        quantities.stream().map(Quantity::jumps),
                        signals.stream().map(LoadHistory::jumps))
                .flatMap(Collection::stream)
                .mapToDouble(time -> time)
                .sorted()
                .distinct()
                .toArray();
    }

    /** Fixed steps leave powers, sources and fluxes to their integrals. */
    static List<Quantity> followed(HeatModel model, Timing timing) {
        return timing.step() == null ? Dependence.quantities(model) : Dependence.coefficients(model);
    }

    /** Surveys what steps must follow. */
    static Breakpoints of(HeatProblem problem, Timing timing, double... landings) {
        List<Quantity> all = Dependence.quantities(problem.model());

        return new Breakpoints(
                timing,
                all,
                followed(problem.model(), timing).stream()
                        .flatMap(quantity ->
                                Controls.atBounds(quantity, problem.model().controls()))
                        .distinct()
                        .flatMap(quantity -> LoadHistory.of(quantity, problem.grid(), problem.reference(), timing))
                        .toList(),
                landings);
    }

    /** The step from a time, no longer than is wanted. Where a sliver would be left over, two steps share the way. */
    Interval next(double now, StepLimit wanted) {
        Landing landing = followingLoads(now, nextFixture(now), wanted.dt());
        double left = landing.time - now;
        if (Math.abs(left - wanted.dt()) <= rounding) {
            // The very same length keeps the operator as it is.
            return interval(now, landing.time, wanted);
        }
        if (left <= (1 + STRETCH) * wanted.dt()) {
            return interval(now, landing.time, new StepLimit(left, landing.cause, Index.ZERO));
        }
        StepLimit limit = left < 1.5 * wanted.dt() ? new StepLimit(left / 2, landing.cause, Index.ZERO) : wanted;
        // Multiples of the step are worked out afresh, so that rounding does not pile up.
        double to = now + limit.dt();
        double multiple = Math.rint(to / limit.dt()) * limit.dt();
        return interval(now, Math.abs(multiple - to) <= 4 * Math.ulp(to) ? multiple : to, limit);
    }

    /** When to read the loads that begin at a time. */
    double startTime(double time) {
        double jump = jumpAfter(time);
        return jump <= time + rounding ? jump : time;
    }

    /** When to read the loads that end at a time. */
    private double loadTime(double time) {
        double jump = jumpAfter(time - rounding);
        return jump <= time + rounding ? Math.nextDown(Math.min(jump, time)) : time;
    }

    Interval interval(double from, double to, StepLimit limit) {
        return new Interval(from, to, startTime(from), loadTime(to), limit);
    }

    private Landing nextFixture(double now) {
        Landing next = new Landing(timing.end(), "end");
        Double every = timing.outputEvery();
        if (every != null) {
            next = earlier(next, (Math.floor((now + rounding) / every) + 1) * every, "output");
        }
        next = earlier(next, firstAfter(landings, now + rounding), "output");
        return earlier(next, jumpAfter(now + rounding), "jump");
    }

    /** Brings a landing forward until the step sees all that the loads do on its way. */
    private Landing followingLoads(double now, Landing fixture, double wanted) {
        double share = timing.step() == null ? timing.tolerance() : GROSS_MISS;
        double left = fixture.time - now;
        double full = left <= (1 + STRETCH) * wanted ? fixture.time : now + (left < 1.5 * wanted ? left / 2 : wanted);
        double end = full;
        for (double before = Double.NaN; end != before; ) {
            before = end;
            for (LoadHistory signal : signals) {
                double followed = signal.followedUntil(now + rounding, end - rounding, share);
                end = followed < end - rounding ? followed : end;
            }
        }
        return end < full ? new Landing(end, "load") : fixture;
    }

    private Landing earlier(Landing landing, double time, String cause) {
        return time < landing.time - rounding ? new Landing(time, cause) : landing;
    }

    private double jumpAfter(double time) {
        return firstAfter(jumps, time);
    }

    private static double firstAfter(double[] times, double time) {
        int next = Math.abs(Arrays.binarySearch(times, time) + 1);
        return next < times.length ? times[next] : Double.POSITIVE_INFINITY;
    }
}
