package samovar.physics.reduced;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import samovar.device.cpu.MatrixProduct;

/**
 * The largest u among some points, as a function of a reduced model's state. Points that lie close together differ in few
 * ways, so their leads over an anchor are written in a few coordinates of their own, to within an error that holds in all
 * of a {@link StateBox}. In each tile of rows, only the points that the coordinates' ranges let win are worked out.
 */
final class Envelope implements Serializable {
    private static final long serialVersionUID = 1;

    /** So many points are worked out at a time, which stay in the cache. */
    private static final int BATCH = 64;

    private final double allowed;

    /** The gains on the modes, and the constants, of each coordinate and last of the anchor. */
    private final List<double[]> gains = new ArrayList<>();

    private final double[] constants;

    /** Each point's gain on each coordinate, and its lead where they are 0. The anchor is one of them. */
    private final List<double[]> weights;

    private final double[] leads;

    /**
     * @param anchor its u at the box's centre, and then its change along each axis
     * @param columns the same of the points' leads, each with a value for every point
     * @param allowed what the coordinates may miss of any point, and the same again for the points that are passed over
     */
    Envelope(StateBox box, double[] anchor, List<double[]> columns, double allowed) {
        this.allowed = allowed;
        // They are sorted, so that their order does not depend on the chunks.
        List<double[]> points = Stream.concat(
                        Stream.of(new double[columns.size()]),
                        IntStream.range(0, columns.get(0).length)
                                .mapToObj(n -> columns.stream()
                                        .mapToDouble(column -> column[n])
                                        .toArray()))
                .sorted(Arrays::compare)
                .toList();
        leads = points.stream().mapToDouble(point -> point[0]).toArray();
        List<double[]> slopes = points.stream()
                .map(point -> Arrays.copyOfRange(point, 1, point.length))
                .toList();
        List<double[]> directions = new ArrayList<>();
        List<double[]> along = span(slopes, directions);
        weights = IntStream.range(0, leads.length)
                .mapToObj(n -> along.stream().mapToDouble(all -> all[n]).toArray())
                .toList();
        directions.add(Arrays.copyOfRange(anchor, 1, anchor.length));
        directions.forEach(direction -> gains.add(Dense.mix(direction, box.duals(), box.centre().length)));
        constants = Dense.scaled(-1, Dense.times(gains, box.centre()));
        constants[along.size()] += anchor[0];
    }

    /** Its value after every row. */
    double[] over(Trajectory trajectory) {
        double[] highest = new double[trajectory.rows()];
        trajectory.forEachTile((first, modes) -> {
            double[][] coordinates = MatrixProduct.of(gains, modes);
            for (int k = 0; k < coordinates.length; k++) {
                Dense.offset(coordinates[k], constants[k]);
            }
            int rank = coordinates.length - 1;
            List<double[]> own = Arrays.asList(coordinates).subList(0, rank);
            double[] anchor = coordinates[rank];
            double[] most = new double[anchor.length];
            int[] points = contenders(own);
            for (int from = 0; from < points.length; from += BATCH) {
                int[] some = Arrays.copyOfRange(points, from, Math.min(points.length, from + BATCH));
                double[][] swings = rank == 0
                        ? new double[some.length][most.length]
                        : MatrixProduct.of(
                                Arrays.stream(some).mapToObj(weights::get).toList(), own);
                for (int n = 0; n < some.length; n++) {
                    Dense.raise(most, Dense.offset(swings[n], leads[some[n]]));
                }
            }
            for (int row = 0; row < most.length; row++) {
                highest[first + row] = anchor[row] + most[row];
            }
        });
        return highest;
    }

    /** The point that is hottest in the middle of the coordinates' ranges, and those that may pass it within them. */
    private int[] contenders(List<double[]> coordinates) {
        List<StateBox.Range> ranges =
                coordinates.stream().map(StateBox.Range::of).toList();
        double[] middle = ranges.stream()
                .mapToDouble(range -> (range.high() + range.low()) / 2)
                .toArray();
        double[] half = ranges.stream()
                .mapToDouble(range -> (range.high() - range.low()) / 2)
                .toArray();
        double[] usual = Dense.times(weights, middle);
        Arrays.setAll(usual, n -> usual[n] + leads[n]);
        int best = Dense.largest(usual);
        double[] ofBest = weights.get(best);
        return IntStream.range(0, usual.length)
                .filter(n -> {
                    double[] own = weights.get(n);
                    double bound = usual[n] - usual[best];
                    for (int k = 0; k < own.length; k++) {
                        bound += Math.abs(own[k] - ofBest[k]) * half[k];
                    }
                    return n == best || bound > allowed;
                })
                .toArray();
    }

    /**
     * Gram–Schmidt, with the largest first, until what is left of each vector sums in size to no more than is allowed. Adds
     * the directions that it finds to a list, and returns for each the vectors' parts along it.
     */
    private List<double[]> span(List<double[]> vectors, List<double[]> directions) {
        List<double[]> parts = new ArrayList<>();
        while (directions.size() < vectors.get(0).length) {
            double[] sizes = vectors.stream().mapToDouble(Dense::size).toArray();
            int largest = Dense.largest(sizes);
            if (sizes[largest] <= allowed) {
                break;
            }
            double[] pivot = vectors.get(largest);
            double[] direction = Dense.scaled(1 / Math.sqrt(Dense.dot(pivot, pivot)), pivot);
            double[] along = Dense.times(vectors, direction);
            IntStream.range(0, along.length).forEach(n -> Dense.addRow(-along[n], direction, vectors.get(n)));
            directions.add(direction);
            parts.add(along);
        }
        return parts;
    }
}
