package samovar.physics.reduced;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.EigenDecomposition;
import samovar.device.cpu.MatrixProduct;

/**
 * A box that holds a reduced model's state in every row of its traces: z = centre + Σ ξₖ axisₖ, with each |ξₖ| ≤ 1. It
 * lies along the principal axes of a sample of the rows, which makes it tight, and is measured on all of them.
 *
 * @param duals ξₖ = dualₖ · (z − centre)
 * @param sample the states of some rows
 */
@SuppressWarnings("ArrayRecordComponent")
record StateBox(double[] centre, List<double[]> axes, List<double[]> duals, List<double[]> sample) {
    private static final int SAMPLED_ROWS = 4096;

    /** An axis that is shorter than this share of the longest is rounding. */
    private static final double FLAT = 1e-9;

    /** Takes the rows twice. */
    static StateBox around(Supplier<Stream<Trajectory>> strides, int rows) {
        int gap = Math.max(1, rows / SAMPLED_ROWS);
        List<double[]> sample = strides.get()
                .flatMap(stride -> IntStream.iterate(0, row -> row < stride.rows(), row -> row + gap)
                        .mapToObj(stride::state))
                .toList();
        StateBox frame = principalAxes(sample);
        int order = frame.centre.length;
        List<DoubleSummaryStatistics> spans =
                Stream.generate(DoubleSummaryStatistics::new).limit(order).toList();
        strides.get()
                .forEach(stride -> stride.forEachTile((first, modes) -> {
                    double[][] along = MatrixProduct.of(frame.duals, modes);
                    for (int k = 0; k < order; k++) {
                        Range span = Range.of(along[k]);
                        synchronized (spans) {
                            spans.get(k).accept(span.low());
                            spans.get(k).accept(span.high());
                        }
                    }
                }));
        double[] middles = spans.stream()
                .mapToDouble(span -> (span.getMax() + span.getMin()) / 2)
                .toArray();
        double[] halves = spans.stream()
                .mapToDouble(span -> (span.getMax() - span.getMin()) / 2)
                .toArray();
        double longest = Arrays.stream(halves).max().orElse(0);
        int[] kept = IntStream.range(0, order)
                .filter(k -> halves[k] > FLAT * longest)
                .toArray();
        return new StateBox(
                Dense.mix(middles, frame.axes, order),
                Arrays.stream(kept)
                        .mapToObj(k -> Dense.scaled(halves[k], frame.axes.get(k)))
                        .toList(),
                Arrays.stream(kept)
                        .mapToObj(k -> Dense.scaled(1 / halves[k], frame.duals.get(k)))
                        .toList(),
                sample);
    }

    /** The least and the greatest of some values. */
    record Range(double low, double high) {
        static Range of(double[] values) {
            double low = values[0];
            double high = low;
            for (double value : values) {
                low = value < low ? value : low;
                high = value > high ? value : high;
            }
            return new Range(low, high);
        }
    }

    /** Those of the modes' correlations, about their means. */
    private static StateBox principalAxes(List<double[]> states) {
        int order = states.get(0).length;
        double[] means = new double[order];
        double[] spreads = new double[order];
        List<double[]> swings = new ArrayList<>();
        for (int k = 0; k < order; k++) {
            int mode = k;
            double mean = states.stream().mapToDouble(state -> state[mode]).sum() / states.size();
            double[] swing =
                    states.stream().mapToDouble(state -> state[mode] - mean).toArray();
            means[k] = mean;
            spreads[k] = Math.max(Math.sqrt(Dense.dot(swing, swing)), Math.max(FLAT * Math.abs(mean), 1e-100));
            swings.add(Dense.scaled(1 / spreads[k], swing));
        }
        double[][] correlations =
                swings.parallelStream().map(swing -> Dense.times(swings, swing)).toArray(double[][]::new);
        // A shift turns no axis, and keeps the eigenvalues of a matrix of low rank from underflowing.
        IntStream.range(0, order).forEach(k -> correlations[k][k] += FLAT);
        EigenDecomposition eigen = new EigenDecomposition(new Array2DRowRealMatrix(correlations, false));
        List<double[]> axes = new ArrayList<>();
        List<double[]> duals = new ArrayList<>();
        for (int k = 0; k < order; k++) {
            double[] unit = eigen.getEigenvector(k).toArray();
            axes.add(IntStream.range(0, order)
                    .mapToDouble(n -> unit[n] * spreads[n])
                    .toArray());
            duals.add(IntStream.range(0, order)
                    .mapToDouble(n -> unit[n] / spreads[n])
                    .toArray());
        }
        return new StateBox(means, axes, duals, states);
    }
}
