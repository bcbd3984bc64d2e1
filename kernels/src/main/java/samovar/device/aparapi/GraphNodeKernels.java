package samovar.device.aparapi;

import java.util.List;
import samovar.device.GraphLevel;

/** The legs of graph multigrid on a level of nodes. One kernel takes all their steps, a node to each thread. */
final class GraphNodeKernels extends Traversal {
    /**
     * The handles of a level's vectors, and of its ties to the level above.
     *
     * @param parents for each cell or node above, the node that it is part of, or −1
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Nodes(int count, double[] f, double[] x, int[] parents, int[] firstMember, int[] members) {
        static Nodes allocate(Buffers buffers, int count, int[] parents) {
            GraphLevel.Members members = GraphLevel.Members.of(parents, count);
            return new Nodes(
                    count,
                    buffers.doubles(count),
                    buffers.doubles(count),
                    buffers.copyOf(parents),
                    buffers.copyOf(members.first()),
                    buffers.copyOf(members.members()));
        }
    }

    /** Those of a level that is smoothed, between x and y, and so is not the bottom. */
    @SuppressWarnings("ArrayRecordComponent")
    record Edges(
            Nodes nodes,
            Nodes below,
            double[] y,
            float[] m,
            float[] inverse,
            int[] first,
            int[] targets,
            float[] conductances) {
        static Edges allocate(Buffers buffers, GraphLevel level, Nodes nodes, Nodes below) {
            return new Edges(
                    nodes,
                    below,
                    buffers.doubles(level.nodes()),
                    buffers.copyOf(level.m()),
                    buffers.copyOf(level.inverseDiagonal()),
                    buffers.copyOf(level.firstEdge()),
                    buffers.copyOf(level.targets()),
                    buffers.copyOf(level.conductances()));
        }
    }

    /** The smoother's step from 0. */
    private static final int START = 0;

    private static final int SMOOTH = 1;

    /** It takes the nodes of the level below. */
    private static final int RESTRICT = 2;

    private static final int PROLONG = 3;

    final int action;
    final double weight;
    final double[] source;
    final double[] target;
    final double[] f;
    final float[] m;
    final float[] inverse;
    final int[] firstEdge;
    final int[] neighbours;
    final float[] conductances;
    final int[] parents;
    final int[] firstMember;
    final int[] members;
    final double[] correction;

    private GraphNodeKernels(Edges level, int action, double weight, double[] source, double[] target) {
        super(Tiling.ofList(action == RESTRICT ? level.below.count : level.nodes.count));
        this.action = action;
        this.weight = weight;
        this.source = source;
        this.target = target;
        f = level.nodes.f;
        m = level.m;
        inverse = level.inverse;
        firstEdge = level.first;
        neighbours = level.targets;
        conductances = level.conductances;
        parents = level.below.parents;
        firstMember = level.below.firstMember;
        members = level.below.members;
        correction = level.below.x;
    }

    static List<Traversal> down(Edges level) {
        double[] x = level.nodes.x;
        return List.of(
                new GraphNodeKernels(level, START, GraphLevel.FIRST_WEIGHT, level.y, x),
                new GraphNodeKernels(level, SMOOTH, GraphLevel.SECOND_WEIGHT, x, level.y),
                new GraphNodeKernels(level, SMOOTH, GraphLevel.THIRD_WEIGHT, level.y, x),
                new GraphNodeKernels(level, RESTRICT, 0, x, level.below.f));
    }

    static List<Traversal> up(Edges level) {
        double[] x = level.nodes.x;
        return List.of(
                new GraphNodeKernels(level, PROLONG, 0, x, level.y),
                new GraphNodeKernels(level, SMOOTH, GraphLevel.FIRST_WEIGHT, level.y, x),
                new GraphNodeKernels(level, SMOOTH, GraphLevel.SECOND_WEIGHT, x, level.y),
                new GraphNodeKernels(level, SMOOTH, GraphLevel.THIRD_WEIGHT, level.y, x));
    }

    @Override
    void take(int node, int k, int from, int to) {
        if (action == START) {
            target[node] = weight * inverse[node] * f[node];
        }
        if (action == SMOOTH) {
            target[node] = fma(weight * inverse[node], residual(node), source[node]);
        }
        if (action == RESTRICT) {
            double sum = 0.0;
            for (int n = firstMember[node]; n < firstMember[node + 1]; n++) {
                sum = sum + residual(members[n]);
            }
            target[node] = sum;
        }
        if (action == PROLONG) {
            double change = parents[node] < 0 ? 0.0 : correction[parents[node]];
            target[node] = source[node] + change;
        }
    }

    private double residual(int node) {
        double here = source[node];
        double sum = fma(-(double) m[node], here, f[node]);
        for (int edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
            sum = fma((double) conductances[edge], source[neighbours[edge]] - here, sum);
        }
        return sum;
    }
}
