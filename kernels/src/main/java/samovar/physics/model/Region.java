package samovar.physics.model;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A part of the grid, and what it paints, releases or reports.
 *
 * @param name given if the user wants its statistics
 * @param material a place in {@link HeatModel#materials}, or {@link Material#VOID}
 * @param power in W, varying in time only, spread evenly over the region's solid volume
 * @param source in W/m³
 */
public record Region(
        @Nullable String name,
        Solid solid,
        @Nullable Integer material,
        @Nullable Quantity initialTemperature,
        @Nullable Quantity power,
        @Nullable Quantity source,
        Origin origin)
        implements Serializable {
    public Region withPower(Quantity watts) {
        return new Region(name, solid, material, initialTemperature, watts, source, origin);
    }

    /** With no power or source. */
    public Region unloaded() {
        return new Region(name, solid, material, initialTemperature, null, null, origin);
    }
}
