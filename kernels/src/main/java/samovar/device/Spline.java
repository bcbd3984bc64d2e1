package samovar.device;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A polynomial in x − knot from each knot to the next. The first also holds before its knot.
 *
 * @param table the length of a row, and then a row for each piece: its knot and its coefficients, the constant first
 */
@SuppressWarnings("ArrayRecordComponent")
public record Spline(double[] table) {
    /** Takes rows of any lengths, with rising knots. */
    public static Spline of(List<double[]> rows) {
        int stride = rows.stream().mapToInt(row -> row.length).max().orElseThrow();
        double[] table = new double[1 + stride * rows.size()];
        table[0] = stride;
        for (int n = 0; n < rows.size(); n++) {
            System.arraycopy(rows.get(n), 0, table, 1 + n * stride, rows.get(n).length);
        }
        return new Spline(table);
    }

    public int degree() {
        return stride() - 2;
    }

    public int pieces() {
        return (table.length - 1) / stride();
    }

    public double at(double x) {
        return horner(rowOf(x), x);
    }

    /** Replaces the first of some arguments with their values. Neighbours mostly lie in one piece. */
    public void applyTo(double[] x, int count) {
        int row = 1;
        double from = Double.NaN;
        double to = Double.NaN;
        for (int n = 0; n < count; n++) {
            if (!(from <= x[n] && x[n] < to)) {
                row = rowOf(x[n]);
                from = table[row];
                to = row + stride() < table.length ? table[row + stride()] : Double.POSITIVE_INFINITY;
            }
            x[n] = horner(row, x[n]);
        }
    }

    public Spline derivative() {
        return mapped(row -> IntStream.range(0, Math.max(2, row.length - 1))
                .mapToDouble(n -> n == 0 ? row[0] : n + 1 < row.length ? n * row[n + 1] : 0)
                .toArray());
    }

    /** From 0, which must be a knot. It is summed outwards from there, so the pieces far away round nothing near. */
    public Spline integral() {
        Spline integral = mapped(row -> IntStream.rangeClosed(0, row.length)
                .mapToDouble(n -> n == 0 ? row[0] : n == 1 ? 0 : row[n - 1] / (n - 1))
                .toArray());
        double[] rows = integral.table;
        int stride = integral.stride();
        int zero = integral.rowOf(0);
        for (int row = zero + stride; row < rows.length; row += stride) {
            rows[row + 1] = integral.horner(row - stride, rows[row]);
        }
        for (int row = zero - stride; row > 0; row -= stride) {
            rows[row + 1] = rows[row + stride + 1] - integral.horner(row, rows[row + stride]);
        }
        return integral;
    }

    /** Of a spline that rises: straight between the knots, so exact if it is straight too. */
    public Spline inverseChords() {
        List<double[]> chords = new ArrayList<>();
        for (int row = 1; row < table.length; row += stride()) {
            int next = row + stride();
            boolean bends = degree() > 1 && next < table.length && table[next + 1] > table[row + 1];
            double slope = bends ? (table[next] - table[row]) / (table[next + 1] - table[row + 1]) : 1 / table[row + 2];
            chords.add(new double[] {table[row + 1], table[row], slope});
        }
        return of(chords);
    }

    /** With each row changed. */
    public Spline mapped(UnaryOperator<double[]> change) {
        return of(IntStream.range(0, pieces())
                .mapToObj(n -> change.apply(Arrays.copyOfRange(table, 1 + n * stride(), 1 + (n + 1) * stride())))
                .toList());
    }

    private int stride() {
        return (int) table[0];
    }

    private int rowOf(double x) {
        int piece = 0;
        for (int end = pieces(); end - piece > 1; ) {
            int middle = (piece + end) >>> 1;
            if (table[1 + middle * stride()] <= x) {
                piece = middle;
            } else {
                end = middle;
            }
        }
        return 1 + piece * stride();
    }

    private double horner(int row, double x) {
        double offset = x - table[row];
        int last = row + stride() - 1;
        double value = table[last];
        for (int at = last - 1; at > row; at--) {
            value = Math.fma(value, offset, table[at]);
        }
        return value;
    }
}
