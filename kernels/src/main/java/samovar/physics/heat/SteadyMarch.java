package samovar.physics.heat;

import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Chunks;
import samovar.chunk.Memory;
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
    private @Nullable Equations equations;
    private @Nullable Settling settling;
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
        SteadyState state = settling(chunks).finish(chunks, watcher);
        Equations solved = Objects.requireNonNull(equations);
        answers.take(0, state.readings(), state.balance());
        isFinished = true;
        StepLimit limit = new StepLimit(0, "steady", Index.ZERO);
        return new Step(1, 0, limit, solved.takeIterations(), solved.residual(), answers.ofStep());
    }

    @Override
    public Map<String, Object> answers(Chunks chunks) {
        return answers.ofRun();
    }

    @Override
    public boolean canBeKeptInMidSolve() {
        return true;
    }

    /** It has no two steps to be between. */
    @Override
    public void keep(Chunks chunks, Memory memory) {
        settling(chunks).keep(chunks, memory.in("settling"));
    }

    private Settling settling(Chunks chunks) {
        if (settling == null) {
            equations = new Equations(problem, Survey.of(chunks, problem.model()), solver);
            settling = new Settling(chunks, problem.model(), equations);
        }
        return settling;
    }
}
