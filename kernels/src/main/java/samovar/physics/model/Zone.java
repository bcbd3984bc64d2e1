package samovar.physics.model;

import java.io.Serializable;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import samovar.grid.Axis;
import samovar.grid.Grid;

/**
 * A box in x, y, z, time and temperature, which may be flat along any of them. The first three are numbered as {@link
 * Axis} is. Where it is not flat, it holds its low end and not its high one.
 */
public final class Zone implements Serializable {
    public static final int TIME = 3;
    public static final int TEMPERATURE = 4;
    private static final int DIMENSIONS = 5;

    /** The origin at time 0, from which others are made. */
    public static final Zone POINT = new Zone(new double[2 * DIMENSIONS]);

    private static final long serialVersionUID = 1;

    private final double[] ends;

    private Zone(double[] ends) {
        this.ends = ends;
    }

    /** A box in space. */
    public static Zone of(ToDoubleFunction<Axis> low, ToDoubleFunction<Axis> high) {
        double[] ends = new double[2 * DIMENSIONS];
        for (Axis axis : Axis.ALL) {
            ends[2 * axis.ordinal()] = low.applyAsDouble(axis);
            ends[2 * axis.ordinal() + 1] = high.applyAsDouble(axis);
        }
        return new Zone(ends);
    }

    /** All of a grid. It is flat along the axes that the grid lacks. */
    public static Zone of(Grid grid) {
        return of(
                axis -> grid.axes().contains(axis)
                        ? grid.spacing(axis).edge(0)
                        : grid.spacing(axis).centre(0),
                axis -> grid.axes().contains(axis)
                        ? grid.spacing(axis).edge(grid.spacing(axis).cells())
                        : grid.spacing(axis).centre(0));
    }

    public Zone with(int dimension, double low, double high) {
        double[] changed = ends.clone();
        changed[2 * dimension] = low;
        changed[2 * dimension + 1] = high;
        return new Zone(changed);
    }

    public double low(int dimension) {
        return ends[2 * dimension];
    }

    public double high(int dimension) {
        return ends[2 * dimension + 1];
    }

    public double width(int dimension) {
        return high(dimension) - low(dimension);
    }

    public double middle(int dimension) {
        return 0.5 * (low(dimension) + high(dimension));
    }

    /** The nearest place inside. */
    public double clamp(int dimension, double place) {
        return Math.max(low(dimension), Math.min(place, high(dimension)));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Zone zone && Arrays.equals(ends, zone.ends);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(ends);
    }
}
