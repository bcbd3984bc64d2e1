package samovar.physics.equation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import samovar.physics.model.Bounds;
import samovar.physics.model.Points;
import samovar.physics.model.Quantity;
import samovar.physics.model.ValueRange;
import samovar.physics.model.Zone;

/**
 * Fits polynomials to a quantity of T alone, outwards from a reference to all temperatures that a solid might reach.
 * The pieces depend on the quantity and the reference alone, so every chunk makes the same ones.
 */
final class SplineFit {
    private static final int DEGREE = 7;
    private static final double ACCURACY = 1e-10;

    /** Pieces are no narrower than this share of their temperature, or of 1 K. */
    private static final double NARROWEST = 0x1p-40;

    private static final double FARTHEST = 0x1p40;

    /** On each side of the reference, beside those that a table's rows take. */
    private static final int MOST_PIECES = 2000;

    /** Smaller values are as good as 0, and larger ones as infinite. */
    private static final double TINY = 1e-100;

    private static final double HUGE = 1e100;

    /** The shares of a piece at which it is read: the even ones are Chebyshev's, and the odd ones check the fit. */
    private static final double[] SHARES = IntStream.rangeClosed(0, 2 * DEGREE)
            .mapToDouble(n -> 0.5 - 0.5 * StrictMath.cos(Math.PI * n / (2 * DEGREE)))
            .toArray();

    /**
     * A polynomial in T − from, the constant first.
     *
     * @param coefficients none where the quantity is out of its range
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Piece(double from, double to, double[] coefficients) {
        boolean isValid() {
            return coefficients.length > 0;
        }

        double at(double temperature) {
            double value = 0;
            for (int n = coefficients.length - 1; n >= 0; n--) {
                value = Math.fma(value, temperature - from, coefficients[n]);
            }
            return value;
        }
    }

    private final Quantity quantity;
    private final ValueRange range;
    private final double floor;
    private final NavigableSet<Double> knots;

    /**
     * Prepares a fit. One of a positive quantity holds its accuracy at each point, and no piece of it varies by more
     * than a quarter, so that Newton's method inverts its integral in a few steps.
     *
     * @param floor smaller values in the range are raised to this
     * @param knots temperatures at which pieces must meet, besides the quantity's own
     */
    SplineFit(Quantity quantity, ValueRange range, double floor, List<Double> knots) {
        this.quantity = quantity;
        this.range = range;
        this.floor = floor;
        this.knots = new TreeSet<>(quantity.knots());
        this.knots.addAll(knots);
    }

    /** In rising order. */
    List<Piece> around(double reference) {
        List<Piece> pieces = outwards(reference, -1);
        Collections.reverse(pieces);
        pieces.addAll(outwards(reference, 1));
        return pieces;
    }

    private List<Piece> outwards(double reference, int sign) {
        List<Piece> pieces = new ArrayList<>();
        for (double reach = 1; reach <= FARTHEST; reach *= 2) {
            cover(reference + (reach == 1 ? 0 : sign * reach / 2), reference + sign * reach, pieces);
        }
        return pieces;
    }

    private void cover(double near, double far, List<Piece> pieces) {
        double from = Math.min(near, far);
        double to = Math.max(near, far);
        if (from == to || pieces.size() > MOST_PIECES + knots.size()) {
            return;
        }
        double middle = 0.5 * (from + to);
        Double below = knots.floor(middle);
        Double knot = below != null && below > from ? below : knots.higher(middle);
        boolean holdsKnot = knot != null && knot < to;
        Piece piece = holdsKnot ? null : fit(from, to);
        if (piece != null) {
            pieces.add(piece);
        } else {
            double cut = holdsKnot ? Objects.requireNonNull(knot) : middle;
            cover(near, cut, pieces);
            cover(cut, far, pieces);
        }
    }

    /** Null if the piece has to be cut. */
    private @Nullable Piece fit(double from, double to) {
        double[] places = Arrays.stream(SHARES)
                .map(share -> Math.min(from + share * (to - from), Math.nextDown(to)))
                .toArray();
        double[] found = quantity.evaluate(Points.anywhere(0, false, places));
        double[] values = Arrays.stream(found)
                .filter(this::accepts)
                .map(value -> Math.max(value, floor))
                .toArray();
        if (to - from <= NARROWEST * Math.max(1, Math.abs(from))) {
            return new Piece(from, to, Arrays.copyOf(values, Math.min(1, values.length)));
        }
        Bounds bounds = quantity.bounds(Zone.POINT.with(Zone.TEMPERATURE, from, to));
        if (values.length < found.length) {
            boolean mayHideAny = bounds.rough() > TINY && (accepts(bounds.low()) || accepts(bounds.high()));
            return values.length == 0 && !mayHideAny ? new Piece(from, to, values) : null;
        }
        DoubleSummaryStatistics sizes = Arrays.stream(values).map(Math::abs).summaryStatistics();
        double slack = ACCURACY * (range == ValueRange.FINITE ? sizes.getMax() : sizes.getMin()) + TINY;
        boolean isSteep = range == ValueRange.POSITIVE && sizes.getMax() > 1.25 * sizes.getMin() + TINY;
        if (isSteep || (bounds.rough() > slack && bounds.high() > floor)) {
            return null;
        }
        return Stream.of(0, 1, DEGREE)
                .map(degree -> new Piece(from, to, through(places, values, degree)))
                .filter(piece -> IntStream.range(0, places.length)
                        .allMatch(n -> Math.abs(piece.at(places[n]) - values[n]) <= slack))
                .findFirst()
                .orElse(null);
    }

    private boolean accepts(double value) {
        return range.accepts(value) && Math.abs(value) <= HUGE;
    }

    /** Newton's divided differences on evenly chosen points, multiplied out about the first. */
    private static double[] through(double[] places, double[] values, int degree) {
        int step = 2 * DEGREE / Math.max(1, degree);
        double[] terms = IntStream.rangeClosed(0, degree)
                .mapToDouble(n -> values[n * step])
                .toArray();
        for (int order = 1; order <= degree; order++) {
            for (int n = degree; n >= order; n--) {
                terms[n] = (terms[n] - terms[n - 1]) / (places[n * step] - places[(n - order) * step]);
            }
        }
        for (int point = degree - 1; point > 0; point--) {
            for (int n = point; n < degree; n++) {
                terms[n] -= (places[point * step] - places[0]) * terms[n + 1];
            }
        }
        return terms;
    }
}
