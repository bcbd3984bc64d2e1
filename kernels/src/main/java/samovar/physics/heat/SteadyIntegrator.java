package samovar.physics.heat;

import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import samovar.chunk.CheckpointState;
import samovar.chunk.Chunks;
import samovar.grid.Index;
import samovar.physics.Integrator;
import samovar.physics.Step;
import samovar.physics.equation.ModelStatistics;
import samovar.physics.integral.Moment;
import samovar.reduce.StepLimit;
import samovar.result.Results;
import samovar.solver.SolveProgress;
import samovar.solver.Solver;

/** A steady case: one step, which takes no time. */
final class SteadyIntegrator implements Integrator {
    private static final long serialVersionUID = 1;

    private final HeatProblem problem;
    private final Solver solver;
    private final RunningResults answers;
    private @Nullable StageSolver equations;
    private @Nullable SteadySolve settling;
    private boolean isFinished;

    SteadyIntegrator(HeatProblem problem, Solver solver) {
        this.problem = problem;
        this.solver = solver;
        this.answers = new RunningResults(problem.model());
    }

    @Override
    public boolean isFinished() {
        return isFinished;
    }

    @Override
    public Step step(Chunks chunks, Consumer<SolveProgress> watcher) {
        SteadySolve.Reached state = settling(chunks).finish(chunks, watcher);
        StageSolver solved = Objects.requireNonNull(equations);
        answers.take(0, state.readings(), state.balance());
        isFinished = true;
        StepLimit limit = new StepLimit(0, "steady", Index.ZERO);
        return new Step(
                1,
                0,
                limit,
                solved.takeIterations(),
                solved.residual(),
                answers.ofStep(solved.statistics()).and(solved.coupled()));
    }

    @Override
    public Results results(Chunks chunks) {
        StageSolver solved = Objects.requireNonNull(equations);
        return answers.ofRun(solved.statistics()).and(solved.coupled());
    }

    @Override
    public boolean canBeKeptInMidSolve() {
        return true;
    }

    /** It has no two steps to be between. */
    @Override
    public void keep(Chunks chunks, CheckpointState checkpoint) {
        settling(chunks).keep(chunks, checkpoint.in("settling"));
    }

    private SteadySolve settling(Chunks chunks) {
        if (settling == null) {
            equations = new StageSolver(chunks, problem, ModelStatistics.of(chunks, problem.model()), solver);
            settling = new SteadySolve(chunks, problem.model(), equations, Moment.at(0));
        }
        return settling;
    }
}
