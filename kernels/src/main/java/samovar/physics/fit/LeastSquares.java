package samovar.physics.fit;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.exception.MathIllegalStateException;
import org.apache.commons.math3.fitting.leastsquares.LeastSquaresBuilder;
import org.apache.commons.math3.fitting.leastsquares.LevenbergMarquardtOptimizer;
import org.apache.commons.math3.fitting.leastsquares.ValueAndJacobianFunction;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.util.Pair;
import samovar.solver.ConvergenceException;

/** The search for the best values, by Levenberg and Marquardt's method. A value that presses on a bound is held there. */
public final class LeastSquares {
    private static final int MOST_TRIALS = 200;

    /** The search ends when a trial would change the sum of squares, or the coordinates, by less than this share. */
    private static final double SETTLED = 1e-7;

    /** What a case says of the measurements, at some values of the unknowns. */
    public interface Model {
        /** All NaN if the case cannot be solved there. */
        double[] predict(double[] values);

        /** The derivatives of those by one of the unknowns. */
        double[] slopes(double[] values, int unknown);
    }

    private final List<Unknown> unknowns;
    private final Measurements measured;
    private final Model model;

    /** Misses are measured against this, so that tolerances have no unit. */
    private final double scale;

    private double[] coordinates;

    private LeastSquares(List<Unknown> unknowns, Measurements measured, Model model) {
        this.unknowns = unknowns;
        this.measured = measured;
        this.model = model;
        coordinates = new double[unknowns.size()];
        DoubleSummaryStatistics all = DoubleStream.concat(
                        Arrays.stream(measured.values()), Arrays.stream(model.predict(values(coordinates))))
                .summaryStatistics();
        double range = Math.max(all.getMax() - all.getMin(), 1e-6 * Math.abs(all.getMax()));
        scale = Math.sqrt(measured.values().length) * (range > 0 ? range : 1);
    }

    /** The same questions are asked of the model in the same order every time, and some more than once. */
    public static Estimate fit(List<Unknown> unknowns, Measurements measured, Model model) {
        return new LeastSquares(unknowns, measured, model).search();
    }

    private Estimate search() {
        for (int round = 0; round <= 2 * unknowns.size() + 1; round++) {
            int[] free = free();
            if (free.length > 0) {
                optimise(free);
            }
            if (Arrays.equals(free, free())) {
                double[] values = values(coordinates);
                return new Estimate(
                        unknowns, measured, values, model.predict(values), free, jacobian(coordinates, free), scale);
            }
        }
        throw failure("its values keep reaching and leaving their bounds");
    }

    /** Those that are not on a bound beyond which the misses would shrink. */
    private int[] free() {
        double[] values = values(coordinates);
        RealVector misses = new ArrayRealVector(measured.values()).subtract(new ArrayRealVector(model.predict(values)));
        return IntStream.range(0, values.length)
                .filter(n -> {
                    Unknown unknown = unknowns.get(n);
                    int side = coordinates[n] <= unknown.coordinate(unknown.min())
                            ? -1
                            : coordinates[n] >= unknown.coordinate(unknown.max()) ? 1 : 0;
                    return side == 0 || side * misses.dotProduct(new ArrayRealVector(model.slopes(values, n))) <= 0;
                })
                .toArray();
    }

    private void optimise(int[] free) {
        // The library wants no fewer rows than unknowns.
        int rows = Math.max(free.length, measured.values().length);
        ValueAndJacobianFunction misses = new ValueAndJacobianFunction() {
            @Override
            public RealVector computeValue(double[] some) {
                double[] predicted = model.predict(values(with(free, some)));
                return new ArrayRealVector(IntStream.range(0, rows)
                        .mapToDouble(n -> n >= predicted.length
                                ? 0
                                : Double.isNaN(predicted[n]) ? 1e10 : (predicted[n] - measured.values()[n]) / scale)
                        .toArray());
            }

            @Override
            public RealMatrix computeJacobian(double[] some) {
                RealMatrix all = new Array2DRowRealMatrix(rows, free.length);
                all.setSubMatrix(jacobian(with(free, some), free), 0, 0);
                return all.scalarMultiply(1 / scale);
            }

            @Override
            public Pair<RealVector, RealMatrix> value(RealVector some) {
                return new Pair<>(computeValue(some.toArray()), computeJacobian(some.toArray()));
            }
        };
        try {
            RealVector best = new LevenbergMarquardtOptimizer(
                            1, SETTLED, SETTLED, SETTLED, Estimate.BLIND * Estimate.BLIND)
                    .optimize(new LeastSquaresBuilder()
                            .model(misses)
                            .target(new double[rows])
                            .start(Arrays.stream(free)
                                    .mapToDouble(n -> coordinates[n])
                                    .toArray())
                            .parameterValidator(some -> {
                                double[] all = with(free, some.toArray());
                                return new ArrayRealVector(Arrays.stream(free)
                                        .mapToDouble(n -> all[n])
                                        .toArray());
                            })
                            .lazyEvaluation(true)
                            .maxEvaluations(MOST_TRIALS)
                            .maxIterations(MOST_TRIALS)
                            .build())
                    .getPoint();
            coordinates = with(free, best.toArray());
        } catch (MathIllegalStateException e) {
            throw failure("it has not settled within " + MOST_TRIALS + " trials");
        }
    }

    /** By the coordinates of some unknowns, with a row for each measurement. */
    private double[][] jacobian(double[] at, int[] free) {
        double[] values = values(at);
        double[][] rows = new double[measured.values().length][free.length];
        for (int column = 0; column < free.length; column++) {
            double[] slopes = model.slopes(values, free[column]);
            for (int row = 0; row < rows.length; row++) {
                rows[row][column] = slopes[row] * unknowns.get(free[column]).rate(values[free[column]]);
            }
        }
        return rows;
    }

    /** The coordinates, with some replaced and held to their bounds. */
    private double[] with(int[] free, double[] some) {
        double[] all = coordinates.clone();
        for (int n = 0; n < free.length; n++) {
            Unknown unknown = unknowns.get(free[n]);
            all[free[n]] =
                    Math.max(unknown.coordinate(unknown.min()), Math.min(unknown.coordinate(unknown.max()), some[n]));
        }
        return all;
    }

    private double[] values(double[] at) {
        return IntStream.range(0, at.length)
                .mapToDouble(n -> unknowns.get(n).value(at[n]))
                .toArray();
    }

    private static ConvergenceException failure(String reason) {
        return new ConvergenceException(
                "the fit did not converge: " + reason + ". Start vars nearer the answer, or fit fewer of them");
    }
}
