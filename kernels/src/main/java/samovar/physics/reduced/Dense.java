package samovar.physics.reduced;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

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
        addRows(weights, 0, rows, sum);
    }

    private static void addRows(double[] weights, int from, List<double[]> rows, double[] sum) {
        int n = from;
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

    /** W M. Two of its rows go at a time, which halves the loads of M. */
    static double[][] product(List<double[]> weights, List<double[]> rows) {
        double[][] sums = new double[weights.size()][rows.get(0).length];
        int paired = sums.length & -2;
        int blocked = rows.size() & -4;
        for (int n = 0; n < blocked; n += 4) {
            for (int k = 0; k < paired; k += 2) {
                addFourTwice(weights.get(k), weights.get(k + 1), n, rows, sums[k], sums[k + 1]);
            }
        }
        for (int k = 0; k < sums.length; k++) {
            addRows(weights.get(k), k < paired ? blocked : 0, rows, sums[k]);
        }
        return sums;
    }

    private static void addFourTwice(double[] v, double[] w, int n, List<double[]> rows, double[] ofV, double[] ofW) {
        double[] a = rows.get(n);
        double[] b = rows.get(n + 1);
        double[] c = rows.get(n + 2);
        double[] d = rows.get(n + 3);
        double va = v[n];
        double vb = v[n + 1];
        double vc = v[n + 2];
        double vd = v[n + 3];
        double wa = w[n];
        double wb = w[n + 1];
        double wc = w[n + 2];
        double wd = w[n + 3];
        for (int at = 0; at < ofV.length; at++) {
            double first = (va * a[at] + vb * b[at]) + (vc * c[at] + vd * d[at]);
            double second = (wa * a[at] + wb * b[at]) + (wc * c[at] + wd * d[at]);
            ofV[at] += first;
            ofW[at] += second;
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
