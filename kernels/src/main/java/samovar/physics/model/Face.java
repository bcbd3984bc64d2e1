package samovar.physics.model;

import java.util.Locale;
import java.util.Optional;
import samovar.grid.Axis;

/** Where a boundary lies: on a wall of the grid, or wherever a solid cell meets an empty one. */
public enum Face {
    X_MIN,
    X_MAX,
    Y_MIN,
    Y_MAX,
    Z_MIN,
    Z_MAX,
    EXPOSED;

    public static Face wall(Axis axis, boolean high) {
        return values()[2 * axis.ordinal() + (high ? 1 : 0)];
    }

    /** The axis that a wall lies across. */
    public Optional<Axis> axis() {
        return this == EXPOSED ? Optional.empty() : Optional.of(Axis.ALL.get(ordinal() / 2));
    }

    /** The name that users type. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
