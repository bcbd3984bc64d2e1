package samovar.device.cpu;

import java.util.List;

/** The product of two dense matrices on the host. Each value is summed in the order of its terms, so vectors change no bit. */
public class MatrixProduct {
    MatrixProduct() {}

    /** W M, where each is a list of its rows, and M has one at least. */
    public static double[][] of(List<double[]> weights, List<double[]> rows) {
        double[][] sums = new double[weights.size()][rows.get(0).length];
        MatrixProduct loops = CpuDevice.HAS_VECTORS ? VectorProduct.create() : new MatrixProduct();
        loops.fill(weights.toArray(double[][]::new), rows.toArray(double[][]::new), sums, 0);
        return sums;
    }

    /** The columns from one on. */
    void fill(double[][] weights, double[][] rows, double[][] sums, int from) {
        for (int n = 0; n < sums.length; n++) {
            double[] sum = sums[n];
            for (int k = 0; k < rows.length; k++) {
                double weight = weights[n][k];
                double[] row = rows[k];
                for (int at = from; at < sum.length; at++) {
                    sum[at] += weight * row[at];
                }
            }
        }
    }
}
