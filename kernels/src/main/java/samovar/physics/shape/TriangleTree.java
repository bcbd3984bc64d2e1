package samovar.physics.shape;

import java.util.Arrays;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.IntConsumer;

/** Finds a mesh's triangles near a box. They are sorted along a Z-order curve, and parted where its bits change. */
final class TriangleTree {
    private static final int LEAF = 4;
    private static final int BITS = 13;
    /** The triangles' numbers take the bits of a key that three coordinates leave. */
    private static final int NUMBER_BITS = 63 - 3 * BITS;

    /** By the identity of the corners, which a tree therefore does not hold. */
    private static final Map<float[], TriangleTree> BUILT = new WeakHashMap<>();

    private final int[] order;
    /** Each node's lowest and highest corner. A node is followed by its first child. */
    private float[] boxes = new float[6];
    /** For each node, where its triangles part between its children, and its second child. */
    private int[] forks = new int[2];

    private int nodes;

    private TriangleTree(float[] corners) {
        double[] lo = new double[3];
        double[] hi = new double[3];
        Arrays.fill(lo, Double.POSITIVE_INFINITY);
        Arrays.fill(hi, Double.NEGATIVE_INFINITY);
        for (int n = 0; n < corners.length; n++) {
            lo[n % 3] = Math.min(lo[n % 3], corners[n]);
            hi[n % 3] = Math.max(hi[n % 3], corners[n]);
        }
        double[] size = Vector3.plus(hi, -1, lo);
        double steps = ((1 << BITS) - 1) / size[Vector3.steepest(size)];
        long[] keys = new long[corners.length / 9];
        Arrays.parallelSetAll(keys, n -> key(corners, n, lo, steps));
        Arrays.parallelSort(keys);
        order = Arrays.stream(keys)
                .mapToInt(key -> (int) (key & ((1 << NUMBER_BITS) - 1)))
                .toArray();
        enclose(corners, keys, 0, order.length);
    }

    static TriangleTree of(float[] corners) {
        synchronized (BUILT) {
            return BUILT.computeIfAbsent(corners, TriangleTree::new);
        }
    }

    /** Visits all the triangles that may touch a box, and some more, in an order that depends on the mesh alone. */
    void forEachNear(Brick box, IntConsumer visitor) {
        visit(box.low(), box.high(), visitor, 0, 0, order.length);
    }

    private void visit(double[] lo, double[] hi, IntConsumer visitor, int node, int from, int to) {
        for (int a = 0; a < 3; a++) {
            if (boxes[6 * node + a] > hi[a] || boxes[6 * node + 3 + a] < lo[a]) {
                return;
            }
        }
        if (to - from <= LEAF) {
            for (int n = from; n < to; n++) {
                visitor.accept(order[n]);
            }
        } else {
            visit(lo, hi, visitor, node + 1, from, forks[2 * node]);
            visit(lo, hi, visitor, forks[2 * node + 1], forks[2 * node], to);
        }
    }

    /** Adds the node of some triangles, and returns it. */
    private int enclose(float[] corners, long[] keys, int from, int to) {
        int node = nodes++;
        if (6 * nodes > boxes.length) {
            boxes = Arrays.copyOf(boxes, 9 * nodes);
            forks = Arrays.copyOf(forks, 3 * nodes);
        }
        Arrays.fill(boxes, 6 * node, 6 * node + 3, Float.POSITIVE_INFINITY);
        Arrays.fill(boxes, 6 * node + 3, 6 * node + 6, Float.NEGATIVE_INFINITY);
        if (to - from <= LEAF) {
            for (int n = from; n < to; n++) {
                include(node, corners, 9 * order[n], 3);
            }
            return node;
        }
        int found = Arrays.binarySearch(keys, from, to, keys[to - 1] & -Long.highestOneBit(keys[from] ^ keys[to - 1]));
        int middle = found < 0 ? -found - 1 : found;
        int first = enclose(corners, keys, from, middle);
        int second = enclose(corners, keys, middle, to);
        forks[2 * node] = middle;
        forks[2 * node + 1] = second;
        include(node, boxes, 6 * first, 2);
        include(node, boxes, 6 * second, 2);
        return node;
    }

    private void include(int node, float[] points, int first, int count) {
        for (int n = 0; n < 3 * count; n++) {
            int at = 6 * node + n % 3;
            boxes[at] = Math.min(boxes[at], points[first + n]);
            boxes[at + 3] = Math.max(boxes[at + 3], points[first + n]);
        }
    }

    private static long key(float[] corners, int triangle, double[] lo, double steps) {
        long key = 0;
        for (int a = 0; a < 3; a++) {
            int at = 9 * triangle + a;
            long step = (long) ((((double) corners[at] + corners[at + 3] + corners[at + 6]) / 3 - lo[a]) * steps);
            for (int bit = 0; bit < BITS; bit++) {
                key |= ((step >> bit) & 1) << (3 * bit + a);
            }
        }
        return key << NUMBER_BITS | triangle;
    }
}
