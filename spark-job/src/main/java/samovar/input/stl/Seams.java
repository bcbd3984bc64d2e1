package samovar.input.stl;

import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import samovar.zarr.FormatException;

/**
 * Makes sure that a surface is closed: that every edge belongs to an even number of triangles.
 * Cracks no wider than rounding, as at a T-junction, are filled with slivers.
 */
final class Seams {
    /** Of the largest coordinate. Floats, and numbers of six or seven digits, are rounded by about this. */
    private static final double ROUNDING = 2e-6;

    /** A surface with more open edges than this, or with more at one corner, is not cracked but broken. */
    private static final int MOST_OPEN = 1 << 17;

    private static final int MOST_AT_A_CORNER = 32;

    private record Corner(float x, float y, float z) {
        double distance(Corner to) {
            return Math.hypot(Math.hypot(to.x - x, to.y - y), to.z - z);
        }

        @Override
        public String toString() {
            return Stream.of(x, y, z)
                    .map(one ->
                            new BigDecimal(one.toString()).stripTrailingZeros().toPlainString())
                    .collect(Collectors.joining(", ", "(", ")"));
        }
    }

    private final float[] corners;
    private final double tolerance;

    /** For each end of an open edge, the other ends. */
    private final Map<Corner, Set<Corner>> open = new LinkedHashMap<>();

    private final List<Corner> slivers = new ArrayList<>();

    private Seams(float[] corners) {
        this.corners = corners;
        this.tolerance = Math.max(flush(0), Math.max(flush(1), flush(2)));
    }

    /** The triangles of the closed surface. It may change and return the array that it is given. */
    static float[] close(float[] corners) throws FormatException {
        Seams seams = new Seams(corners);
        if (seams.findOpenEdges()) {
            seams.stitch();
        }
        if (!seams.open.isEmpty()) {
            throw seams.hole();
        }
        return seams.withSlivers();
    }

    /** Makes zeros of −0 and of the likes of sin 2π, which part the two sides of a seam. Returns the bound for that. */
    private double flush(int axis) {
        double noise = 0;
        for (int n = axis; n < corners.length; n += 3) {
            noise = Math.max(noise, ROUNDING * Math.abs(corners[n]));
        }
        for (int n = axis; n < corners.length; n += 3) {
            corners[n] = Math.abs(corners[n]) <= noise ? 0 : corners[n];
        }
        return noise;
    }

    /**
     * The edges' hashes are combined by exclusive or in buckets, where pairs cancel. Only the edges of a bucket that is
     * left over are ever listed, so a closed surface needs little memory. Returns whether it has listed all open edges.
     */
    private boolean findOpenEdges() {
        long[] buckets = new long[Math.min(8 * MOST_OPEN, Integer.highestOneBit(corners.length))];
        int mask = buckets.length - 1;
        Edges edges = new Edges(corners);
        for (int edge = 0; edge < edges.count(); edge++) {
            long hash = edges.hash(edge);
            buckets[(int) hash & mask] ^= hash;
        }
        long leftOver = Arrays.stream(buckets).filter(bucket -> bucket != 0).count();
        boolean listsAll = leftOver <= MOST_OPEN;
        int lastListed = listsAll ? mask : mask >> 8;
        for (int edge = 0; leftOver > 0 && edge < edges.count(); edge++) {
            int bucket = (int) edges.hash(edge) & mask;
            if (bucket <= lastListed && buckets[bucket] != 0) {
                toggle(corner(edge), corner(Edges.end(edge)));
            }
        }
        return listsAll;
    }

    /** Each sliver closes two edges and opens at most one, so a crack is zipped up from its ends. */
    private void stitch() {
        Deque<Corner> pending = new ArrayDeque<>(open.keySet());
        while (!pending.isEmpty()) {
            List<Corner> sliver = sliverAt(pending.poll());
            for (int n = 0; n < sliver.size(); n++) {
                toggle(sliver.get(n), sliver.get((n + 1) % 3));
            }
            slivers.addAll(sliver);
            pending.addAll(sliver);
        }
    }

    /** A triangle no thicker than rounding between two open edges at this corner. Empty if there is none. */
    private List<Corner> sliverAt(Corner tip) {
        List<Corner> ends = List.copyOf(open.getOrDefault(tip, Set.of()));
        for (int i = 0; i < ends.size() && ends.size() <= MOST_AT_A_CORNER; i++) {
            for (int j = 0; j < i; j++) {
                if (thickness(tip, ends.get(i), ends.get(j)) <= tolerance) {
                    return List.of(tip, ends.get(i), ends.get(j));
                }
            }
        }
        return List.of();
    }

    /** A triangle's height over its longest side. */
    private static double thickness(Corner a, Corner b, Corner c) {
        double[] u = {(double) b.x - a.x, (double) b.y - a.y, (double) b.z - a.z};
        double[] v = {(double) c.x - a.x, (double) c.y - a.y, (double) c.z - a.z};
        double twiceArea =
                Math.hypot(Math.hypot(u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2]), u[0] * v[1] - u[1] * v[0]);
        return twiceArea / Math.max(a.distance(b), Math.max(b.distance(c), c.distance(a)));
    }

    private void toggle(Corner a, Corner b) {
        if (!a.equals(b)) {
            toggleEnd(a, b);
            toggleEnd(b, a);
        }
    }

    private void toggleEnd(Corner at, Corner other) {
        Set<Corner> ends = open.computeIfAbsent(at, unseen -> new LinkedHashSet<>(4));
        if (!ends.add(other) && ends.remove(other) && ends.isEmpty()) {
            open.remove(at);
        }
    }

    private FormatException hole() {
        Corner from = open.keySet().iterator().next();
        Corner to = open.getOrDefault(from, Set.of()).stream()
                .max(Comparator.comparingDouble(from::distance))
                .orElseThrow();
        return new FormatException("its surface is not closed: there is a hole, or a stray triangle, at the edge from "
                + from + " to " + to + ", in the file's unit. Repair the mesh, or export the part again as a solid");
    }

    private float[] withSlivers() {
        float[] all = slivers.isEmpty() ? corners : Arrays.copyOf(corners, corners.length + 3 * slivers.size());
        int n = corners.length;
        for (Corner corner : slivers) {
            all[n++] = corner.x;
            all[n++] = corner.y;
            all[n++] = corner.z;
        }
        return all;
    }

    private Corner corner(int n) {
        return new Corner(corners[3 * n], corners[3 * n + 1], corners[3 * n + 2]);
    }
}
