package samovar.solver;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.device.Operator;
import samovar.reduce.ExactSum;
import samovar.reduce.Extreme;
import samovar.reduce.Summary;

/**
 * Whether a solve has converged in what is reported of it. A residual that is small beside the first says little where
 * one part conducts far better than another, so the method's estimate e of the error in x is held to three bounds:
 *
 * <pre>
 * temperatures:       max |e|  ≤ accuracy · (the range of x)
 * the net heat flow:  |Σ m e|  ≤ accuracy · Σ |b − m x| / 20
 * any part of it:     Σ m |e|  ≤ accuracy · Σ |b − m x| · 20
 * </pre>
 *
 * None asks for more than rounding x allows. A method with no estimate has its residual's Σ |r| held to
 * accuracy · Σ |b − m x|, since no heat flow can be wrong by more than that.
 */
record ErrorCheck(Operator operator, Field x, Field b, double tolerance, boolean holdsEveryCell)
        implements Serializable {
    private static final double ROUNDING = 2 * Math.ulp(1.0);

    /** The accuracy is this many times the tolerance, but no worse than the next unless the tolerance itself is. */
    private static final double MARGIN = 1e3;

    private static final double WORST_ACCURACY = 1e-5;

    /**
     * Errors of both signs mostly cancel along a boundary, so their sum says too little and that of their sizes too much.
     */
    private static final double CANCELLING = 20;

    /** A field that is nearly uniform is still measured against this share of its size. */
    private static final double LEAST_RANGE = 1e-3;

    /** Rounding errors are many, and add up. */
    private static final double DRIFT = 100 * Math.ulp(1.0);

    /**
     * What the check found.
     *
     * @param excess the error over what is allowed
     * @param allowedFlow the error that a heat flow may have
     */
    record Outcome(double excess, double allowedFlow) {
        boolean isMet() {
            return excess <= 1;
        }

        /** Whether rounding, while the residual was this large, may have left more error than is allowed. */
        boolean mayHaveDrifted(double largestResidual) {
            return DRIFT * largestResidual > allowedFlow;
        }
    }

    @SuppressWarnings("ArrayRecordComponent")
    record Measures(List<ExactSum> sums, double[] maxima) implements Summary<Measures> {
        @Override
        public Measures merge(Measures other) {
            return new Measures(
                    IntStream.range(0, sums.size())
                            .mapToObj(n -> sums.get(n).merge(other.sums.get(n)))
                            .toList(),
                    IntStream.range(0, maxima.length)
                            .mapToDouble(n -> Math.max(maxima[n], other.maxima[n]))
                            .toArray());
        }

        double sum(int n) {
            return sums.get(n).value();
        }
    }

    /** One job. Without an estimate it goes by the residual. */
    Outcome take(Chunks chunks, Iteration.@Nullable Estimate estimate) {
        return judge(chunks.apply(measurement(estimate == null ? null : estimate.direction())), estimate);
    }

    /** The chunks' part in {@link #take}, given the estimate's direction. */
    Chunks.Task<Measures> measurement(@Nullable Field direction) {
        return chunk -> measure(chunk, direction);
    }

    /** The rest of it. */
    Outcome judge(Measures found, Iteration.@Nullable Estimate estimate) {
        double accuracy = Math.max(tolerance, Math.min(WORST_ACCURACY, MARGIN * tolerance));
        double flow = accuracy * found.sum(0);
        double floor = (holdsEveryCell ? Math.max(ROUNDING, LEAST_RANGE * tolerance) : ROUNDING) * found.sum(1);
        if (estimate == null) {
            return new Outcome(over(found.sum(2), flow + MARGIN * floor), flow + MARGIN * floor);
        }
        double size = Math.max(Math.abs(found.maxima[1]), Math.abs(found.maxima[2]));
        double range = Math.max(found.maxima[1] + found.maxima[2], LEAST_RANGE * size);
        double ofTemperatures = over(found.maxima[0], Math.max(accuracy * range, ROUNDING * size));
        double ofFlows = Math.max(
                over(Math.abs(found.sum(2)), flow / CANCELLING + floor), over(found.sum(3), CANCELLING * flow + floor));
        return new Outcome(estimate.factor() * Math.max(ofTemperatures, ofFlows), flow + floor);
    }

    private Measures measure(Chunk chunk, @Nullable Field direction) {
        Expression held = operator.diagonal().times(x);
        Expression flow = b.minus(held).abs();
        if (direction == null) {
            return new Measures(chunk.sums(flow, held.abs(), operator.residual().abs()), new double[0]);
        }
        Expression flowError = operator.diagonal().times(direction);
        // The cells that the solve does not move, such as void, are no part of the range.
        Expression moved = direction.abs();
        Expression none = Expression.of(Double.NEGATIVE_INFINITY);
        return new Measures(
                chunk.sums(flow, held.abs(), flowError, flowError.abs()),
                chunk.maxima(moved, x.where(moved, none), x.negated().where(moved, none)).stream()
                        .mapToDouble(Extreme::value)
                        .toArray());
    }

    private static double over(double error, double allowed) {
        return error == 0 ? 0 : error / allowed;
    }
}
