package samovar.physics.integral;

import java.util.Arrays;

/** Weighted means that leave NaN out. They sum departures from the first value, so that a constant keeps its bits. */
final class Mean {
    private final double[] first;
    private final double[] sums;
    private final double[] weights;

    Mean(int count) {
        first = new double[count];
        sums = new double[count];
        weights = new double[count];
    }

    void add(int at, double value, double weight) {
        if (weight > 0 && !Double.isNaN(value)) {
            first[at] = weights[at] == 0 && Double.isFinite(value) ? value : first[at];
            sums[at] += weight * (value - first[at]);
            weights[at] += weight;
        }
    }

    /** Takes values over a box, each weighted by a factor and by one more for each axis. */
    void add(double[] values, double[][] byAxis, double factor) {
        int at = 0;
        for (double z : byAxis[2]) {
            for (double y : byAxis[1]) {
                for (double x : byAxis[0]) {
                    add(at, values[at++], x * y * z * factor);
                }
            }
        }
    }

    /** NaN where nothing counted. */
    double[] values() {
        double[] means = new double[first.length];
        Arrays.setAll(means, at -> first[at] + sums[at] / weights[at]);
        return means;
    }
}
