package samovar.physics;

import java.util.Locale;
import samovar.grid.Axis;

/** A value in each cell that a user can ask to see. {@link Problem#read} gives it. */
public enum Variable {
    /** NaN in void. */
    TEMPERATURE,
    /** A place in {@link Legend#materials}, or −1 in void. */
    MATERIAL,
    /** The conducted heat flux along x: the mean of that through a cell's two faces. NaN in void. */
    HEAT_FLUX_X,
    HEAT_FLUX_Y,
    HEAT_FLUX_Z,

    /** From 0 to 1; 0 in a material that does not melt, and NaN in void. */
    LIQUID_FRACTION,
    /** The derivative of an output by the logarithm of the conductivity here, per volume. NaN in void. */
    SENSITIVITY;

    public static Variable heatFlux(Axis axis) {
        return values()[HEAT_FLUX_X.ordinal() + axis.ordinal()];
    }

    /** The axis of a heat flux. */
    public Axis axis() {
        return Axis.ALL.get(ordinal() - HEAT_FLUX_X.ordinal());
    }

    /** Its name in the files of a heat problem. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
