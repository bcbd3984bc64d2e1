package samovar.physics.fit;

import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.jspecify.annotations.Nullable;

/**
 * The best values, and how well the measurements fix them. The covariance is s² (JᵀJ)⁻¹, where s² is the sum of the squared
 * misses over the count of measurements that the fit has not used up.
 */
public final class Estimate {
    /** A unit move of the coordinates that changes the readings by less than this share of their range is not seen at all. */
    static final double BLIND = 1e-5;

    /** An unknown takes part in such a move if it has this share in it. */
    private static final double INVOLVED = 1e-2;

    /** Two values that are loosely fixed, and more correlated than this, are fixed only together. */
    private static final double TIED = 0.95;

    private final List<Unknown> unknowns;
    private final Measurements measured;
    private final double[] values;
    private final double[] fitted;
    private final double squares;
    private final double variance;
    private final BitSet isFree = new BitSet();

    /** (JᵀJ)⁻¹ over the moves that are seen, and the projection onto the others. Both are by coordinate. */
    private final double[][] seen;

    private final double[][] unseen;

    /** Takes the derivatives by the free unknowns' coordinates, and the size of a change by the readings' whole range. */
    Estimate(
            List<Unknown> unknowns,
            Measurements measured,
            double[] values,
            double[] fitted,
            int[] free,
            double[][] jacobian,
            double scale) {
        this.unknowns = unknowns;
        this.measured = measured;
        this.values = values;
        this.fitted = fitted;
        Arrays.stream(free).forEach(isFree::set);
        squares = IntStream.range(0, fitted.length)
                .mapToDouble(n -> fitted[n] - measured.values()[n])
                .map(miss -> miss * miss)
                .sum();
        seen = new double[values.length][values.length];
        unseen = new double[values.length][values.length];
        int spare = fitted.length - (free.length == 0 ? 0 : decompose(free, jacobian, scale));
        variance = spare > 0 ? squares / spare : Double.NaN;
    }

    public double[] values() {
        return values.clone();
    }

    /** Its part of result.json. */
    public Map<String, Object> answers() {
        Map<String, Object> byName = new LinkedHashMap<>();
        IntStream.range(0, values.length)
                .forEach(n -> byName.put(unknowns.get(n).name(), answer(n)));
        Map<String, Object> misfit = new LinkedHashMap<>();
        misfit.put("rms", Math.sqrt(squares / fitted.length));
        misfit.put("points", fitted.length);
        misfit.put("curves", measured.beside(fitted));
        return new TreeMap<>(Map.of("fit", byName, "misfit", misfit));
    }

    /** Returns the rank. */
    private int decompose(int[] free, double[][] jacobian, double scale) {
        RealMatrix tall = new Array2DRowRealMatrix(Math.max(jacobian.length, free.length), free.length);
        tall.setSubMatrix(jacobian, 0, 0);
        SingularValueDecomposition parts = new SingularValueDecomposition(tall);
        double[] sizes = parts.getSingularValues();
        for (int move = 0; move < free.length; move++) {
            boolean isSeen = sizes[move] > BLIND * scale;
            double[] direction = parts.getV().getColumn(move);
            for (int a = 0; a < free.length; a++) {
                for (int b = 0; b < free.length; b++) {
                    (isSeen ? seen : unseen)[free[a]][free[b]] +=
                            direction[a] * direction[b] / (isSeen ? sizes[move] * sizes[move] : 1);
                }
            }
        }
        return (int) Arrays.stream(sizes).filter(size -> size > BLIND * scale).count();
    }

    private Map<String, @Nullable Object> answer(int n) {
        Map<String, @Nullable Object> answer = new LinkedHashMap<>();
        String note = note(n);
        answer.put("value", values[n]);
        answer.put("error", note == null ? spread(n) * unknowns.get(n).rate(values[n]) : null);
        Map<String, Double> correlations = new LinkedHashMap<>();
        others(n)
                .filter(other -> Double.isFinite(correlation(n, other)))
                .forEach(other -> correlations.put(unknowns.get(other).name(), correlation(n, other)));
        answer.put("correlation", correlations);
        if (note != null) {
            answer.put("note", note);
        }
        if (!partners(n).isEmpty()) {
            answer.put("indistinct-from", partners(n));
        }
        return answer;
    }

    /** Why a value has no error, if it has none. */
    private @Nullable String note(int n) {
        if (!isFree.get(n)) {
            return "held at its bound, beyond which the best value lies";
        }
        if (isLoose(n)) {
            return partners(n).isEmpty()
                    ? "the measurements do not fix it"
                    : "the measurements cannot tell it apart from " + String.join(", ", partners(n));
        }
        return Double.isNaN(variance) ? "no measurement is left over to tell its error" : null;
    }

    private List<String> partners(int n) {
        return others(n)
                .filter(other -> isLoose(n)
                        && (isUnseen(n)
                                ? Math.abs(unseen[n][other]) > INVOLVED * INVOLVED
                                : Math.abs(correlation(n, other)) > TIED))
                .mapToObj(other -> unknowns.get(other).name())
                .toList();
    }

    /** Whether two errors to each side would span its bounds, or a factor of 50. */
    private boolean isLoose(int n) {
        Unknown unknown = unknowns.get(n);
        return isUnseen(n)
                || 4 * spread(n) > Math.min(4, unknown.coordinate(unknown.max()) - unknown.coordinate(unknown.min()));
    }

    private boolean isUnseen(int n) {
        return unseen[n][n] > INVOLVED * INVOLVED;
    }

    /** The standard error of a coordinate. */
    private double spread(int n) {
        return Math.sqrt(variance * seen[n][n]);
    }

    /** Moves that are not seen have no bound, and so outweigh all others. */
    private double correlation(int a, int b) {
        double[][] covariance = isUnseen(a) ? unseen : seen;
        return isUnseen(a) != isUnseen(b)
                ? 0
                : Math.max(-1, Math.min(1, covariance[a][b] / Math.sqrt(covariance[a][a] * covariance[b][b])));
    }

    private IntStream others(int n) {
        return isFree.stream().filter(other -> other != n && isFree.get(n));
    }
}
