package samovar.solver;

import java.io.Serializable;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import samovar.chunk.CheckpointState;
import samovar.chunk.Chunks;
import samovar.device.Field;
import samovar.device.Operator;

/**
 * An operator that the chunks hold, made ready to solve with. It stays valid until m or K changes, and keeps what its
 * solves learn of it. Chunks may hold several.
 */
public final class LinearSystem implements Serializable {
    private static final long serialVersionUID = 1;

    private final Operator operator;
    private final SolverSettings settings;
    private final OperatorScan scan;
    private Iteration next;
    private @Nullable SolverLoop underWay;

    LinearSystem(Operator operator, SolverSettings settings, Iteration first, OperatorScan scan) {
        this.operator = operator;
        this.settings = settings;
        this.next = first;
        this.scan = scan;
    }

    /**
     * Solves A x = b, from the x that the chunks hold, until it passes the {@link ErrorCheck}. Multigrid takes n + 2 or n + 3
     * jobs and n shuffles for n iterations, and any method far fewer on chunks that are together.
     *
     * @param watcher sees the solve now and then
     */
    public SolveProgress solve(Chunks chunks, Field x, Field b, Consumer<SolveProgress> watcher) {
        return solve(chunks, x, b, 0, watcher);
    }

    /**
     * The same where x is a good guess, which should not make the solve aim lower.
     *
     * @param unguessed about the residual that it would otherwise have begun with, and by which it is judged
     */
    public SolveProgress solve(Chunks chunks, Field x, Field b, double unguessed, Consumer<SolveProgress> watcher) {
        return finish(chunks, underWay != null ? underWay : start(x, b, unguessed), watcher);
    }

    /** Solves with x itself as the right-hand side, until ‖r‖₂ has fallen by the tolerance. That is TeaLeaf's step. */
    public SolveProgress solveInPlace(Chunks chunks, Field x, Consumer<SolveProgress> watcher) {
        return finish(
                chunks,
                new SolverLoop(next.restart(), new Convergence(settings), operator, x, null, scan.norm()),
                watcher);
    }

    private SolveProgress finish(Chunks chunks, SolverLoop first, Consumer<SolveProgress> watcher) {
        SolverLoop solve = first;
        try {
            while (!solve.isDone()) {
                solve = chunks.advance(solve);
                underWay = solve;
                solve.showTo(watcher);
            }
        } finally {
            underWay = null;
        }
        next = solve.restart();
        return solve;
    }

    /** Stores the solve that its watcher is seeing, or restores one for {@link #solve} to carry on with. */
    public void keepSolve(Chunks chunks, Field x, Field b, CheckpointState checkpoint) {
        underWay = checkpoint.isRestoring() ? start(x, b, 0) : Objects.requireNonNull(underWay);
        underWay.keep(chunks, checkpoint);
    }

    private SolverLoop start(Field x, Field b, double unguessed) {
        return new SolverLoop(
                next.restart(),
                new Convergence(settings, unguessed),
                operator,
                x,
                new ErrorCheck(operator, x, b, settings.tolerance(), scan.holdsEveryCell()),
                scan.norm());
    }
}
