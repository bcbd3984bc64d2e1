package samovar.solver;

import java.io.Serializable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.device.Field;
import samovar.device.Operator;
import samovar.device.Products;
import samovar.device.cpu.HostCycle;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.grid.Window;
import samovar.reduce.Gathered;

/** The preconditioner: chunks hold its upper levels, and this object the rest, from the chunks' bottom level down. */
final class Multigrid implements Serializable {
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
    private transient @Nullable HostCycle host;

    private Multigrid(Cycle cycle, int bottomLevel, Operator bottom, double scale) {
        this.cycle = cycle;
        this.bottomLevel = bottomLevel;
        this.bottom = bottom;
        this.scale = scale;
    }

    /** Builds the levels from the chunks' M and K. Two jobs. */
    static Multigrid build(Chunks chunks, Cycle cycle) {
        double largest = chunks.apply(chunk -> Gathered.of(largestCoefficient(chunk))).items().stream()
                .reduce(0.0, Math::max);
        if (!Double.isFinite(largest)) {
            throw new ConvergenceException("a conductance or heat capacity came to " + largest);
        }
        // A power of two brings any units into the range of single precision, and rounds nothing.
        double scale = largest == 0 ? 1 : Math.scalb(1.0, -Math.getExponent(largest));
        int bottomLevel = chunks.decomposition().levels().depth();
        Operator bottom = Operator.zero(cycle.levels().shape(bottomLevel).box());
        chunks.apply(chunk -> Gathered.of(chunk.workspace().coarsen(scale).at(bottomOwn(chunk))))
                .items()
                .forEach(part -> part.copyTo(bottom));
        return new Multigrid(cycle, bottomLevel, bottom, scale);
    }

    /** What the levels' m and K are, as a multiple of the true ones. */
    double scale() {
        return scale;
    }

    /** Runs the cycle from the bottom level down and back, and returns that level's x. */
    Part solveBottom(Gathered<Part> rightHandSide) {
        if (host == null) {
            int[] visits = IntStream.range(bottomLevel, cycle.levels().depth())
                    .map(cycle::visits)
                    .toArray();
            host = new HostCycle(cycle.levels().from(bottomLevel), visits, bottom);
        }
        float[] f = new float[bottom.box().length()];
        rightHandSide.items().forEach(part -> Box.copy(part.values, part.box, f, bottom.box()));
        return new Part(bottom.box(), host.solve(f));
    }

    /** Takes a chunk up its levels from its window of the bottom level's x. */
    static Products ascend(Chunk chunk, Part x) {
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

    private static double largestCoefficient(Chunk chunk) {
        Stream<Field> conductances =
                Axis.ALL.stream().filter(chunk.window().shape()::hasFaces).map(Field::conductance);
        return Stream.concat(Stream.of(Field.M), conductances)
                .mapToDouble(chunk.workspace()::largest)
                .reduce(0, Math::max);
    }
}
