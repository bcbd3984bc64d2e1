package samovar.physics.heat;

import java.io.Serializable;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import samovar.chunk.CheckpointState;
import samovar.chunk.Chunks;
import samovar.device.Field;
import samovar.device.Operator;
import samovar.physics.equation.Checked;
import samovar.physics.equation.Dependence;
import samovar.physics.equation.Fault;
import samovar.physics.equation.ModelStatistics;
import samovar.physics.heat.ImplicitStage.Slot;
import samovar.physics.model.Quantity;
import samovar.reduce.Any;
import samovar.solver.ConvergenceException;
import samovar.solver.LinearSystem;
import samovar.solver.SolveProgress;
import samovar.solver.Solver;
import samovar.solver.Spectrum;

/** Solves stages, linear or not, and counts the solver's iterations. */
final class StageSolver implements Serializable {
    private static final long serialVersionUID = 1;

    /** The time and the step length that the terms of a linear case depend on. */
    private record Terms(double time, double dt) implements Serializable {}

    private static final double SHORTER = 0.7;

    private final HeatProblem problem;
    private final ModelStatistics statistics;
    private final Solver solver;
    private final boolean isLinear;
    private final boolean operatorFollowsTime;
    private @Nullable LinearSystem system;

    /** What solves have learnt of the latest operator. It outlives a reload of the chunks, unlike the levels. */
    private @Nullable Spectrum spectrum;

    private @Nullable Terms latest;
    private @Nullable NonlinearIteration nonlinear;
    /** Stages at least this long start on graph levels, since structured ones were slow on one that was little longer. */
    private double graphsFrom = Double.NaN;

    private int iterations;
    private double residual;

    StageSolver(HeatProblem problem, ModelStatistics statistics, Solver solver) {
        this.problem = problem;
        this.statistics = statistics;
        this.solver = solver;
        this.isLinear = !NonlinearIteration.isNeeded(problem.model());
        Dependence onTime = Dependence.of(problem.model(), Quantity.Variable.TIME);
        this.operatorFollowsTime = onTime.conductance() || onTime.exchangeConductance();
    }

    ModelStatistics statistics() {
        return statistics;
    }

    /**
     * Leaves the answer in U. It takes one job besides the solver's, and two for each nonlinear iteration.
     *
     * @param seen the values of u so far, whose range counts as the field's
     */
    void solve(Chunks chunks, ImplicitStage stage, Extent seen, Consumer<SolveProgress> watcher) {
        pose(chunks, stage, seen);
        finish(chunks, watcher);
    }

    /** The first half of {@link #solve}: sets M, K and B. */
    void pose(Chunks chunks, ImplicitStage stage, Extent seen) {
        Terms terms = new Terms(operatorFollowsTime ? stage.moment().time() : 0, stage.dt());
        spectrum = terms.equals(latest) ? spectrum : null;
        latest = terms;
        nonlinear = newIteration(stage, seen);
        assemble(chunks, stage, !isLinear);
    }

    /** The second half, or what is left of it after a restore. */
    void finish(Chunks chunks, Consumer<SolveProgress> watcher) {
        if (nonlinear == null) {
            spectrum = solveLinear(chunks, watcher).spectrum().orElse(null);
            return;
        }
        ImplicitStage stage = nonlinear.stage();
        nonlinear.settle(chunks, move -> reassemble(chunks, stage, move), () -> {
            try {
                solveLinear(chunks, watcher);
            } finally {
                system = null;
            }
        });
    }

    /** Between steps. */
    void keep(CheckpointState checkpoint) {
        latest = checkpoint.keepNullable("terms", latest, Terms.class);
        spectrum = checkpoint.keepNullable("spectrum", spectrum, Spectrum.class);
        graphsFrom = checkpoint.keepOr("graph-levels-from", graphsFrom, Double.NaN);
    }

    /** During a solve of the steady stage. After a restore, {@link #finish} carries on with it. */
    void keepSteadySolve(Chunks chunks, ImplicitStage stage, CheckpointState checkpoint) {
        keep(checkpoint);
        iterations = checkpoint.keep("iterations", iterations);
        if (checkpoint.isRestoring()) {
            nonlinear = newIteration(stage, Extent.NONE);
        }
        if (nonlinear != null) {
            nonlinear.keep(chunks, checkpoint.in("relaxation"));
        }
        if (checkpoint.isRestoring()) {
            assemble(chunks, stage, false);
        }
        prepare(chunks).keepSolve(chunks, Field.U, Field.B, checkpoint.in("solve"));
    }

    /** The solver's iterations since the last call. */
    int takeIterations() {
        int taken = iterations;
        iterations = 0;
        return taken;
    }

    double tolerance() {
        return solver.tolerance();
    }

    /** The relative residual at which the last solve stopped. */
    double residual() {
        return residual;
    }

    private @Nullable NonlinearIteration newIteration(ImplicitStage stage, Extent seen) {
        return isLinear ? null : new NonlinearIteration(problem.model(), problem.reference(), stage, seen);
    }

    private void assemble(Chunks chunks, ImplicitStage stage, boolean beginsIteration) {
        ModelStatistics figures = statistics;
        Checked<Any> change = chunks.apply(chunk -> {
            StageAssembly assembly = StageAssembly.of(chunk);
            if (!stage.isSteady()) {
                assembly.beginFrom(stage.from());
            }
            if (beginsIteration) {
                NonlinearIteration.begin(chunk);
            }
            return assembly.assemble(stage, figures);
        });
        system = change.value().holds() ? null : system;
        Fault fault = change.fault();
        if (fault != null) {
            // Only the start of a step is sure to be a temperature that the case really reaches.
            throw isLinear || stage.from() == Slot.START ? fault.refusal() : new ConvergenceException(fault.message());
        }
    }

    private void reassemble(Chunks chunks, ImplicitStage stage, Chunks.Action move) {
        ModelStatistics figures = statistics;
        Fault fault = chunks.apply(chunk -> {
                    move.run(chunk);
                    return StageAssembly.of(chunk).assemble(stage, figures);
                })
                .fault();
        if (fault != null) {
            throw new ConvergenceException(fault.message());
        }
    }

    private LinearSystem prepare(Chunks chunks) {
        if (system == null) {
            system = solver.prepare(chunks, Operator.MAIN, spectrum, Objects.requireNonNull(latest).dt >= graphsFrom);
        }
        return system;
    }

    private SolveProgress solveLinear(Chunks chunks, Consumer<SolveProgress> watcher) {
        SolveProgress solve = prepare(chunks).solve(chunks, Field.U, Field.B, watcher);
        iterations += solve.iterations();
        residual = solve.relativeResidual();
        if (solve.hasSwitched()) {
            graphsFrom = SHORTER * Objects.requireNonNull(latest).dt;
        }
        return solve;
    }
}
