package samovar.physics.fit;

import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import samovar.chunk.CheckpointState;
import samovar.chunk.Chunks;
import samovar.physics.Integrator;
import samovar.physics.Step;
import samovar.physics.equation.ModelStatistics;
import samovar.physics.heat.HeatProblem;
import samovar.physics.heat.Replay;
import samovar.physics.heat.TakenStep;
import samovar.physics.readings.Readings;
import samovar.reduce.StepLimit;
import samovar.result.Results;
import samovar.solver.SolveProgress;
import samovar.solver.Solver;

/** A transient on another run's steps. Its results then differ from that run's smoothly, with no noise from the choice of steps. */
final class FrozenTransient implements Integrator {
    private static final long serialVersionUID = 1;

    private final HeatProblem problem;
    private final Solver solver;
    private final List<TakenStep> steps;
    private @Nullable ModelStatistics statistics;
    private @Nullable Replay replay;
    private int taken;

    FrozenTransient(HeatProblem problem, Solver solver, List<TakenStep> steps) {
        this.problem = problem;
        this.solver = solver;
        this.steps = steps;
    }

    @Override
    public boolean isFinished() {
        return taken == steps.size();
    }

    @Override
    public void settle(Chunks chunks, Consumer<SolveProgress> watcher) {
        statistics = ModelStatistics.of(chunks, problem.model());
        Replay.rewind(chunks, problem, solver);
        replay = new Replay(chunks, problem, statistics, solver);
    }

    @Override
    public Step step(Chunks chunks, Consumer<SolveProgress> watcher) {
        TakenStep step = steps.get(taken++);
        Objects.requireNonNull(replay).take(chunks, step, stage -> {});
        return new Step(taken, step.to(), StepLimit.NONE, 0, 0, results(chunks));
    }

    @Override
    public void keep(Chunks chunks, CheckpointState checkpoint) {
        throw new UnsupportedOperationException("a fit keeps only whole runs");
    }

    @Override
    public Results results(Chunks chunks) {
        ModelStatistics figures = Objects.requireNonNull(statistics);
        return Readings.take(
                        chunks, figures, taken == 0 ? 0 : steps.get(taken - 1).readTime())
                .results(problem.model(), figures);
    }
}
