package samovar.physics.model;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import samovar.grid.Box;
import samovar.grid.Index;

/**
 * Where and when a {@link Quantity} is wanted: one point for each cell of a box, at its centre or on one of its faces.
 *
 * @param cells in global coordinates; a field gives each point the value of its cell
 * @param x the points' positions, one for each column of the box; {@code y} and {@code z} likewise
 * @param time when it is wanted
 * @param before whether a quantity that jumps at exactly this time gives the value that ends there, as a step that
 *     ends there needs
 * @param temperature over the box; empty if the quantity does not depend on it
 */
@SuppressWarnings("ArrayRecordComponent")
public record Points(Box cells, double[] x, double[] y, double[] z, double time, boolean before, double[] temperature) {
    /** For a quantity that does not vary in space: a point for each of some temperatures. */
    public static Points anywhere(double time, boolean before, double... temperatures) {
        double[] zero = {0};
        return new Points(
                Box.of(new Index(temperatures.length, 1, 1)),
                new double[temperatures.length],
                zero,
                zero,
                time,
                before,
                temperatures);
    }

    /** The same, with each temperature changed. */
    public Points withTemperatures(DoubleUnaryOperator change) {
        return new Points(
                cells,
                x,
                y,
                z,
                time,
                before,
                Arrays.stream(temperature).map(change).toArray());
    }
}
