package samovar.physics.heat;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import samovar.chunk.CheckpointState;
import samovar.chunk.Chunks;
import samovar.physics.Integrator;
import samovar.physics.Step;
import samovar.result.Results;
import samovar.solver.SolveProgress;
import samovar.solver.Solver;

/** A transient with implicit steps, which notes how it takes each. */
public final class RecordedTransient implements Integrator {
    private static final long serialVersionUID = 1;

    private final TransientIntegrator integrator;
    private final List<TakenStep> steps = new ArrayList<>();

    /** Steps also land on the given times, which rise. */
    public RecordedTransient(HeatProblem problem, Solver solver, double... landings) {
        integrator = new TransientIntegrator(
                problem, Objects.requireNonNull(problem.model().timing()), solver, landings);
    }

    public List<TakenStep> steps() {
        return List.copyOf(steps);
    }

    @Override
    public boolean isFinished() {
        return integrator.isFinished();
    }

    @Override
    public void settle(Chunks chunks, Consumer<SolveProgress> watcher) {
        integrator.settle(chunks, watcher);
    }

    @Override
    public Step step(Chunks chunks, Consumer<SolveProgress> watcher) {
        Step step = integrator.step(chunks, watcher);
        steps.add(integrator.latest());
        return step;
    }

    @Override
    public void keep(Chunks chunks, CheckpointState checkpoint) {
        integrator.keep(chunks, checkpoint);
        checkpoint.keepAll("taken-steps", steps, TakenStep[]::new);
    }

    @Override
    public boolean canBeKeptInMidSolve() {
        return integrator.canBeKeptInMidSolve();
    }

    @Override
    public Results results(Chunks chunks) {
        return integrator.results(chunks);
    }
}
