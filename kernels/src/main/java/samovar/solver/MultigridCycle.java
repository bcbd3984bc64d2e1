package samovar.solver;

import java.io.Serializable;
import java.util.Comparator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Decomposition;
import samovar.device.FieldList;
import samovar.grid.Axis;
import samovar.grid.Coarsening;
import samovar.grid.Index;
import samovar.grid.Layout;
import samovar.grid.Shape;

/**
 * The shape of the multigrid cycle, which depends on the problem alone: a V through the large levels, and a W through
 * the small ones, where second visits are cheap. Every device rounds a level alike, so which levels the chunks hold
 * and which the host may follow the layout without changing a bit.
 *
 * @param firstSmall the first level that is small enough to visit twice
 * @param driverCells the most cells that the driver's first level may have, unless it is small
 */
record MultigridCycle(Coarsening levels, int firstSmall, int driverCells) implements Serializable {
    private static final int SMALL_CELLS = 1 << 14;

    private static final int MOST_ELIMINATED = 256;

    /** The most of a level's cells times the distance between neighbours in storage order, which elimination's work follows. */
    private static final int LARGEST_BAND = 4096;

    /** Gathering this many, solving them and sending them back takes about as long as a tier's two rounds. */
    private static final int DRIVER_CELLS = 1 << 19;

    /** Chunks always hold the levels down to this factor; further ones only while the halo stays thin beside them. */
    private static final int FACTOR_ALWAYS_HELD = 4;

    private static final int CHUNK_TO_HALO = 16;

    /** A tier's cells are few, so a thick halo costs less than another tier's rounds. */
    private static final int PART_TO_HALO = 4;

    /** Updating and sending this many times the driver's most cells, as more halo, is still quicker than a tier. */
    private static final int HALO_FOR_A_TIER = 4;

    static MultigridCycle of(Shape shape, ToDoubleFunction<Axis> coupling) {
        Coarsening levels = Coarsening.toOneCell(shape, coupling);
        int firstSmall = Math.min(1, levels.depth());
        while (levels.shape(firstSmall).cells().product() > SMALL_CELLS) {
            firstSmall++;
        }
        return new MultigridCycle(levels, firstSmall, DRIVER_CELLS);
    }

    /** How often a level is visited for each visit to the one above. One that shrinks only twofold is visited once. */
    int visits(int level) {
        return level >= firstSmall && levels.joins().get(level).product() > 2 ? 2 : 1;
    }

    /** The level at which structured multigrid ends: the first small one that is quicker to solve by elimination. */
    int eliminated() {
        int level = firstSmall;
        while (!isQuickToEliminate(levels.shape(level))) {
            level++;
        }
        return level;
    }

    private static boolean isQuickToEliminate(Shape level) {
        long cells = level.cells().product();
        Axis slowest = Axis.ALL.stream().filter(level::hasFaces).reduce(Axis.X, (faster, slower) -> slower);
        long band = level.wraps(slowest) ? cells : cells / level.cells().get(slowest);
        return cells <= MOST_ELIMINATED && cells * band <= LARGEST_BAND;
    }

    /**
     * Gives the chunks as many of the large levels as their cuts allow and their halos can afford, and so on below. Small
     * chunks take a thick halo where that spares a tier.
     */
    Decomposition decompose(Layout layout, FieldList fields) {
        int thin = depths(layout, CHUNK_TO_HALO).max().orElseThrow();
        long affordable = innerWindow(holding(thin, layout, fields)) + (long) HALO_FOR_A_TIER * driverCells;
        return depths(layout, PART_TO_HALO)
                .filter(depth -> depth >= thin)
                .mapToObj(depth -> holding(depth, layout, fields))
                .filter(cuts -> innerWindow(cuts) <= affordable)
                .min(Comparator.comparingInt(
                                (Decomposition cuts) -> cuts.tiers().size())
                        .thenComparingInt(cuts -> cuts.levels().depth()))
                .orElseThrow();
    }

    private static long innerWindow(Decomposition cuts) {
        Index middle = Index.of(axis -> cuts.layout().counts().get(axis) / 2);
        return cuts.window(middle).shape().cells().product();
    }

    /** The numbers of levels that chunks could hold. */
    private IntStream depths(Layout layout, int chunkToHalo) {
        return IntStream.rangeClosed(0, firstSmall)
                .filter(level -> Axis.ALL.stream().allMatch(axis -> fits(layout, axis, level, chunkToHalo)));
    }

    private Decomposition holding(int depth, Layout layout, FieldList fields) {
        Index halo = Index.of(axis -> layout.isCut(axis) ? halo(axis, depth) : 0);
        Decomposition below = new MultigridCycle(levels.from(depth), firstSmall - depth, driverCells).tier(layout);
        return new Decomposition(layout, levels.downTo(depth), halo, fields, below);
    }

    /** The tier for these levels, or null if the driver can hold them. Few, squat parts afford the most levels. */
    private @Nullable Decomposition tier(Layout above) {
        long wanted = (levels.finest().cells().product() - 1) / driverCells + 1;
        long parts = Math.min(above.counts().product(), Long.highestOneBit(wanted));
        if (firstSmall == 0 || parts == 1) {
            return null;
        }
        Layout layout = Layout.balanced(levels.finest(), (int) parts);
        return holding(depths(layout, PART_TO_HALO).max().orElseThrow(), layout, FieldList.NONE);
    }

    private boolean fits(Layout layout, Axis axis, int depth, int chunkToHalo) {
        int factor = levels.factor(depth).get(axis);
        int chunk = layout.shape().cells().get(axis) / layout.counts().get(axis);
        return !layout.isCut(axis)
                || (factor <= layout.shape().block().get(axis)
                        && (factor <= FACTOR_ALWAYS_HELD || halo(axis, depth) <= chunk / chunkToHalo));
    }

    /** The halo that keeps the far edge's wrong values from the own cells, and from the low neighbours that δ reads. */
    private int halo(Axis axis, int depth) {
        return Math.max(1, spoilt(axis, 0, depth, 1)) + 1;
    }

    /**
     * How many of a level's cells, from the far edge of the halo, hold a wrong x after the cycle, if {@code inF} hold a
     * wrong f. Every half-sweep but the first spreads the harm by a cell, and so does the residual.
     */
    private int spoilt(Axis axis, int level, int depth, int inF) {
        if (level == depth) {
            return 0;
        }
        int join = levels.joins().get(level).get(axis);
        int fromBelow = join * spoilt(axis, level + 1, depth, (inF + 4 + join - 1) / join);
        // The way up overwrites the colour that the way down ended on, unread but across a seam of odd length.
        int fromDown = inF + (levels.finest().wraps(axis) ? 3 : 2);
        return Math.max(fromBelow, fromDown) + 4;
    }
}
