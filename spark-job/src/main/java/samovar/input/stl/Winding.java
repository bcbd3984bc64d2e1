package samovar.input.stl;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import samovar.zarr.FormatException;

/** Turns the triangles of a closed surface that go round the other way than most of their shell. */
final class Winding {
    /** Enough for the number of any edge. */
    private static final int EDGE_BITS = 24;

    private Winding() {}

    static void unify(float[] corners) throws FormatException {
        Edges edges = new Edges(corners);
        if (isBalanced(edges)) {
            return;
        }
        BitSet turned = oddOnesOut(edges, twins(edges));
        turned.stream().forEach(triangle -> ArrayUtils.swap(corners, 9 * triangle, 9 * triangle + 3, 3));
        if (!isBalanced(edges)) {
            throw new FormatException("its triangles do not agree on which side is the inside. Repair the mesh's"
                    + " normals, or export the part again as a solid");
        }
    }

    /** Whether each edge is walked as often one way as the other. */
    private static boolean isBalanced(Edges edges) {
        return IntStream.range(0, edges.count())
                        .mapToLong(edge -> edges.direction(edge) * edges.hash(edge))
                        .sum()
                == 0;
    }

    /** For each edge between just two triangles, the same edge of the other one; else −1. Lines and points do not count. */
    private static int[] twins(Edges edges) {
        int mask = (1 << EDGE_BITS) - 1;
        long[] sorted = new long[edges.count()];
        int count = 0;
        for (int edge = 0; edge < sorted.length; edge++) {
            if (edges.direction(Edges.end(edge)) * edges.direction(Edges.end(Edges.end(edge))) != 0) {
                sorted[count++] = edges.hash(edge) << EDGE_BITS | edge;
            }
        }
        Arrays.sort(sorted, 0, count);
        int[] twins = new int[sorted.length];
        Arrays.fill(twins, -1);
        for (int from = 0, to = 0; from < count; from = to) {
            while (to < count && sorted[to] >> EDGE_BITS == sorted[from] >> EDGE_BITS) {
                to++;
            }
            if (to == from + 2 && sorted[from] >> EDGE_BITS != 0) {
                twins[(int) sorted[from] & mask] = (int) sorted[from + 1] & mask;
                twins[(int) sorted[from + 1] & mask] = (int) sorted[from] & mask;
            }
        }
        return twins;
    }

    /** Spreads over each shell from its first triangle. Two neighbours agree if they walk their edge in opposite ways. */
    private static BitSet oddOnesOut(Edges edges, int[] twins) {
        int[] queue = new int[twins.length / 3];
        BitSet seen = new BitSet();
        BitSet turned = new BitSet();
        for (int first = 0; first < queue.length; first = seen.nextClearBit(first)) {
            int size = 1;
            queue[0] = first;
            seen.set(first);
            for (int next = 0; next < size; next++) {
                for (int edge = 3 * queue[next]; edge < 3 * queue[next] + 3; edge++) {
                    int twin = twins[edge];
                    if (twin >= 0 && !seen.get(twin / 3)) {
                        seen.set(twin / 3);
                        turned.set(twin / 3, turned.get(edge / 3) ^ (edges.direction(edge) == edges.direction(twin)));
                        queue[size++] = twin / 3;
                    }
                }
            }
            if (2 * Arrays.stream(queue, 0, size).filter(turned::get).count() > size) {
                Arrays.stream(queue, 0, size).forEach(turned::flip);
            }
        }
        return turned;
    }
}
