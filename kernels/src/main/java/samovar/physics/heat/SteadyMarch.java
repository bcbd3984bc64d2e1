package samovar.physics.heat;

import java.util.Map;
import java.util.function.Consumer;
import samovar.chunk.Chunks;
import samovar.grid.Index;
import samovar.physics.March;
import samovar.physics.Step;
import samovar.physics.cells.Survey;
import samovar.reduce.StepLimit;
import samovar.solver.Solve;
import samovar.solver.Solver;

/** A steady case: one step, which takes no time. */
final class SteadyMarch implements March {
    private static final long serialVersionUID = 1;

    private final HeatProblem problem;
    private final Solver solver;
    private final Answers answers;
    private boolean isFinished;

    SteadyMarch(HeatProblem problem, Solver solver) {
        this.problem = problem;
        this.solver = solver;
        this.answers = new Answers(problem.model());
    }

    @Override
    public boolean isFinished() {
        return isFinished;
    }

    @Override
    public Step step(Chunks chunks, Consumer<Solve> watcher) {
        Equations equations = new Equations(problem, Survey.of(chunks, problem.model()), solver);
        SteadyState state = SteadyState.reach(chunks, problem.model(), equations, watcher);
        answers.take(0, state.readings(), state.balance());
        isFinished = true;
        StepLimit limit = new StepLimit(0, "steady", Index.ZERO);
        return new Step(1, 0, limit, equations.takeIterations(), equations.residual(), answers.ofStep());
    }

    @Override
    public Map<String, Object> answers(Chunks chunks) {
        return answers.ofRun();
    }
}
