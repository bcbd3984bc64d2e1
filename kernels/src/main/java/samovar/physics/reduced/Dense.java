package samovar.physics.reduced;

import java.util.ArrayList;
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

    static void raise(float[] highest, float[] row) {
        for (int at = 0; at < highest.length; at++) {
            highest[at] = Math.max(highest[at], row[at]);
        }
    }

    static void lower(float[] lowest, float[] row) {
        for (int at = 0; at < lowest.length; at++) {
            lowest[at] = Math.min(lowest[at], row[at]);
        }
    }

    /** W M. */
    static List<double[]> product(List<double[]> weights, List<double[]> rows) {
        List<double[]> sums = new ArrayList<>();
        for (double[] ofRow : weights) {
            double[] sum = new double[rows.get(0).length];
            addRows(ofRow, rows, sum);
            sums.add(sum);
        }
        return sums;
    }

    static List<double[]> transposed(List<double[]> rows) {
        double[][] columns = new double[rows.get(0).length][rows.size()];
        for (int n = 0; n < rows.size(); n++) {
            double[] row = rows.get(n);
            for (int at = 0; at < row.length; at++) {
                columns[at][n] = row[at];
            }
        }
        return Arrays.asList(columns);
    }

    static float[][] narrowed(List<double[]> rows) {
        float[][] singles = new float[rows.size()][];
        for (int n = 0; n < singles.length; n++) {
            double[] row = rows.get(n);
            singles[n] = new float[row.length];
            for (int at = 0; at < row.length; at++) {
                singles[n][at] = (float) row[at];
            }
        }
        return singles;
    }

    /** Zeros, and last a 1. */
    static double[] lastUnit(int length) {
        double[] unit = new double[length];
        unit[length - 1] = 1;
        return unit;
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
