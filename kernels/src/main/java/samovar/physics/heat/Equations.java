package samovar.physics.heat;

import java.io.Serializable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Chunks;
import samovar.device.Field;
import samovar.physics.BadInputException;
import samovar.physics.cells.Dependence;
import samovar.physics.cells.Survey;
import samovar.physics.heat.Stage.Slot;
import samovar.physics.model.Quantity;
import samovar.solver.ConvergenceException;
import samovar.solver.Solve;
import samovar.solver.Solver;

/** Solves stages, linear or not, and counts the solver's iterations. */
final class Equations implements Serializable {
    private static final long serialVersionUID = 1;

    private final HeatProblem problem;
    private final Survey survey;
    private final Solver solver;
    private final boolean isLinear;
    private Solver.@Nullable Prepared prepared;
    private int iterations;
    private double residual;

    Equations(HeatProblem problem, Survey survey, Solver solver) {
        this.problem = problem;
        this.survey = survey;
        this.solver = solver;
        this.isLinear =
                !Dependence.of(problem.model(), Quantity.Variable.TEMPERATURE).any();
    }

    Survey survey() {
        return survey;
    }

    /**
     * Leaves the answer in U. It takes one job besides the solver's, and two for each nonlinear iteration.
     *
     * @param seen the values of u so far, whose range counts as the field's
     */
    void solve(Chunks chunks, Stage stage, Spread seen, Consumer<Solve> watcher) {
        Survey cells = survey;
        boolean iterates = !isLinear;
        Assembly.Outcome outcome = chunks.apply(chunk -> {
            Assembly assembly = Assembly.of(chunk);
            assembly.begin(stage);
            if (iterates) {
                assembly.forEach(Relaxation::begin);
            }
            return assembly.assemble(stage, cells);
        });
        String fault = outcome.fault();
        if (fault != null) {
            prepared = null;
            // Only the start of a step is sure to be a temperature that the case really reaches.
            throw isLinear || stage.from() == Slot.START
                    ? new BadInputException(fault)
                    : new ConvergenceException(fault);
        }
        solveLinear(chunks, outcome.changed(), watcher);
        if (iterates) {
            new Relaxation(problem.model(), problem.reference(), survey, stage, seen)
                    .settle(chunks, () -> solveLinear(chunks, true, watcher));
        }
    }

    /** The solver's iterations since the last call. */
    int takeIterations() {
        int taken = iterations;
        iterations = 0;
        return taken;
    }

    /** The relative residual at which the last solve stopped. */
    double residual() {
        return residual;
    }

    private void solveLinear(Chunks chunks, boolean changed, Consumer<Solve> watcher) {
        Solver.Prepared ready = changed ? null : prepared;
        if (ready == null) {
            prepared = null;
            ready = solver.prepare(chunks);
            prepared = ready;
        }
        Solve solve = ready.solve(chunks, Field.B, watcher);
        iterations += solve.iterations();
        residual = solve.relativeResidual();
    }
}
