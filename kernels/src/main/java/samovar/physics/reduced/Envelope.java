package samovar.physics.reduced;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import samovar.device.cpu.MatrixProduct;

/**
 * The largest u among some points, as a function of a reduced model's state. Points that lie close together differ in few
 * ways, so their leads over an anchor are written in a few coordinates of their own, to within an error that holds in all
 * of a {@link StateBox}.
 */
final class Envelope implements Serializable {
    private static final long serialVersionUID = 1;

    /** So many points are worked out at a time, which stay in the cache. */
    private static final int BATCH = 64;

    /** The gains on the scaled modes of each coordinate, of a constant 1, and last of the anchor. */
    private final float[][] gains;

    /** In batches: each point's gain on each coordinate, its lead where they are 0, and a 1 for the anchor. */
    private final List<float[][]> weights = new ArrayList<>();

    /**
     * @param anchor its u at the box's centre, and then its change along each axis
     * @param points the same of each point's lead
     * @param allowed what the coordinates may miss of any point
     */
    Envelope(StateBox box, double[] anchor, List<double[]> points, double allowed) {
        List<double[]> slopes = points.stream().map(Envelope::slopes).toList();
        List<double[]> directions = new ArrayList<>();
        List<double[]> parts = span(slopes, directions, allowed);
        parts.add(points.stream().mapToDouble(point -> point[0]).toArray());
        parts.add(Dense.offset(new double[points.size()], 1));
        List<double[]> byPoint = Dense.transposed(parts);
        for (int from = 0; from < points.size(); from += BATCH) {
            weights.add(Dense.narrowed(byPoint.subList(from, Math.min(points.size(), from + BATCH))));
        }
        int length = box.centre().length + 1;
        List<double[]> sums = new ArrayList<>();
        directions.forEach(direction -> sums.add(Dense.mix(direction, box.duals(), length)));
        sums.add(Dense.lastUnit(length));
        double[] ofAnchor = Dense.mix(slopes(anchor), box.duals(), length);
        ofAnchor[length - 1] += anchor[0];
        sums.add(ofAnchor);
        gains = Dense.narrowed(sums);
    }

    /** Its value in each row of a tile of {@linkplain StateBox#scaled scaled} modes. */
    float[] over(float[][] modes) {
        float[][] coordinates = MatrixProduct.of(gains, modes);
        float[] highest = new float[modes[0].length];
        Arrays.fill(highest, Float.NEGATIVE_INFINITY);
        float[][] values = new float[weights.get(0).length][highest.length];
        for (float[][] batch : weights) {
            MatrixProduct.into(values, batch, coordinates);
            for (int n = 0; n < batch.length; n++) {
                Dense.raise(highest, values[n]);
            }
        }
        return highest;
    }

    private static double[] slopes(double[] point) {
        return Arrays.copyOfRange(point, 1, point.length);
    }

    /**
     * Gram–Schmidt, with the largest first, until what is left of each vector sums in size to no more than is allowed. Adds
     * the directions that it finds to a list, and returns for each the vectors' parts along it.
     */
    private static List<double[]> span(List<double[]> vectors, List<double[]> directions, double allowed) {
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
