package samovar.physics.heat;

import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import samovar.chunk.CheckpointState;
import samovar.chunk.Chunks;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.device.Operator;
import samovar.physics.electric.JouleHeating;
import samovar.physics.equation.Checked;
import samovar.physics.equation.Coupling;
import samovar.physics.equation.Dependence;
import samovar.physics.equation.Fault;
import samovar.physics.equation.ModelStatistics;
import samovar.physics.heat.ImplicitStage.Slot;
import samovar.physics.model.Quantity;
import samovar.reduce.Any;
import samovar.result.ResultField;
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
    private final Coupling coupling;

    private final boolean operatorFollowsTime;
    private @Nullable LinearSystem system;

    /** What solves have learnt of the latest operator. It outlives a reload of the chunks, unlike the levels. */
    private @Nullable Spectrum spectrum;

    private @Nullable Terms latest;
    private @Nullable NonlinearIteration nonlinear;
    /** Stages at least this long start on graph levels, since structured ones were slow on one that was little longer. */
    private double graphsFrom = Double.NaN;

    private List<ResultField> coupled = List.of();
    private int iterations;
    private double residual;

    /** Whether U is a guess, and the first residual of the step's latest stage that had none. */
    private boolean isGuessed;

    private double unguessedResidual;

    StageSolver(Chunks chunks, HeatProblem problem, ModelStatistics statistics, Solver solver) {
        this.problem = problem;
        this.statistics = statistics;
        this.solver = solver;
        this.coupling = JouleHeating.start(chunks, problem.model(), statistics, solver);
        FlowBalance.run(chunks, problem.model(), solver);
        Dependence onTime = Dependence.of(problem.model(), Quantity.Variable.TIME);
        this.operatorFollowsTime = onTime.conductance() || onTime.exchangeConductance();
    }

    /** Whether a time step is nonlinear. */
    boolean iterates() {
        return NonlinearIteration.isNeeded(problem.model(), false);
    }

    ModelStatistics statistics() {
        return statistics;
    }

    /**
     * Leaves the answer in U. It takes one job besides the solver's, and two for each nonlinear iteration.
     *
     * @param earlier the stages of this attempt at the step, which give a first guess
     * @param seen the values of u so far, whose range counts as the field's
     */
    void solve(
            Chunks chunks,
            ImplicitStage stage,
            List<ImplicitStage> earlier,
            Extent seen,
            Consumer<SolveProgress> watcher) {
        pose(chunks, stage, earlier, seen);
        finish(chunks, watcher, () -> {});
    }

    /** The first half of {@link #solve}: sets M, K and B. */
    void pose(Chunks chunks, ImplicitStage stage, List<ImplicitStage> earlier, Extent seen) {
        Terms terms = new Terms(operatorFollowsTime ? stage.moment().time() : 0, stage.dt());
        spectrum = terms.equals(latest) ? spectrum : null;
        latest = terms;
        nonlinear = newIteration(stage, seen);
        boolean iterates = nonlinear != null;
        List<ImplicitStage> before = List.copyOf(earlier);
        isGuessed = !iterates && stage.guess(before, true) != null;
        Fault fault = assemble(chunks, stage, chunk -> {
            Expression guess = stage.guess(before, !iterates);
            if (guess != null) {
                StageAssembly.of(chunk).beginAt(guess);
            } else if (!stage.isSteady()) {
                StageAssembly.of(chunk).beginFrom(stage.from());
            }
            if (iterates) {
                NonlinearIteration.begin(chunk);
            }
        });
        require(fault, !iterates || stage.from() == Slot.START);
    }

    /** The second half, or what is left of it after a restore. Takes what follows each linear solve. */
    void finish(Chunks chunks, Consumer<SolveProgress> watcher, Runnable afterSolve) {
        if (nonlinear == null) {
            spectrum = solveLinear(chunks, watcher).spectrum().orElse(null);
            afterSolve.run();
            return;
        }
        ImplicitStage stage = nonlinear.stage();
        nonlinear.settle(chunks, move -> require(assemble(chunks, stage, move), false), () -> {
            try {
                solveLinear(chunks, watcher);
                afterSolve.run();
            } finally {
                system = null;
            }
        });
    }

    /** Brings the coupled equation to the U that stands at a time, and reads its results. */
    void conclude(Chunks chunks, double time) {
        require(coupling.follow(chunks), false);
        coupled = coupling.read(chunks, time);
    }

    /** What {@link #conclude} has read. */
    List<ResultField> coupled() {
        return coupled;
    }

    /** Between steps. */
    void keep(Chunks chunks, CheckpointState checkpoint) {
        coupling.keep(chunks, checkpoint.in("coupling"));
        latest = checkpoint.keepNullable("terms", latest, Terms.class);
        spectrum = checkpoint.keepNullable("spectrum", spectrum, Spectrum.class);
        graphsFrom = checkpoint.keepOr("graph-levels-from", graphsFrom, Double.NaN);
    }

    /** During a solve of the steady stage. After a restore, {@link #finish} carries on with it. */
    void keepSteadySolve(Chunks chunks, ImplicitStage stage, CheckpointState checkpoint) {
        keep(chunks, checkpoint);
        iterations = checkpoint.keep("iterations", iterations);
        if (checkpoint.isRestoring()) {
            nonlinear = newIteration(stage, Extent.NONE);
        }
        if (nonlinear != null) {
            nonlinear.keep(chunks, checkpoint.in("relaxation"));
        }
        if (checkpoint.isRestoring()) {
            require(setTerms(chunks, stage, chunk -> {}), true);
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
        return !NonlinearIteration.isNeeded(problem.model(), stage.isSteady())
                ? null
                : new NonlinearIteration(problem.model(), problem.reference(), stage, seen);
    }

    /** Moves U, solves any coupled equation there, and sets the stage's terms. Returns the first value out of range. */
    private @Nullable Fault assemble(Chunks chunks, ImplicitStage stage, Chunks.Action move) {
        if (!coupling.followsTemperature()) {
            return setTerms(chunks, stage, move);
        }
        chunks.run(move);
        Fault fault = coupling.follow(chunks);
        return fault != null ? fault : setTerms(chunks, stage, chunk -> {});
    }

    private @Nullable Fault setTerms(Chunks chunks, ImplicitStage stage, Chunks.Action move) {
        ModelStatistics figures = statistics;
        Checked<Any> change = chunks.apply(chunk -> {
            move.run(chunk);
            return StageAssembly.of(chunk).assemble(stage, figures);
        });
        system = change.value().holds() ? null : system;
        boolean carries = stage.isSteady() && problem.model().flow() != null && change.fault() == null;
        return carries ? SteadyAdvection.pose(chunks, problem.grid(), stage.moment()) : change.fault();
    }

    /** Only the start of a step is sure to be a temperature that the case really reaches. */
    private static void require(@Nullable Fault fault, boolean isReached) {
        if (fault != null) {
            throw isReached ? fault.refusal() : new ConvergenceException(fault.message());
        }
    }

    private LinearSystem prepare(Chunks chunks) {
        if (system == null) {
            Solver enough =
                    nonlinear == null ? solver : solver.loosenedTo(nonlinear.linearTolerance(solver.tolerance()));
            system = enough.prepare(chunks, Operator.MAIN, spectrum, Objects.requireNonNull(latest).dt >= graphsFrom);
        }
        return system;
    }

    private SolveProgress solveLinear(Chunks chunks, Consumer<SolveProgress> watcher) {
        SolveProgress solve =
                prepare(chunks).solve(chunks, Field.U, Field.B, isGuessed ? unguessedResidual : 0, watcher);
        unguessedResidual = isGuessed ? unguessedResidual : solve.firstResidual();
        iterations += solve.iterations();
        residual = solve.relativeResidual();
        if (solve.hasSwitched()) {
            graphsFrom = SHORTER * Objects.requireNonNull(latest).dt;
        }
        return solve;
    }
}
