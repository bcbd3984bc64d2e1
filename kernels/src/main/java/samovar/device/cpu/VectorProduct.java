package samovar.device.cpu;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** {@link MatrixProduct} on the Vector API. A strip of two vectors' width stays in the cache, and four rows of sums in registers. */
final class VectorProduct extends MatrixProduct {
    private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
    private static final int LANES = FLOATS.length();
    private static final int WIDTH = 2 * LANES;

    /** As its parent's type, so that a JVM without the module never loads it. */
    static MatrixProduct create() {
        return new VectorProduct();
    }

    @Override
    void fill(float[][] weights, float[][] rows, float[][] sums, int from) {
        float[] strip = new float[WIDTH * rows.length];
        int at = from;
        for (; at + WIDTH <= rows[0].length; at += WIDTH) {
            for (int k = 0; k < rows.length; k++) {
                System.arraycopy(rows[k], at, strip, WIDTH * k, WIDTH);
            }
            for (int n = 0; n < weights.length; n += 4) {
                fillFour(weights, strip, sums, n, at);
            }
        }
        if (at < rows[0].length) {
            super.fill(weights, rows, sums, at);
        }
    }

    /** Past the last row, it works that out again. */
    private static void fillFour(float[][] weights, float[] strip, float[][] sums, int n, int at) {
        int last = weights.length - 1;
        float[] a = weights[n];
        float[] b = weights[Math.min(n + 1, last)];
        float[] c = weights[Math.min(n + 2, last)];
        float[] d = weights[Math.min(n + 3, last)];
        FloatVector zero = FloatVector.zero(FLOATS);
        FloatVector a0 = zero;
        FloatVector a1 = zero;
        FloatVector b0 = zero;
        FloatVector b1 = zero;
        FloatVector c0 = zero;
        FloatVector c1 = zero;
        FloatVector d0 = zero;
        FloatVector d1 = zero;
        int terms = strip.length / WIDTH;
        for (int k = 0; k < terms; k++) {
            FloatVector low = FloatVector.fromArray(FLOATS, strip, WIDTH * k);
            FloatVector high = FloatVector.fromArray(FLOATS, strip, WIDTH * k + LANES);
            FloatVector ofA = FloatVector.broadcast(FLOATS, a[k]);
            a0 = low.fma(ofA, a0);
            a1 = high.fma(ofA, a1);
            FloatVector ofB = FloatVector.broadcast(FLOATS, b[k]);
            b0 = low.fma(ofB, b0);
            b1 = high.fma(ofB, b1);
            FloatVector ofC = FloatVector.broadcast(FLOATS, c[k]);
            c0 = low.fma(ofC, c0);
            c1 = high.fma(ofC, c1);
            FloatVector ofD = FloatVector.broadcast(FLOATS, d[k]);
            d0 = low.fma(ofD, d0);
            d1 = high.fma(ofD, d1);
        }
        // The JIT does not know the class of a vector that comes out of a loop, and would box it to store it.
        FloatVector one = FloatVector.broadcast(FLOATS, 1f);
        one.mul(a0).intoArray(sums[n], at);
        one.mul(a1).intoArray(sums[n], at + LANES);
        one.mul(b0).intoArray(sums[Math.min(n + 1, last)], at);
        one.mul(b1).intoArray(sums[Math.min(n + 1, last)], at + LANES);
        one.mul(c0).intoArray(sums[Math.min(n + 2, last)], at);
        one.mul(c1).intoArray(sums[Math.min(n + 2, last)], at + LANES);
        one.mul(d0).intoArray(sums[Math.min(n + 3, last)], at);
        one.mul(d1).intoArray(sums[Math.min(n + 3, last)], at + LANES);
    }
}
