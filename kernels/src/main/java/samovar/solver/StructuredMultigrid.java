package samovar.solver;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import samovar.chunk.CheckpointState;
import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.device.CoarseBlock;
import samovar.device.Field;
import samovar.device.LevelCoefficients;
import samovar.device.Operator;
import samovar.device.Products;
import samovar.device.cpu.HostCycle;
import samovar.device.cpu.HostLevels;
import samovar.grid.Box;
import samovar.reduce.ExactSum;
import samovar.reduce.Gathered;

/**
 * One multigrid cycle through coarse grids, as the preconditioner. Chunks hold its upper levels, in one or more {@link
 * Tiers}, and this object the rest, from the last tier's bottom level down.
 *
 * <p>The cycle works in single precision on σ r, with σ = 1/rms of the latest residual known when it sets out.
 * Conjugate gradients ignore the scale of z, so σ is never undone.
 */
final class StructuredMultigrid implements Preconditioning {
    /** If one iteration cuts the residual by more than this, σ r has sunk too near the cycle's bias. */
    private static final double STEEPEST_FALL = 1e-5;

    private static final long serialVersionUID = 1;

    private final Operator operator;
    private final MultigridCycle cycle;
    private final int bottomLevel;
    private final LevelCoefficients bottom;
    private final double scale;
    private double sigma;
    private transient @Nullable HostCycle host;

    private StructuredMultigrid(
            Operator operator, MultigridCycle cycle, int bottomLevel, LevelCoefficients bottom, double scale) {
        this.operator = operator;
        this.cycle = cycle;
        this.bottomLevel = bottomLevel;
        this.bottom = bottom;
        this.scale = scale;
    }

    /** Builds the levels from the chunks' m and K times a scale. One job for each tier. */
    static StructuredMultigrid build(Chunks chunks, Operator operator, MultigridCycle cycle, double scale) {
        int bottomLevel = Tiers.depth(chunks);
        List<CoarseBlock> parts = Tiers.coarsen(
                chunks,
                operator,
                chunk -> CoarseBlock.of(chunk.kernels(operator).coarsen(scale)),
                HostLevels::new);
        return new StructuredMultigrid(
                operator,
                cycle,
                bottomLevel,
                CoarseBlock.over(cycle.levels().shape(bottomLevel).box(), parts).coefficients(),
                scale);
    }

    @Override
    public Application begin(Chunks chunks, double norm, @Nullable List<CoarseBlock> handedOver) {
        double inverseRms = Math.sqrt((double) cycle.levels().finest().cells().product()) / norm;
        List<CoarseBlock> f = handedOver;
        if (f == null || sigma < STEEPEST_FALL * inverseRms) {
            sigma = inverseRms;
            f = descend(chunks, operator, sigma);
        }
        List<CoarseBlock> x = Tiers.ascend(chunks, operator, solveBottom(Tiers.descend(chunks, operator, f)));
        Application ascent = new Ascent(operator, x, 1 / sigma, 1 / scale, inverseRms);
        sigma = inverseRms;
        return ascent;
    }

    /** The levels hold nothing that the way down from r does not give again. */
    @Override
    public @Nullable List<CoarseBlock> keep(
            Chunks chunks, CheckpointState checkpoint, @Nullable List<CoarseBlock> handedOver) {
        sigma = checkpoint.keep("sigma", sigma);
        checkpoint.keepField("narrow_p", chunks, operator.direction());
        return checkpoint.isRestoring() ? descend(chunks, operator, sigma) : handedOver;
    }

    private static List<CoarseBlock> descend(Chunks chunks, Operator operator, double sigma) {
        return chunks.apply(chunk -> {
                    chunk.kernels(operator).descend(sigma);
                    return bottomRightHandSide(chunk, operator);
                })
                .items();
    }

    private static Gathered<CoarseBlock> bottomRightHandSide(Chunk chunk, Operator operator) {
        Box own = chunk.own().coarsen(chunk.decomposition().bottomFactor());
        return Tiers.handOver(
                chunk, operator, CoarseBlock.of(own, chunk.kernels(operator).bottomRightHandSide()));
    }

    /** The way up from the bottom level's x, and after the update the next iteration's way down. */
    private record Ascent(Operator operator, List<CoarseBlock> x, double gammaUnit, double deltaUnit, double nextSigma)
            implements Application {
        @Override
        public Field z() {
            return operator.z();
        }

        @Override
        public Products complete(Chunk chunk) {
            return chunk.kernels(operator)
                    .ascend(Tiers.bottomAnswer(chunk, operator, x).floats(0));
        }

        @Override
        public Application completed() {
            return new Ascent(operator, List.of(), gammaUnit, deltaUnit, nextSigma);
        }

        @Override
        public ExactSum advance(Chunk chunk, Field unknown, double alpha, double beta) {
            return chunk.kernels(operator).advanceAndDescend(unknown, alpha, beta, nextSigma);
        }

        @Override
        public Gathered<CoarseBlock> handOver(Chunk chunk) {
            return bottomRightHandSide(chunk, operator);
        }
    }

    /** Runs the cycle from the bottom level down and back, and returns that level's x. */
    private CoarseBlock solveBottom(List<CoarseBlock> f) {
        if (host == null) {
            int[] visits = IntStream.range(bottomLevel, cycle.eliminated())
                    .map(cycle::visits)
                    .toArray();
            host = new HostCycle(cycle.levels().downTo(cycle.eliminated()).from(bottomLevel), visits, bottom);
        }
        return CoarseBlock.of(
                bottom.box(), host.solve(CoarseBlock.over(bottom.box(), f).floats(0)));
    }
}
