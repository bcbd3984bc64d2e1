package samovar.physics.reduced;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import samovar.device.cpu.MatrixProduct;

/**
 * Picks, among thousands of points, those that come near to being the hottest in a {@link StateBox}'s sample. In each of its
 * rows, a point trails the hottest by some share of the region's whole range. The point is kept if that share ever falls
 * well below its mean. So the hottest in every sampled row is kept, with all that would need but a little more.
 */
final class Contenders {
    /** So few points are quick to work out in every row. */
    private static final int FEW = 256;

    private static final double WELL_BELOW = 0.3;

    /** The sample in tiles: a row of ones, and then each ξ. */
    private final List<float[][]> tiles = new ArrayList<>();

    Contenders(StateBox box) {
        List<double[]> sums = new ArrayList<>(List.of(Dense.lastUnit(box.centre().length + 1)));
        sums.addAll(box.duals());
        float[][] weights = Dense.narrowed(sums);
        List<double[]> sample = box.sample();
        for (int first = 0; first < sample.size(); first += Trajectory.TILE) {
            List<double[]> states = sample.subList(first, Math.min(sample.size(), first + Trajectory.TILE));
            tiles.add(MatrixProduct.of(weights, StateBox.scaled(box.ranges(), Dense.transposed(states))));
        }
    }

    /**
     * @param points each one's lead at the box's centre, and then its change along each axis
     * @param allowed in K: a row whose range is no more than this counts for nothing
     * @return at least the first
     */
    List<double[]> among(List<double[]> points, double allowed) {
        if (points.size() <= FEW) {
            return points;
        }
        float[][] weights = Dense.narrowed(points);
        float[][] values = new float[points.size()][Trajectory.TILE];
        double[] totals = new double[points.size()];
        float[] least = new float[points.size()];
        Arrays.fill(least, 1);
        int counted = 0;
        for (float[][] tile : tiles) {
            MatrixProduct.into(values, weights, tile);
            counted += tally(values, tile[0].length, allowed, least, totals);
        }
        int rows = counted;
        return IntStream.range(0, points.size())
                .filter(n -> n == 0 || (rows > 0 && least[n] * rows <= WELL_BELOW * totals[n]))
                .mapToObj(points::get)
                .toList();
    }

    /** Takes each point's shares in a tile's rows into its least and its total, and returns the rows that count. */
    private static int tally(float[][] values, int rows, double allowed, float[] least, double[] totals) {
        float[] highest = Arrays.copyOf(values[0], rows);
        float[] lowest = highest.clone();
        for (float[] point : values) {
            Dense.raise(highest, point);
            Dense.lower(lowest, point);
        }
        int[] counting = IntStream.range(0, rows)
                .filter(row -> highest[row] - lowest[row] > allowed)
                .toArray();
        float[] perKelvin = new float[rows];
        IntStream.of(counting).forEach(row -> perKelvin[row] = 1 / (highest[row] - lowest[row]));
        for (int n = 0; n < values.length; n++) {
            float[] point = values[n];
            float smallest = least[n];
            float total = 0;
            for (int row : counting) {
                float share = (highest[row] - point[row]) * perKelvin[row];
                smallest = share < smallest ? share : smallest;
                total += share;
            }
            least[n] = smallest;
            totals[n] += total;
        }
        return counting.length;
    }
}
