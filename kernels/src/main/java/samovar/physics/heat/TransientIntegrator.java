package samovar.physics.heat;

import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import samovar.chunk.CheckpointState;
import samovar.chunk.Chunks;
import samovar.device.Field;
import samovar.physics.Integrator;
import samovar.physics.Step;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.Limiter;
import samovar.physics.equation.ModelStatistics;
import samovar.physics.integral.Moment;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Timing;
import samovar.physics.readings.Readings;
import samovar.reduce.StepLimit;
import samovar.result.Results;
import samovar.solver.ConvergenceException;
import samovar.solver.SolveProgress;
import samovar.solver.Solver;

/** A case on its way from time 0 to its end. */
final class TransientIntegrator implements Integrator {
    private static final long serialVersionUID = 1;

    private final HeatProblem problem;
    private final Timing timing;
    private final Solver solver;
    private final Breakpoints schedule;
    private final StepController controller;
    private final Controls controls;
    private final RunningResults answers;
    private @Nullable StageSolver equations;
    private @Nullable TimeScheme stepper;
    private @Nullable Stability stability;
    private @Nullable SteadySolve settling;
    private @Nullable TakenStep latest;
    private boolean isSettled;
    private int steps;
    private double time;

    TransientIntegrator(HeatProblem problem, Timing timing, Solver solver, double... landings) {
        this.problem = problem;
        this.timing = timing;
        this.solver = solver;
        this.schedule = Breakpoints.of(problem, timing, landings);
        this.controller = new StepController(timing, problem.grid());
        this.controls = new Controls(problem.model(), timing);
        this.answers = new RunningResults(problem.model());
    }

    @Override
    public boolean isFinished() {
        return time >= timing.end();
    }

    @Override
    public void settle(Chunks chunks, Consumer<SolveProgress> watcher) {
        if (isSettled) {
            return;
        }
        ModelStatistics statistics = equations(chunks).statistics();
        if (timing.fromSteadyState()) {
            settling(chunks).finish(chunks, watcher);
            setEquation(chunks, problem.model(), problem.reference());
        }
        answers.take(0, Readings.take(chunks, statistics, 0), EnergyBalance.zero());
        isSettled = true;
    }

    @Override
    public boolean canBeKeptInMidSolve() {
        return !isSettled;
    }

    @Override
    public void keep(Chunks chunks, CheckpointState checkpoint) {
        isSettled = checkpoint.keep("settled", isSettled);
        if (!isSettled) {
            settling(chunks).keep(chunks, checkpoint.in("settling"));
            return;
        }
        steps = checkpoint.keep("steps", steps);
        time = checkpoint.keep("time", time);
        equations(chunks).keep(chunks, checkpoint.in("equations"));
        Objects.requireNonNull(stepper).keep(checkpoint.in("stepper"));
        controller.keep(checkpoint.in("controller"));
        controls.keep(checkpoint.in("controls"));
        answers.keep(checkpoint.in("answers"));
        checkpoint.keepField("u", chunks, Field.U);
    }

    @Override
    public Step step(Chunks chunks, Consumer<SolveProgress> watcher) {
        settle(chunks, watcher);
        StageSolver solved = equations(chunks);
        TimeScheme scheme = Objects.requireNonNull(stepper);
        TimeScheme.Trial trial = goodTrial(chunks, scheme, watcher);
        TimeScheme.Taken taken = scheme.accept(chunks, trial);
        latest = scheme.taken(trial);
        time = trial.interval().to();
        answers.take(time, taken.readings(), taken.balance());
        StepLimit limit = trial.interval().limit();
        return new Step(
                ++steps,
                time,
                limit,
                solved.takeIterations(),
                solved.residual(),
                answers.ofStep(solved.statistics()).and(solved.coupled()).and(controls.fields()),
                Limiter.sets(limit) ? problem.grid().centre(limit.cell()) : List.of());
    }

    @Override
    public Results results(Chunks chunks) {
        StageSolver solved = equations(chunks);
        return answers.ofRun(solved.statistics()).and(solved.coupled()).and(controls.fields());
    }

    /** How the latest step was taken. */
    TakenStep latest() {
        return Objects.requireNonNull(latest);
    }

    private TimeScheme.Trial goodTrial(Chunks chunks, TimeScheme scheme, Consumer<SolveProgress> watcher) {
        Stability limits = Objects.requireNonNull(stability);
        ModelStatistics statistics = equations(chunks).statistics();
        controls.begin(chunks, statistics, schedule.startTime(time));
        StepLimit atStart = limits.atStart(chunks, schedule.startTime(time));
        controller.restrict(time, atStart);
        while (true) {
            Breakpoints.Interval interval = controls.next(chunks, schedule, time, controller.wanted());
            if (!controller.isStable(interval, time, atStart)
                    || !controller.isStable(interval, interval.to(), limits.ahead(chunks, interval.loadTime()))) {
                continue;
            }
            TimeScheme.Trial trial;
            try {
                trial = scheme.attempt(chunks, interval, watcher);
            } catch (ConvergenceException e) {
                controller.retryAfter(interval, e, NonlinearIteration.isNeeded(problem.model(), false));
                continue;
            }
            if (controller.accepts(interval, trial.accuracy(), trial.hasFront())
                    && controls.accept(chunks, statistics, interval)) {
                return trial;
            }
        }
    }

    /** The first call checks the cells, and makes all that depends on them. */
    private StageSolver equations(Chunks chunks) {
        if (equations == null) {
            HeatModel model = problem.model();
            ModelStatistics statistics = ModelStatistics.of(chunks, model);
            equations = new StageSolver(chunks, problem, statistics, solver);
            stepper = new TimeScheme(timing, equations, problem.reference(), model.flow() != null);
            stability = new Stability(model, timing, statistics);
        }
        return equations;
    }

    /** The first call gives the chunks the loads' averages over time. */
    private SteadySolve settling(Chunks chunks) {
        if (settling == null) {
            StageSolver steady = equations(chunks);
            HeatModel model = problem.model();
            HeatModel averaged = model.steady(model.initialTemperature());
            setEquation(chunks, averaged, problem.reference());
            settling = new SteadySolve(chunks, averaged, steady, Moment.over(timing.end()));
        }
        return settling;
    }

    private static void setEquation(Chunks chunks, HeatModel model, double reference) {
        chunks.run(chunk -> StageAssembly.attach(DiffusionEquation.of(chunk).geometry(), model, reference));
    }
}
