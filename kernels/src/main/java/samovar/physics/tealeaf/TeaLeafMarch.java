package samovar.physics.tealeaf;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Chunks;
import samovar.device.Field;
import samovar.grid.Grid;
import samovar.grid.Spacing;
import samovar.physics.March;
import samovar.physics.Step;
import samovar.solver.Solve;
import samovar.solver.Solver;

/** A deck's time steps. The right-hand side of each is the last one's answer, so a step is a solve and nothing else. */
final class TeaLeafMarch implements March {
    private static final long serialVersionUID = 1;

    private final TeaLeafProblem problem;
    private final Solver solver;
    private Solver.@Nullable Prepared prepared;
    private int steps;
    private double time;

    TeaLeafMarch(TeaLeafProblem problem, Solver solver) {
        this.problem = problem;
        this.solver = solver;
    }

    @Override
    public boolean isFinished() {
        return problem.schedule().endsAfter(steps, time);
    }

    @Override
    public Step step(Chunks chunks, Consumer<Solve> watcher) {
        if (prepared == null) {
            prepared = solver.prepare(chunks);
        }
        Solve solve = prepared.solve(chunks, Field.U, watcher);
        time += solve.stepLimit().dt();
        steps++;
        return new Step(steps, time, solve.stepLimit(), solve.iterations(), solve.relativeResidual());
    }

    /** One job. */
    @Override
    public Map<String, Object> answers(Chunks chunks) {
        Totals totals = Totals.of(chunks, problem);
        Grid grid = problem.grid();
        double cells = (double) grid.shape().cells().product();
        double cellVolume = 1;
        for (Spacing spacing : grid.spacings()) {
            cellVolume *= spacing.width(0);
        }

        Map<String, Object> summary = new LinkedHashMap<>();
        summary.put("volume", cellVolume * cells);
        summary.put("mass", cellVolume * totals.density().value());
        summary.put("energy", cellVolume * totals.u().value());
        summary.put("u", cellVolume * totals.densityTimesU().value());

        Map<String, Object> answers = new LinkedHashMap<>();
        answers.put("max", totals.max().located(grid));
        answers.put("min", totals.min().located(grid));
        answers.put("mean", totals.u().value() / cells);
        answers.put("energy-imbalance", totals.imbalance());
        answers.put("tealeaf", summary);
        return answers;
    }
}
