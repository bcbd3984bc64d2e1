package samovar.physics.reduced;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The products of small dense matrices, as loops that the compiler vectorises. A matrix is a list of its rows. */
final class Dense {
    private Dense() {}

    /** Over the length of the first. Four sums go at a time, as each addition waits for the one before it. */
    static double dot(double[] a, double[] b) {
        double first = 0;
        double second = 0;
        double third = 0;
        double fourth = 0;
        int at = 0;
        for (; at + 4 <= a.length; at += 4) {
            first += a[at] * b[at];
            second += a[at + 1] * b[at + 1];
            third += a[at + 2] * b[at + 2];
            fourth += a[at + 3] * b[at + 3];
        }
        for (; at < a.length; at++) {
            first += a[at] * b[at];
        }
        return (first + second) + (third + fourth);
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

    static double[] scaled(double factor, double[] row) {
        return Arrays.stream(row).map(value -> factor * value).toArray();
    }

    /** Σ |x|. */
    static double size(double[] row) {
        double sum = 0;
        for (double value : row) {
            sum += Math.abs(value);
        }
        return sum;
    }

    /** The first place of the largest value. */
    static int largest(double[] row) {
        return IntStream.range(0, row.length).reduce(0, (best, at) -> row[at] > row[best] ? at : best);
    }

    static double[] offset(double[] row, double by) {
        for (int at = 0; at < row.length; at++) {
            row[at] += by;
        }
        return row;
    }

    static void raise(double[] highest, double[] row) {
        for (int at = 0; at < row.length; at++) {
            highest[at] = Math.max(highest[at], row[at]);
        }
    }

    static void addRow(double weight, double[] row, double[] sum) {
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
