package samovar.physics.reduced;

import java.util.List;

/** The products of small dense matrices, as loops that the compiler vectorises. A matrix is a list of its rows. */
final class Dense {
    private Dense() {}

    /** Over the length of the first. */
    static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int at = 0; at < a.length; at++) {
            sum += a[at] * b[at];
        }
        return sum;
    }

    /** M x, where a row may be shorter than x. */
    static double[] times(List<double[]> rows, double[] x) {
        return rows.stream().mapToDouble(row -> dot(row, x)).toArray();
    }

    /** Mᵀ w, of this length, where a row may be shorter than that. */
    static double[] mix(double[] weights, List<double[]> rows, int length) {
        double[] sum = new double[length];
        for (int n = 0; n < weights.length; n++) {
            addRow(weights[n], rows.get(n), sum);
        }
        return sum;
    }

    /** Adds Mᵀ w to a sum as long as the rows. Four rows go at a time, which saves most of its loads and stores. */
    static void addRows(double[] weights, List<double[]> rows, double[] sum) {
        int n = 0;
        for (; n + 4 <= weights.length; n += 4) {
            addFour(weights, n, rows.get(n), rows.get(n + 1), rows.get(n + 2), rows.get(n + 3), sum);
        }
        for (; n < weights.length; n++) {
            addRow(weights[n], rows.get(n), sum);
        }
    }

    private static void addRow(double weight, double[] row, double[] sum) {
        for (int at = 0; at < row.length; at++) {
            sum[at] += weight * row[at];
        }
    }

    private static void addFour(double[] weights, int n, double[] a, double[] b, double[] c, double[] d, double[] sum) {
        double ofA = weights[n];
        double ofB = weights[n + 1];
        double ofC = weights[n + 2];
        double ofD = weights[n + 3];
        for (int at = 0; at < sum.length; at++) {
            sum[at] += (ofA * a[at] + ofB * b[at]) + (ofC * c[at] + ofD * d[at]);
        }
    }
}
