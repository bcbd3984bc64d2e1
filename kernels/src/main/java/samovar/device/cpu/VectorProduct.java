package samovar.device.cpu;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** {@link MatrixProduct} on the Vector API. A strip of two vectors' width stays in the cache, and four rows of sums in registers. */
final class VectorProduct extends MatrixProduct {
    private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;
    private static final int LANES = DOUBLES.length();
    private static final int WIDTH = 2 * LANES;

    /** As its parent's type, so that a JVM without the module never loads it. */
    static MatrixProduct create() {
        return new VectorProduct();
    }

    @Override
    void fill(double[][] weights, double[][] rows, double[][] sums, int from) {
        double[] strip = new double[WIDTH * rows.length];
        int at = from;
        for (; at + WIDTH <= rows[0].length; at += WIDTH) {
            for (int k = 0; k < rows.length; k++) {
                System.arraycopy(rows[k], at, strip, WIDTH * k, WIDTH);
            }
            for (int n = 0; n < sums.length; n += 4) {
                fillFour(weights, strip, sums, n, at);
            }
        }
        if (at < rows[0].length) {
            super.fill(weights, rows, sums, at);
        }
    }

    /** Past the last row, it works that out again. */
    private static void fillFour(double[][] weights, double[] strip, double[][] sums, int n, int at) {
        int last = sums.length - 1;
        double[] a = weights[n];
        double[] b = weights[Math.min(n + 1, last)];
        double[] c = weights[Math.min(n + 2, last)];
        double[] d = weights[Math.min(n + 3, last)];
        DoubleVector zero = DoubleVector.zero(DOUBLES);
        DoubleVector a0 = zero;
        DoubleVector a1 = zero;
        DoubleVector b0 = zero;
        DoubleVector b1 = zero;
        DoubleVector c0 = zero;
        DoubleVector c1 = zero;
        DoubleVector d0 = zero;
        DoubleVector d1 = zero;
        int terms = strip.length / WIDTH;
        for (int k = 0; k < terms; k++) {
            DoubleVector low = DoubleVector.fromArray(DOUBLES, strip, WIDTH * k);
            DoubleVector high = DoubleVector.fromArray(DOUBLES, strip, WIDTH * k + LANES);
            DoubleVector ofA = DoubleVector.broadcast(DOUBLES, a[k]);
            a0 = a0.add(low.mul(ofA));
            a1 = a1.add(high.mul(ofA));
            DoubleVector ofB = DoubleVector.broadcast(DOUBLES, b[k]);
            b0 = b0.add(low.mul(ofB));
            b1 = b1.add(high.mul(ofB));
            DoubleVector ofC = DoubleVector.broadcast(DOUBLES, c[k]);
            c0 = c0.add(low.mul(ofC));
            c1 = c1.add(high.mul(ofC));
            DoubleVector ofD = DoubleVector.broadcast(DOUBLES, d[k]);
            d0 = d0.add(low.mul(ofD));
            d1 = d1.add(high.mul(ofD));
        }
        a0.intoArray(sums[n], at);
        a1.intoArray(sums[n], at + LANES);
        b0.intoArray(sums[Math.min(n + 1, last)], at);
        b1.intoArray(sums[Math.min(n + 1, last)], at + LANES);
        c0.intoArray(sums[Math.min(n + 2, last)], at);
        c1.intoArray(sums[Math.min(n + 2, last)], at + LANES);
        d0.intoArray(sums[Math.min(n + 3, last)], at);
        d1.intoArray(sums[Math.min(n + 3, last)], at + LANES);
    }
}
