package samovar.solver;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Attachment;
import samovar.chunk.CheckpointState;
import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.device.CoarseBlock;
import samovar.device.DeviceException;
import samovar.device.Field;
import samovar.device.GraphHierarchy;
import samovar.device.GraphKernels;
import samovar.device.GraphLevel;
import samovar.device.Operator;
import samovar.device.Plan;
import samovar.device.Products;
import samovar.device.Vectors;
import samovar.device.graph.GraphBlocks;
import samovar.device.graph.GraphCycle;
import samovar.device.graph.GraphLevels;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.reduce.ExactSum;
import samovar.reduce.Gathered;

/**
 * One V cycle through coarse levels that are graphs, as the preconditioner. It has the grids, the tiers and the halo of
 * {@link StructuredMultigrid}, but a coarse cell is a block of as many nodes as the coefficients under it call for.
 */
final class GraphMultigrid implements Preconditioning {
    private static final long serialVersionUID = 1;

    /** What a chunk keeps of its levels. */
    private record Held(GraphKernels kernels, GraphLevel bottom, Box bottomOwn) {}

    /** The cycle below the chunks' levels. */
    @FunctionalInterface
    private interface Below extends Serializable {
        CoarseBlock solve(Chunks chunks, CoarseBlock f);
    }

    private final Operator operator;
    private final Box bottom;
    private final Below below;

    private GraphMultigrid(Operator operator, Box bottom, Below below) {
        this.operator = operator;
        this.bottom = bottom;
        this.below = below;
    }

    /** Builds the levels from the chunks' m and K times a scale. One job for each tier. */
    static GraphMultigrid build(Chunks chunks, Operator operator, MultigridCycle cycle, double scale) {
        int depth = Tiers.depth(chunks);
        Box bottom = cycle.levels().shape(depth).box();
        CoarseBlock first = CoarseBlock.over(
                bottom, Tiers.coarsen(chunks, operator, chunk -> build(chunk, operator, scale), GraphLevels::tier));
        if (!chunks.areTogether()) {
            GraphCycle onDriver = cycleBelow(cycle, depth, first);
            return new GraphMultigrid(operator, bottom, (all, f) -> onDriver.solve(f));
        }
        // The solve travels to the chunks and back now and then, and these levels are too many to go along.
        chunks.run(chunk -> {
            if (chunk.key().equals(Index.ZERO)) {
                chunk.attach(belowKey(operator), cycleBelow(cycle, depth, first));
            }
        });
        return new GraphMultigrid(
                operator,
                bottom,
                (all, f) -> all.apply(chunk -> chunk.key().equals(Index.ZERO)
                                ? Gathered.of(
                                        chunk.attachment(belowKey(operator)).solve(f))
                                : new Gathered<CoarseBlock>(List.of()))
                        .items()
                        .get(0));
    }

    @Override
    public Application begin(Chunks chunks, double norm, @Nullable List<CoarseBlock> handedOver) {
        List<CoarseBlock> f =
                Tiers.descend(chunks, operator, handedOver != null ? handedOver : descend(chunks, operator));
        return new Ascent(operator, Tiers.ascend(chunks, operator, below.solve(chunks, CoarseBlock.over(bottom, f))));
    }

    /** The levels hold nothing that the way down from r does not give again. */
    @Override
    public @Nullable List<CoarseBlock> keep(
            Chunks chunks, CheckpointState checkpoint, @Nullable List<CoarseBlock> handedOver) {
        checkpoint.keepField("p", chunks, operator.wideDirection());
        return checkpoint.isRestoring() ? descend(chunks, operator) : handedOver;
    }

    private static GraphCycle cycleBelow(MultigridCycle cycle, int depth, CoarseBlock first) {
        return new GraphCycle(cycle.levels().from(depth), cycle.firstSmall() - depth, first);
    }

    private static CoarseBlock build(Chunk chunk, Operator operator, double scale) {
        Plan plan = chunk.decomposition().plan(chunk.key());
        try {
            GraphHierarchy levels = GraphLevels.below(chunk.workspace(), plan, operator, scale);
            chunk.attach(
                    key(operator), new Held(chunk.kernels(operator).load(levels), levels.bottom(), plan.bottomOwn()));
            return GraphBlocks.operator(levels.bottom()).within(plan.bottomOwn());
        } catch (OutOfMemoryError e) {
            throw new DeviceException(
                    "the heap has no room for the coarse levels that this case's contrast or grading needs, up to 250 bytes a cell; give the executors more memory, or use more of them",
                    e);
        }
    }

    private static List<CoarseBlock> descend(Chunks chunks, Operator operator) {
        return chunks.apply(chunk -> descend(chunk, operator)).items();
    }

    private static Gathered<CoarseBlock> descend(Chunk chunk, Operator operator) {
        Held held = chunk.attachment(key(operator));
        return Tiers.handOver(
                chunk,
                operator,
                GraphBlocks.vector(held.bottom, held.kernels.descend()).within(held.bottomOwn));
    }

    private static Attachment<Held> key(Operator operator) {
        return new Attachment<>(Held.class, operator.name());
    }

    private static Attachment<GraphCycle> belowKey(Operator operator) {
        return new Attachment<>(GraphCycle.class, operator.name());
    }

    /** The way up from the bottom level's x, and after the update the next iteration's way down. */
    private record Ascent(Operator operator, List<CoarseBlock> x) implements Application {
        @Override
        public Field z() {
            return operator.wideZ();
        }

        @Override
        public Products complete(Chunk chunk) {
            Held held = chunk.attachment(key(operator));
            held.kernels.ascend(GraphBlocks.values(held.bottom, Tiers.bottomAnswer(chunk, operator, x)));
            return chunk.kernels(operator).products(operator.residual(), z());
        }

        @Override
        public Application completed() {
            return new Ascent(operator, List.of());
        }

        @Override
        public ExactSum advance(Chunk chunk, Field unknown, double alpha, double beta) {
            return chunk.kernels(operator)
                    .advance(new Vectors(unknown, operator.residual(), z(), operator.wideDirection()), alpha, beta);
        }

        @Override
        public Gathered<CoarseBlock> handOver(Chunk chunk) {
            return descend(chunk, operator);
        }
    }
}
