package samovar.device.cpu;

import java.util.Arrays;

/**
 * The product of two dense matrices on the host, in single precision. Each value is summed in the order of its terms, so
 * vectors change no bit.
 */
public class MatrixProduct {
    MatrixProduct() {}

    /** W M, where each is an array of its rows, and M has one at least. */
    public static float[][] of(float[][] weights, float[][] rows) {
        float[][] sums = new float[weights.length][rows[0].length];
        into(sums, weights, rows);
        return sums;
    }

    /** The same, in the first rows of a matrix that may have more. */
    public static void into(float[][] sums, float[][] weights, float[][] rows) {
        MatrixProduct loops = CpuDevice.HAS_VECTORS ? VectorProduct.create() : new MatrixProduct();
        loops.fill(weights, rows, sums, 0);
    }

    /** The columns from one on. */
    void fill(float[][] weights, float[][] rows, float[][] sums, int from) {
        for (int n = 0; n < weights.length; n++) {
            float[] sum = sums[n];
            Arrays.fill(sum, from, rows[0].length, 0);
            for (int k = 0; k < rows.length; k++) {
                float weight = weights[n][k];
                float[] row = rows[k];
                for (int at = from; at < row.length; at++) {
                    sum[at] = Math.fma(weight, row[at], sum[at]);
                }
            }
        }
    }
}
