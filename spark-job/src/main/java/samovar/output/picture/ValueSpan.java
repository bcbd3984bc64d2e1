package samovar.output.picture;

import java.io.Serializable;
import java.util.Arrays;
import samovar.grid.Axis;
import samovar.grid.Box;

/** The lowest and highest value in each of some bins of a view. Neither depends on the order of the cells. */
final class ValueSpan implements Serializable {
    private static final long serialVersionUID = 1;

    private final Box bins;
    private final double[] lows;
    private final double[] highs;

    ValueSpan(Box bins) {
        this.bins = bins;
        lows = new double[bins.length()];
        highs = new double[bins.length()];
        Arrays.fill(lows, Double.POSITIVE_INFINITY);
        Arrays.fill(highs, Double.NEGATIVE_INFINITY);
    }

    /** The bounds of the values over some cells. Void, which is NaN, counts for nothing. */
    static ValueSpan of(View view, Box part, double[] values) {
        ValueSpan bounds = new ValueSpan(view.bins(part));
        int first = part.lo().x();
        int[] columns = new int[part.size().x()];
        Arrays.setAll(columns, n -> view.bin(Axis.X, first + n));
        part.with(Axis.X, first, first + 1).forEach((i, j, k, row) -> {
            int from = part.offset(i, j, k);
            int to = bounds.bins.offset(0, view.bin(Axis.Y, j), view.bin(Axis.Z, k));
            for (int n = 0; n < columns.length; n++) {
                // Adding zero turns −0 into 0, which would otherwise tie with it.
                double value = values[from + n] + 0.0;
                bounds.widen(to + columns[n], value, value);
            }
        });
        return bounds;
    }

    /** Takes in bounds whose bins are among these. */
    synchronized void include(ValueSpan part) {
        part.bins.forEach((i, j, k, at) -> widen(bins.offset(i, j, k), part.lows[at], part.highs[at]));
    }

    double lowest() {
        return Arrays.stream(lows).reduce(Double.POSITIVE_INFINITY, Math::min);
    }

    double highest() {
        return Arrays.stream(highs).reduce(Double.NEGATIVE_INFINITY, Math::max);
    }

    /**
     * The value to draw in each bin: its highest, or NaN if it is all void.
     *
     * @param width the bins in a row
     * @param showsPits whether a bin gives its lowest instead, where that is what stands out from the bins around it
     */
    double[] shown(int width, boolean showsPits) {
        double[] shown = new double[highs.length];
        Arrays.setAll(shown, at -> {
            if (lows[at] >= highs[at]) {
                return lows[at] == highs[at] ? highs[at] : Double.NaN;
            }
            return showsPits && isPit(at, width) ? lows[at] : highs[at];
        });
        return shown;
    }

    private boolean isPit(int at, int width) {
        double lowAround = Double.POSITIVE_INFINITY;
        double highAround = Double.NEGATIVE_INFINITY;
        int column = at % width;
        for (int next :
                new int[] {column > 0 ? at - 1 : -1, column < width - 1 ? at + 1 : -1, at - width, at + width}) {
            if (next >= 0 && next < lows.length) {
                lowAround = Math.min(lowAround, lows[next]);
                highAround = Math.max(highAround, highs[next]);
            }
        }
        return lowAround - lows[at] > Math.max(0, highs[at] - highAround);
    }

    private void widen(int at, double low, double high) {
        if (low < lows[at]) {
            lows[at] = low;
        }
        if (high > highs[at]) {
            highs[at] = high;
        }
    }
}
