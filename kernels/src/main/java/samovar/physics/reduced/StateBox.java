package samovar.physics.reduced;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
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
 * @param duals ξₖ is the product of the kth with a {@linkplain #scaled scaled} state
 * @param sample the states of the first rows, of evenly spaced ones, and of those that touch the box
 */
@SuppressWarnings("ArrayRecordComponent")
record StateBox(List<Range> ranges, double[] centre, List<double[]> axes, List<double[]> duals, List<double[]> sample) {
    private static final int FIRST_ROWS = 512;
    private static final int SPACED_ROWS = 4096;

    /** An axis that is shorter than this share of the longest is rounding. */
    private static final double FLAT = 1e-6;

    /** The least and the greatest of some values. */
    record Range(double low, double high) implements Serializable {
        static final Range EMPTY = new Range(Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);

        Range with(double[] values) {
            double least = low;
            double most = high;
            for (double value : values) {
                least = value < least ? value : least;
                most = value > most ? value : most;
            }
            return new Range(least, most);
        }

        double middle() {
            return (high + low) / 2;
        }

        double half() {
            return (high - low) / 2;
        }
    }

    /** How far the rows reach along a direction, and the state that does. */
    private static final class Reach {
        private final int sign;
        private double farthest = Double.NEGATIVE_INFINITY;
        private double[] state = {};

        Reach(int sign) {
            this.sign = sign;
        }

        void take(float[] along, Trajectory stride, int first) {
            int best = -1;
            for (int at = 0; at < along.length; at++) {
                if (sign * along[at] > farthest) {
                    farthest = sign * along[at];
                    best = at;
                }
            }
            state = best < 0 ? state : stride.state(first + best);
        }
    }

    /** Takes the rows twice. */
    static StateBox around(Supplier<Stream<Trajectory>> strides, int rows, int order) {
        List<double[]> sample = new ArrayList<>();
        Range[] spans = Collections.nCopies(order, Range.EMPTY).toArray(Range[]::new);
        int gap = Math.max(1, rows / SPACED_ROWS);
        int[] done = {0};
        strides.get().forEach(stride -> {
            IntStream.range(0, stride.rows())
                    .filter(row -> done[0] + row < FIRST_ROWS || (done[0] + row) % gap == 0)
                    .forEach(row -> sample.add(stride.state(row)));
            done[0] += stride.rows();
            IntStream.range(0, order)
                    .parallel()
                    .forEach(k -> stride.tiles().forEach(modes -> spans[k] = spans[k].with(modes.get(k))));
        });
        List<Range> ranges = List.of(spans);
        List<double[]> units = principalAxes(scaled(ranges, Dense.transposed(sample)));
        float[][] narrowUnits = Dense.narrowed(units);
        List<Reach> lows = Stream.generate(() -> new Reach(-1)).limit(order).toList();
        List<Reach> highs = Stream.generate(() -> new Reach(1)).limit(order).toList();
        strides.get().forEach(stride -> {
            List<float[][]> tiles = stride.tiles().parallelStream()
                    .map(modes -> MatrixProduct.of(narrowUnits, scaled(ranges, modes)))
                    .toList();
            IntStream.range(0, order).parallel().forEach(k -> {
                for (int tile = 0; tile < tiles.size(); tile++) {
                    lows.get(k).take(tiles.get(tile)[k], stride, tile * Trajectory.TILE);
                    highs.get(k).take(tiles.get(tile)[k], stride, tile * Trajectory.TILE);
                }
            });
        });
        Stream.concat(lows.stream(), highs.stream()).forEach(reach -> sample.add(reach.state));
        List<Range> along = IntStream.range(0, order)
                .mapToObj(k -> new Range(-lows.get(k).farthest, highs.get(k).farthest))
                .toList();
        return of(ranges, units, along, sample);
    }

    /** The modes over some rows, each from −1 to 1 so that single precision will do, and last a row of ones. */
    static float[][] scaled(List<Range> ranges, List<double[]> modes) {
        float[][] scaled = new float[modes.size() + 1][modes.get(0).length];
        for (int k = 0; k < modes.size(); k++) {
            double middle = ranges.get(k).middle();
            double factor = ranges.get(k).half() < Double.MIN_NORMAL
                    ? 0
                    : 1 / ranges.get(k).half();
            double[] mode = modes.get(k);
            for (int at = 0; at < mode.length; at++) {
                scaled[k][at] = (float) ((mode[at] - middle) * factor);
            }
        }
        Arrays.fill(scaled[modes.size()], 1);
        return scaled;
    }

    /** Takes the unit vectors of the axes among the scaled modes, and the range along each. */
    private static StateBox of(List<Range> ranges, List<double[]> units, List<Range> along, List<double[]> sample) {
        int order = ranges.size();
        double longest = along.stream().mapToDouble(Range::half).max().orElse(0);
        double[] centre = ranges.stream().mapToDouble(Range::middle).toArray();
        List<double[]> axes = new ArrayList<>();
        List<double[]> duals = new ArrayList<>();
        for (int k = 0; k < order; k++) {
            double[] unit = units.get(k);
            double[] inModes = IntStream.range(0, order)
                    .mapToDouble(n -> unit[n] * ranges.get(n).half())
                    .toArray();
            Dense.addRow(along.get(k).middle(), inModes, centre);
            if (along.get(k).half() > FLAT * longest) {
                axes.add(Dense.scaled(along.get(k).half(), inModes));
                double[] dual = unit.clone();
                dual[order] = -along.get(k).middle();
                duals.add(Dense.scaled(1 / along.get(k).half(), dual));
            }
        }
        return new StateBox(ranges, centre, axes, duals, sample);
    }

    /** Those of the covariance of some scaled states. Each ends in a 0, for the row of ones. */
    private static List<double[]> principalAxes(float[][] scaled) {
        int order = scaled.length - 1;
        List<double[]> swings = Stream.of(scaled)
                .limit(order)
                .map(mode -> IntStream.range(0, mode.length)
                        .mapToDouble(at -> mode[at])
                        .toArray())
                .map(mode -> Dense.offset(mode, -Arrays.stream(mode).average().orElseThrow()))
                .toList();
        double[][] covariance =
                swings.parallelStream().map(swing -> Dense.times(swings, swing)).toArray(double[][]::new);
        // A shift turns no axis, and keeps the eigenvalues of a matrix of low rank from underflowing.
        IntStream.range(0, order).forEach(k -> covariance[k][k] += FLAT);
        EigenDecomposition eigen = new EigenDecomposition(new Array2DRowRealMatrix(covariance, false));
        return IntStream.range(0, order)
                .mapToObj(k -> Arrays.copyOf(eigen.getEigenvector(k).toArray(), order + 1))
                .toList();
    }
}
