package samovar.physics.equation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import samovar.chunk.Chunk;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.device.Spline;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Points;
import samovar.physics.model.Quantity;
import samovar.physics.model.ValueRange;
import samovar.reduce.Extreme;

/**
 * A quantity of T alone as a spline in u = T − reference, which a device evaluates without the host. Where the quantity
 * is out of its range the spline keeps its last good value, and {@link #check} reports the cell.
 */
final class TemperatureLaw {
    /** A conductivity is raised to this share of its best, so that no face ever shuts. */
    private static final double LEAST_CONDUCTIVITY = 1e-12;

    /** A step may overshoot the end of a range by this share of the case's temperatures, or of 1 K. */
    private static final double LENIENCE = 1e-3;

    /** Below this share of the potential, a difference of two has lost too many digits. */
    static final double CANCELLED = 1e-6;

    private final Quantity quantity;
    private final ValueRange range;
    private final Spline value;
    private final Spline integral;
    private final Spline derivative;
    private final Spline outside;

    private TemperatureLaw(
            Quantity quantity, ValueRange range, List<SplineFit.Piece> pieces, double reference, double margin) {
        this.quantity = quantity;
        this.range = range;
        value = filled(pieces, reference);
        integral = value.integral();
        derivative = value.derivative();
        outside = outside(pieces, reference, margin);
    }

    /** A law whose range is {@link ValueRange#NOT_NEGATIVE} is a conductivity. Pieces meet at the given knots. */
    static TemperatureLaw of(
            Quantity quantity, ValueRange range, HeatModel model, double reference, List<Double> knots) {
        double[] given = DoubleStream.concat(ModelSample.temperatures(model), DoubleStream.of(reference, reference + 1))
                .sorted()
                .toArray();
        double floor = range != ValueRange.NOT_NEGATIVE
                ? Double.NEGATIVE_INFINITY
                : LEAST_CONDUCTIVITY
                        * Arrays.stream(quantity.evaluate(Points.anywhere(0, false, given)))
                                .filter(ValueRange.POSITIVE::accepts)
                                .max()
                                .orElse(1);
        List<SplineFit.Piece> pieces = new SplineFit(quantity, range, floor, knots).around(reference);
        return new TemperatureLaw(quantity, range, pieces, reference, LENIENCE * (given[given.length - 1] - given[0]));
    }

    Spline value() {
        return value;
    }

    /** From u = 0. */
    Spline integral() {
        return integral;
    }

    Spline derivative() {
        return derivative;
    }

    /** Over the temperatures between two. */
    double mean(double from, double to) {
        double first = integral.at(from);
        double last = integral.at(to);
        return Math.abs(last - first) > CANCELLED * (Math.abs(first) + Math.abs(last))
                ? (last - first) / (to - from)
                : 0.5 * (value.at(from) + value.at(to));
    }

    /** Reports the first own cell that is out of range, of those where an expression is above 0. */
    void check(Chunk chunk, Field u, Expression cells, Sampler sampler) {
        Extreme first = chunk.maxima(u.through(outside).where(cells)).get(0);
        if (first.value() > 0) {
            sampler.reportAt(quantity, range, first.cell());
        }
    }

    private static Spline filled(List<SplineFit.Piece> pieces, double reference) {
        List<double[]> rows = new ArrayList<>();
        double last = pieces.stream()
                .filter(SplineFit.Piece::isValid)
                .findFirst()
                .map(piece -> piece.at(piece.from()))
                .orElse(1.0);
        rows.add(new double[] {2 * (pieces.get(0).from() - reference), last});
        for (int n = 0; n < pieces.size(); n++) {
            SplineFit.Piece piece = pieces.get(n);
            double[] terms = piece.isValid() ? piece.coefficients() : new double[] {last};
            rows.add(DoubleStream.concat(DoubleStream.of(piece.from() - reference), Arrays.stream(terms))
                    .toArray());
            last = piece.isValid() ? piece.at(piece.to()) : last;
        }
        rows.add(new double[] {pieces.get(pieces.size() - 1).to() - reference, last});
        return Spline.of(rows);
    }

    /** 1 further than a margin from every valid piece, and else 0. */
    private static Spline outside(List<SplineFit.Piece> pieces, double reference, double margin) {
        List<double[]> rows = new ArrayList<>(List.of(new double[] {-Double.MAX_VALUE, 1}));
        for (SplineFit.Piece piece :
                pieces.stream().filter(SplineFit.Piece::isValid).toList()) {
            double[] end = rows.get(rows.size() - 1);
            if (piece.from() - margin - reference > end[0]) {
                rows.add(new double[] {piece.from() - margin - reference, 0});
                rows.add(new double[] {piece.to() + margin - reference, 1});
            } else {
                end[0] = piece.to() + margin - reference;
            }
        }
        return Spline.of(rows);
    }
}
