package samovar.input.deck;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What a TeaLeaf deck says beside its problem and its stopping rule, with its dialect's defaults filled in. */
public record Deck(Dialect dialect, Solving solving, Reporting reporting, Tiling tiling) implements Serializable {
    /** Which TeaLeaf a deck was written for. TeaLeaf 3D is of the Fortran dialect. */
    public enum Dialect {
        FORTRAN,
        CPP
    }

    /** TeaLeaf's solvers. */
    public enum Method {
        JACOBI,
        CG,
        CHEBYSHEV,
        PPCG
    }

    /** TeaLeaf's preconditioners, by its names for them. */
    public enum Preconditioner {
        NONE,
        JAC_DIAG,
        JAC_BLOCK
    }

    /**
     * The keys that choose and tune a solver.
     *
     * @param method null where the deck names none
     * @param preconditioner null where the deck names none
     * @param presteps the CG iterations before Chebyshev or PPCG starts
     * @param epslim the residual needed for that switch
     * @param errswitch whether the C++ dialect heeds {@code epslim}
     */
    public record Solving(
            @Nullable Method method,
            @Nullable Preconditioner preconditioner,
            int presteps,
            double epslim,
            boolean errswitch,
            int innerSteps,
            boolean reflectiveBoundary)
            implements Serializable {}

    /** The keys that ask for output and checks. A frequency is a number of steps; 0 is off, as is test problem 0. */
    public record Reporting(
            int summaryFrequency,
            int visitFrequency,
            int testProblem,
            boolean checkResult,
            boolean profiler,
            boolean verbose)
            implements Serializable {}

    /** The keys that divide the work, none of which changes the answer. A count of tiles is 0 where none is given. */
    public record Tiling(int haloDepth, int tilesPerTask, int tilesPerProblem, int subTilesPerTile)
            implements Serializable {}
}
