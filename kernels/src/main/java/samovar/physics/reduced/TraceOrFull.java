package samovar.physics.reduced;

import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import samovar.chunk.CheckpointState;
import samovar.chunk.Chunks;
import samovar.physics.Integrator;
import samovar.physics.Step;
import samovar.result.Results;
import samovar.solver.ConvergenceException;
import samovar.solver.SolveProgress;
import samovar.solver.Solver;

/** Runs a trace through its reduced model or, where that is not accurate enough, through the full one. */
final class TraceOrFull implements Integrator {
    private static final long serialVersionUID = 1;

    private final TraceProblem problem;
    private final Solver solver;
    private @Nullable Integrator chosen;

    TraceOrFull(TraceProblem problem, Solver solver) {
        this.problem = problem;
        this.solver = solver;
    }

    @Override
    public boolean isFinished() {
        return chosen != null && chosen.isFinished();
    }

    @Override
    public void settle(Chunks chunks, Consumer<SolveProgress> watcher) {
        chosen(chunks, watcher).settle(chunks, watcher);
    }

    @Override
    public Step step(Chunks chunks, Consumer<SolveProgress> watcher) {
        return chosen(chunks, watcher).step(chunks, watcher);
    }

    /** The model is made again, with the same bits, so no snapshot holds it. */
    @Override
    public void keep(Chunks chunks, CheckpointState checkpoint) {
        if (!checkpoint.keepOr("reduced", chosen instanceof TraceIntegrator, false) && chosen == null) {
            chosen = full(chunks);
        }
        chosen(chunks, progress -> {}).keep(chunks, checkpoint);
    }

    @Override
    public boolean canBeKeptInMidSolve() {
        return chosen != null && chosen.canBeKeptInMidSolve();
    }

    @Override
    public boolean canTravel() {
        return chosen != null && chosen.canTravel();
    }

    @Override
    public Results results(Chunks chunks) {
        return Objects.requireNonNull(chosen).results(chunks);
    }

    private Integrator chosen(Chunks chunks, Consumer<SolveProgress> watcher) {
        if (chosen == null) {
            problem.base().start(solver).settle(chunks, watcher);
            chosen = TraceIntegrator.of(problem, solver, chunks).orElseGet(() -> {
                if (problem.isRequired()) {
                    throw new ConvergenceException(
                            "no small reduced model is accurate enough; raise time.tolerance, or set time.model = full");
                }
                return full(chunks);
            });
        }
        return chosen;
    }

    private Integrator full(Chunks chunks) {
        chunks.run(problem.full()::load);
        return problem.full().start(solver);
    }
}
