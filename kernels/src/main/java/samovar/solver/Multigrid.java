package samovar.solver;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.device.Field;
import samovar.device.Operator;
import samovar.device.Products;
import samovar.device.cpu.HostCycle;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.grid.Window;
import samovar.reduce.ExactSum;
import samovar.reduce.Gathered;

/**
 * One multigrid cycle as the preconditioner. Chunks hold its upper levels, and this object the rest, from the chunks'
 * bottom level down.
 *
 * <p>The cycle works in single precision on σ r, with σ = 1/rms of the latest residual known when it sets out.
 * Conjugate gradients ignore the scale of z, so σ is never undone.
 */
final class Multigrid implements Preconditioning {
    /** If one iteration cuts the residual by more than this, σ r has sunk too near the cycle's bias. */
    private static final double STEEPEST_FALL = 1e-5;

    private static final long serialVersionUID = 1;

    /** One chunk's share of the bottom level's right-hand side. */
    @SuppressWarnings("ArrayRecordComponent")
    record Part(Box box, float[] values) implements Serializable {
        static Part of(Chunk chunk) {
            return new Part(bottomOwn(chunk), chunk.workspace().bottomRightHandSide());
        }
    }

    private final Cycle cycle;
    private final int bottomLevel;
    private final Operator bottom;
    private final double scale;
    private double sigma;
    private transient @Nullable HostCycle host;

    private Multigrid(Cycle cycle, int bottomLevel, Operator bottom, double scale) {
        this.cycle = cycle;
        this.bottomLevel = bottomLevel;
        this.bottom = bottom;
        this.scale = scale;
    }

    /** Builds the levels from the chunks' M and K, given a bound on ‖A‖. One job. */
    static Multigrid build(Chunks chunks, Cycle cycle, double norm) {
        // A power of two brings any units into the range of single precision, and rounds nothing.
        double scale = norm == 0 ? 1 : Math.scalb(1.0, -Math.getExponent(norm));
        int bottomLevel = chunks.decomposition().levels().depth();
        Operator bottom = Operator.zero(cycle.levels().shape(bottomLevel).box());
        chunks.apply(chunk -> Gathered.of(chunk.workspace().coarsen(scale).at(bottomOwn(chunk))))
                .items()
                .forEach(part -> part.copyTo(bottom));
        return new Multigrid(cycle, bottomLevel, bottom, scale);
    }

    @Override
    public Application begin(Chunks chunks, double norm, List<Part> handedOver) {
        double inverseRms = Math.sqrt((double) cycle.levels().finest().cells().product()) / norm;
        List<Part> rightHandSide = handedOver;
        if (handedOver.isEmpty() || sigma < STEEPEST_FALL * inverseRms) {
            sigma = inverseRms;
            rightHandSide = descend(chunks, sigma);
        }
        Application ascent = new Ascent(solveBottom(rightHandSide), 1 / sigma, 1 / scale, inverseRms);
        sigma = inverseRms;
        return ascent;
    }

    private static List<Part> descend(Chunks chunks, double sigma) {
        return chunks.apply(chunk -> {
                    chunk.workspace().descend(sigma);
                    return Gathered.of(Part.of(chunk));
                })
                .items();
    }

    /** The way up from the bottom level's x, and after the update the next iteration's way down. */
    private record Ascent(Part x, double gammaUnit, double deltaUnit, double nextSigma) implements Application {
        @Override
        public Field z() {
            return Field.Z;
        }

        @Override
        public Products complete(Chunk chunk) {
            return ascend(chunk, x);
        }

        @Override
        public ExactSum advance(Chunk chunk, double alpha, double beta) {
            return chunk.workspace().advanceAndDescend(alpha, beta, nextSigma);
        }

        @Override
        public List<Part> handOver(Chunk chunk) {
            return List.of(Part.of(chunk));
        }
    }

    /** Runs the cycle from the bottom level down and back, and returns that level's x. */
    private Part solveBottom(List<Part> rightHandSide) {
        if (host == null) {
            int[] visits = IntStream.range(bottomLevel, cycle.levels().depth())
                    .map(cycle::visits)
                    .toArray();
            host = new HostCycle(cycle.levels().from(bottomLevel), visits, bottom);
        }
        float[] f = new float[bottom.box().length()];
        rightHandSide.forEach(part -> Box.copy(part.values, part.box, f, bottom.box()));
        return new Part(bottom.box(), host.solve(f));
    }

    /** Takes a chunk up its levels from its window of the bottom level's x. */
    private static Products ascend(Chunk chunk, Part x) {
        Index factor = chunk.decomposition().bottomFactor();
        Box local = chunk.window().shape().box().coarsen(factor);
        float[] window = new float[local.length()];
        for (Window.Piece piece : chunk.window().pieces()) {
            Box box = piece.box().coarsen(factor);
            float[] values = new float[box.length()];
            Box.copy(x.values, x.box, values, box);
            Box.copy(values, piece.box().shift(piece.toLocal()).coarsen(factor), window, local);
        }
        return chunk.workspace().ascend(window);
    }

    private static Box bottomOwn(Chunk chunk) {
        return chunk.own().coarsen(chunk.decomposition().bottomFactor());
    }
}
