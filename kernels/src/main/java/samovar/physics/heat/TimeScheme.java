package samovar.physics.heat;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import samovar.chunk.CheckpointState;
import samovar.chunk.Chunks;
import samovar.device.Field;
import samovar.physics.equation.ModelStatistics;
import samovar.physics.heat.Breakpoints.Interval;
import samovar.physics.heat.ImplicitStage.Slot;
import samovar.physics.integral.Moment;
import samovar.physics.model.Timing;
import samovar.physics.readings.Readings;
import samovar.reduce.StepLimit;
import samovar.reduce.Summary;
import samovar.solver.ConvergenceException;
import samovar.solver.SolveProgress;

/**
 * The time schemes. The implicit ones are made of backward Euler stages. The second-order one is Richardson's
 * extrapolation of a step taken whole and in halves. Alone, that overshoots by up to 3.6% where the step is far too
 * long, which an automatic step never is. A fixed step that may overshoot takes its second half again with the
 * correction added beforehand: still of second order, and then no mode changes sign.
 *
 * <p>The loads at the end of a step cancel in the extrapolation, which leaves those of the first half for all of the
 * step. So that stage takes their mean over the step, and the step gets their integral.
 */
final class TimeScheme implements Serializable {
    private static final long serialVersionUID = 1;

    /**
     * A step that has been tried.
     *
     * @param accuracy the longest step that would meet the tolerance
     * @param weights how often each stage's heat counts towards the step's
     */
    record Trial(Interval interval, StepLimit accuracy, Extent extent, Map<Slot, Integer> weights, boolean hasFront) {
        Trial(Interval interval, StepLimit accuracy, Extent extent, Map<Slot, Integer> weights) {
            this(interval, accuracy, extent, weights, false);
        }
    }

    /** A step that stands. */
    record Taken(Readings readings, EnergyBalance balance) {}

    private record Ending(Readings readings, EnumMap<Slot, EnergyBalance> balances) implements Summary<Ending> {
        @Override
        public Ending merge(Ending other) {
            EnumMap<Slot, EnergyBalance> both = new EnumMap<>(balances);
            other.balances.forEach((slot, balance) -> both.merge(slot, balance, EnergyBalance::merge));
            return new Ending(readings.merge(other.readings), both);
        }
    }

    private final Timing timing;
    private final StageSolver equations;
    private final double reference;
    private final boolean flows;

    /** Those of the latest attempt. */
    private final List<ImplicitStage> stages = new ArrayList<>();

    private Extent seen = Extent.NONE;
    private boolean wholeFirst;

    /** What a rejected step found ahead, and until when. It gives a field that starts from rest a range. */
    private Extent foreseen = Extent.NONE;

    private double foreseenUntil;

    TimeScheme(Timing timing, StageSolver equations, double reference, boolean flows) {
        this.flows = flows;
        this.timing = timing;
        this.equations = equations;
        this.reference = reference;
    }

    /** The fields that steps need, beside the equation's. */
    static List<Field> fields(Timing timing) {
        if (timing.isExplicit()) {
            return List.of(ImplicitStage.START, ExplicitStep.FIRST_HEATING, ExplicitStep.GAINED);
        }
        return Stream.concat(
                        Stream.of(ImplicitStage.START),
                        Slot.STORED.stream().filter(any -> !isOneStage(timing)).map(Slot::field))
                .toList();
    }

    /** A fixed step of first order needs no error estimate. */
    private static boolean isOneStage(Timing timing) {
        return timing.step() != null && timing.scheme() == Timing.Scheme.BACKWARD_EULER;
    }

    /** Between steps. */
    void keep(CheckpointState checkpoint) {
        seen = checkpoint.keep("seen", seen);
        foreseen = checkpoint.keep("foreseen", foreseen);
        foreseenUntil = checkpoint.keep("foreseen-until", foreseenUntil);
        wholeFirst = checkpoint.keep("whole-first", wholeFirst);
    }

    /** Leaves U at the end of the interval. Until {@link #accept}, another attempt starts where this one did. */
    Trial attempt(Chunks chunks, Interval interval, Consumer<SolveProgress> watcher) {
        stages.clear();
        return timing.isExplicit() ? explicit(chunks, interval) : implicit(chunks, interval, watcher);
    }

    private Trial explicit(Chunks chunks, Interval interval) {
        ErrorEstimate estimate = new ExplicitStep(interval, equations.statistics()).take(chunks);
        if (!Double.isFinite(estimate.error())) {
            throw new ConvergenceException("the solution is no longer finite");
        }
        StepLimit accuracy =
                estimate.longest(interval.length(), allowance(interval, estimate.extent()), timing.tolerance());
        return new Trial(interval, accuracy, estimate.extent(), ExplicitStep.WEIGHTS);
    }

    private Trial implicit(Chunks chunks, Interval interval, Consumer<SolveProgress> watcher) {
        double dt = interval.length();
        Moment end = timing.step() == null
                ? Moment.at(interval.loadTime())
                : interval.loads(interval.loadTime(), isOneStage(timing) ? Moment.Rule.MEAN : Moment.Rule.END);
        if (flows) {
            ImplicitStage predictor = new ImplicitStage(Slot.START, Slot.END, end, dt);
            FlowPredictor.carry(
                    chunks,
                    interval.startTime(),
                    interval.loadTime(),
                    () -> equations.solve(chunks, predictor, List.of(), seen, watcher));
        }

        if (isOneStage(timing)) {
            solve(chunks, new ImplicitStage(Slot.START, Slot.END, end, dt), watcher);
            return new Trial(interval, StepLimit.NONE, Extent.NONE, Map.of(Slot.END, 1));
        }
        return halved(chunks, interval, end, watcher);
    }

    /** Takes the step whole and in halves, given the moment of the stages that end it. */
    private Trial halved(Chunks chunks, Interval interval, Moment end, Consumer<SolveProgress> watcher) {
        double dt = interval.length();
        boolean extrapolates = timing.scheme() == Timing.Scheme.SECOND_ORDER;
        boolean fixed = timing.step() != null;
        Moment middle =
                interval.loads(interval.from() + dt / 2, extrapolates ? Moment.Rule.MEAN_OF_ALL : Moment.Rule.REST);
        ImplicitStage whole = new ImplicitStage(Slot.START, Slot.WHOLE, end, dt);
        ImplicitStage first = new ImplicitStage(Slot.START, Slot.MIDDLE, middle, dt / 2);
        ImplicitStage second = new ImplicitStage(Slot.MIDDLE, Slot.HALVES, end, dt / 2);
        // Each step begins with the operator that the last one ended on, but a nonlinear one has none
        // to keep, and its halves are safer guessed from the whole.
        wholeFirst = flows || equations.iterates() || !wholeFirst;
        for (ImplicitStage stage : wholeFirst ? List.of(whole, first, second) : List.of(first, second, whole)) {
            solve(chunks, stage, watcher);
        }
        ErrorEstimate estimate = ErrorEstimate.make(chunks, extrapolates);
        double allowed = allowance(interval, estimate.extent());
        StepLimit accuracy = estimate.longest(dt, allowed, timing.tolerance());
        if (fixed && estimate.dipsAtFront(allowed)) {
            // At a sharp front the halves stand as they are, but for the second one's loads.
            Moment means = interval.loads(interval.loadTime(), Moment.Rule.MEAN);

            solve(chunks, new ImplicitStage(Slot.MIDDLE, Slot.END, means, dt / 2), watcher);
            wholeFirst = true;
            return new Trial(interval, accuracy, estimate.extent(), Map.of(Slot.MIDDLE, 1, Slot.END, 1));
        }
        if (fixed && estimate.error() > allowed && estimate.mayOvershoot()) {
            solve(chunks, new ImplicitStage(Slot.CORRECTED_MIDDLE, Slot.END, end, dt / 2), watcher);
            wholeFirst = true;
            return new Trial(
                    interval,
                    accuracy,
                    estimate.extent(),
                    Map.of(Slot.MIDDLE, 2, Slot.HALVES, 1, Slot.WHOLE, -1, Slot.END, 1));
        }
        Map<Slot, Integer> weights = extrapolates
                ? Map.of(Slot.MIDDLE, 2, Slot.HALVES, 2, Slot.WHOLE, -1)
                : Map.of(Slot.MIDDLE, 1, Slot.HALVES, 1);
        return new Trial(interval, accuracy, estimate.extent(), weights, estimate.hasFront(allowed));
    }

    /** One job. */
    Taken accept(Chunks chunks, Trial trial) {
        seen = seen.merge(trial.extent);
        ModelStatistics statistics = equations.statistics();
        double time = trial.interval.loadTime();
        equations.conclude(chunks, time);
        Ending ending = chunks.apply(chunk -> {
                    StageAssembly assembly = StageAssembly.of(chunk);
                    EnumMap<Slot, EnergyBalance> balances = assembly.endStep();
                    return assembly.equation()
                            .checked(new Ending(
                                    Readings.of(assembly.equation(), statistics, Moment.at(time)), balances));
                })
                .orRefuse();
        EnergyBalance balance = ending.balances.entrySet().stream()
                .map(stage -> stage.getValue()
                        .times(stage.getKey() == Slot.START ? 1 : trial.weights.getOrDefault(stage.getKey(), 0)))
                .reduce(EnergyBalance.zero(), EnergyBalance::merge);
        return new Taken(ending.readings, balance);
    }

    /** How the latest attempt went. */
    TakenStep taken(Trial trial) {
        Interval interval = trial.interval;
        return new TakenStep(
                interval.from(),
                interval.to(),
                interval.loadTime(),
                stages.stream()
                        .filter(stage -> trial.weights.containsKey(stage.into()))
                        .toList());
    }

    private void solve(Chunks chunks, ImplicitStage stage, Consumer<SolveProgress> watcher) {
        equations.solve(chunks, stage, stages, seen, watcher);
        stages.add(stage);
    }

    private double allowance(Interval interval, Extent extent) {
        if (interval.to() > foreseenUntil) {
            foreseen = extent;
            foreseenUntil = interval.to();
        }
        return seen.merge(extent).merge(foreseen).allowance(timing.tolerance(), reference);
    }
}
