package samovar.physics.model;

import java.util.Locale;
import java.util.Optional;
import samovar.grid.Axis;
import samovar.grid.Side;

/** Where a boundary lies: on a wall of the grid, or wherever a solid meets void. */
public enum Face {
    X_MIN,
    X_MAX,
    Y_MIN,
    Y_MAX,
    Z_MIN,
    Z_MAX,
    EXPOSED,
    /** Every surface that no other boundary has, on the walls too. */
    ALL;

    public static Face wall(Axis axis, boolean high) {
        return values()[2 * axis.ordinal() + (high ? 1 : 0)];
    }

    public boolean meetsVoid() {
        return this == EXPOSED || this == ALL;
    }

    /** Whether it has a part in the wall on a side, or else in the surfaces that meet void. */
    public boolean covers(Side side, boolean isWall) {
        return this == ALL || this == (isWall ? wall(side.axis(), side.high()) : EXPOSED);
    }

    /** The axis that a wall lies across. */
    public Optional<Axis> axis() {
        return meetsVoid() ? Optional.empty() : Optional.of(Axis.ALL.get(ordinal() / 2));
    }

    /** The name that users type. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
