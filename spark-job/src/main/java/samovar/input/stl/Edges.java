package samovar.input.stl;

import java.util.SplittableRandom;

/** The edges of triangles, three for each, known by hashes of 64 bits. Edge n runs from corner n to the triangle's next. */
@SuppressWarnings("ArrayRecordComponent")
record Edges(float[] corners) {
    int count() {
        return corners.length / 3;
    }

    /** The corner at which an edge ends. */
    static int end(int edge) {
        return edge % 3 == 2 ? edge - 2 : edge + 1;
    }

    /** The same in both directions, and 0 for an edge without length. */
    long hash(int edge) {
        long a = cornerHash(edge);
        long b = cornerHash(end(edge));
        return a == b ? 0 : mix(a + b);
    }

    /** 1 or −1 for the two directions of an edge, and 0 if it has no length. */
    int direction(int edge) {
        return Integer.signum(Long.compare(cornerHash(edge), cornerHash(end(edge))));
    }

    private long cornerHash(int corner) {
        long hash = 1;
        for (int axis = 0; axis < 3; axis++) {
            hash = mix(hash + Float.floatToRawIntBits(corners[3 * corner + axis]));
        }
        return hash;
    }

    /** Spreads each bit over the whole word. */
    private static long mix(long bits) {
        return new SplittableRandom(bits).nextLong();
    }
}
