package samovar.physics.fit;

import java.io.Serializable;
import samovar.physics.model.Origin;

/**
 * A variable that is fitted. The search moves it along a coordinate that is 0 at its first guess: its logarithm if it
 * must be positive, and else its share of the way between the bounds.
 */
public record Unknown(String name, double guess, double min, double max, Origin origin) implements Serializable {
    /** The step of a difference along the coordinate. */
    private static final double NUDGE = 1e-4;

    double value(double coordinate) {
        return Math.max(
                min, Math.min(max, min > 0 ? guess * StrictMath.exp(coordinate) : guess + coordinate * (max - min)));
    }

    double coordinate(double value) {
        return min > 0 ? StrictMath.log(value / guess) : (value - guess) / (max - min);
    }

    /** The value's derivative by the coordinate. */
    double rate(double value) {
        return min > 0 ? value : max - min;
    }

    /** The step of a difference at a value. */
    public double nudge(double value) {
        return NUDGE * Math.max(Math.abs(value), 0.01 * rate(value));
    }
}
