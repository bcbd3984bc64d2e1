package samovar.solver;

import java.io.Serializable;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import samovar.chunk.Chunks;
import samovar.chunk.Decomposition;
import samovar.device.Field;
import samovar.grid.Axis;
import samovar.grid.Layout;
import samovar.grid.Shape;

/** Solves A u = b for the operator that the chunks hold. */
public final class Solver implements Serializable {
    private static final long serialVersionUID = 1;

    private final SolverSettings settings;
    private final Cycle cycle;

    /** Takes a typical conductance of the faces across each axis, of which only the ratios matter. */
    public Solver(SolverSettings settings, Shape shape, ToDoubleFunction<Axis> coupling) {
        this.settings = settings;
        this.cycle = Cycle.of(shape, coupling);
    }

    /** The share of its first residual at which a solve stops. */
    public double tolerance() {
        return settings.tolerance();
    }

    /** What chunks must hold for this solver, given the extra fields that the physics needs. */
    public Decomposition decompose(Layout layout, Set<Field> extras) {
        return cycle.decompose(layout, extras);
    }

    /** Takes in the M and K that the chunks now hold on their windows. Two jobs. */
    public Prepared prepare(Chunks chunks) {
        return new Prepared(settings, Multigrid.build(chunks, cycle));
    }

    /** A solver for one operator. It stays valid until M or K changes. */
    public static final class Prepared implements Serializable {
        private static final long serialVersionUID = 1;

        private final SolverSettings settings;
        private final Multigrid multigrid;

        private Prepared(SolverSettings settings, Multigrid multigrid) {
            this.settings = settings;
            this.multigrid = multigrid;
        }

        /**
         * Solves with the right-hand side in {@code b}, which may be U itself. Takes n + 2 jobs and n shuffles for n
         * iterations, and far fewer on a single chunk.
         *
         * @param watcher sees the solve now and then
         */
        public Solve solve(Chunks chunks, Field b, Consumer<Solve> watcher) {
            Solve solve = new MultigridCg(settings, multigrid, b);
            while (!solve.isDone()) {
                solve = chunks.advance(solve);
                watcher.accept(solve);
            }
            return solve;
        }
    }
}
