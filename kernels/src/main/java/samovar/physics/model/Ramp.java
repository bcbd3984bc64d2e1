package samovar.physics.model;

import java.io.Serializable;

/** The course of a {@link Control} in a step: straight from one value to another, and level before and after. */
public record Ramp(double from, double to, double first, double last) implements Serializable {
    public static Ramp level(double value) {
        return new Ramp(0, 1, value, value);
    }

    public double at(double time) {
        double value = first + (last - first) * ((time - from) / (to - from));
        return Math.max(Math.min(first, last), Math.min(Math.max(first, last), value));
    }
}
