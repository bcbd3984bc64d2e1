package samovar.physics.heat;

import java.io.Serializable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Chunks;
import samovar.chunk.Memory;
import samovar.device.Field;
import samovar.physics.BadInputException;
import samovar.physics.cells.Dependence;
import samovar.physics.cells.Survey;
import samovar.physics.heat.Stage.Slot;
import samovar.physics.model.Quantity;
import samovar.solver.ConvergenceException;
import samovar.solver.Solve;
import samovar.solver.Solver;
import samovar.solver.Spectrum;

/** Solves stages, linear or not, and counts the solver's iterations. */
final class Equations implements Serializable {
    private static final long serialVersionUID = 1;

    /** The time and the step length that the terms of a linear case depend on. */
    private record Terms(double time, double dt) implements Serializable {}

    private final HeatProblem problem;
    private final Survey survey;
    private final Solver solver;
    private final boolean isLinear;
    private final boolean operatorFollowsTime;
    private Solver.@Nullable Prepared prepared;

    /** What solves have learnt of the latest operator. It outlives a reload of the chunks, unlike the levels. */
    private @Nullable Spectrum spectrum;

    private @Nullable Terms latest;
    private @Nullable Relaxation relaxation;
    private int iterations;
    private double residual;

    Equations(HeatProblem problem, Survey survey, Solver solver) {
        this.problem = problem;
        this.survey = survey;
        this.solver = solver;
        this.isLinear =
                !Dependence.of(problem.model(), Quantity.Variable.TEMPERATURE).any();
        Dependence onTime = Dependence.of(problem.model(), Quantity.Variable.TIME);
        this.operatorFollowsTime = onTime.capacity() || onTime.conductance() || onTime.exchangeConductance();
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
        pose(chunks, stage, seen);
        finish(chunks, watcher);
    }

    /** The first half of {@link #solve}: sets M, K and B. */
    void pose(Chunks chunks, Stage stage, Spread seen) {
        Terms terms = new Terms(operatorFollowsTime ? stage.time() : 0, stage.dt());
        spectrum = terms.equals(latest) ? spectrum : null;
        latest = terms;
        relaxation = newRelaxation(stage, seen);
        assemble(chunks, stage, !isLinear);
    }

    /** The second half, or what is left of it after a restore. */
    void finish(Chunks chunks, Consumer<Solve> watcher) {
        if (relaxation == null) {
            spectrum = solveLinear(chunks, watcher).spectrum().orElse(null);
            return;
        }
        relaxation.settle(chunks, () -> {
            try {
                solveLinear(chunks, watcher);
            } finally {
                prepared = null;
            }
        });
    }

    /** Between steps. */
    void keep(Memory memory) {
        latest = memory.keepNullable("terms", latest, Terms.class);
        spectrum = memory.keepNullable("spectrum", spectrum, Spectrum.class);
    }

    /** During a solve of the steady stage. After a restore, {@link #finish} carries on with it. */
    void keepSteadySolve(Chunks chunks, Memory memory) {
        keep(memory);
        iterations = memory.keep("iterations", iterations);
        if (memory.isRestoring()) {
            relaxation = newRelaxation(Stage.STEADY, Spread.NONE);
        }
        if (relaxation != null) {
            relaxation.keep(chunks, memory.in("relaxation"));
        }
        if (memory.isRestoring()) {
            assemble(chunks, Stage.STEADY, false);
        }
        prepare(chunks).keepSolve(chunks, Field.B, memory.in("solve"));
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

    private @Nullable Relaxation newRelaxation(Stage stage, Spread seen) {
        return isLinear ? null : new Relaxation(problem.model(), problem.reference(), survey, stage, seen);
    }

    private void assemble(Chunks chunks, Stage stage, boolean beginsRelaxation) {
        Survey cells = survey;
        Assembly.Outcome outcome = chunks.apply(chunk -> {
            Assembly assembly = Assembly.of(chunk);
            assembly.begin(stage);
            if (beginsRelaxation) {
                assembly.forEach(Relaxation::begin);
            }
            return assembly.assemble(stage, cells);
        });
        prepared = outcome.changed() ? null : prepared;
        String fault = outcome.fault();
        if (fault != null) {
            // Only the start of a step is sure to be a temperature that the case really reaches.
            throw isLinear || stage.from() == Slot.START
                    ? new BadInputException(fault)
                    : new ConvergenceException(fault);
        }
    }

    private Solver.Prepared prepare(Chunks chunks) {
        if (prepared == null) {
            prepared = solver.prepare(chunks, spectrum);
        }
        return prepared;
    }

    private Solve solveLinear(Chunks chunks, Consumer<Solve> watcher) {
        Solve solve = prepare(chunks).solve(chunks, Field.B, watcher);
        iterations += solve.iterations();
        residual = solve.relativeResidual();
        return solve;
    }
}
