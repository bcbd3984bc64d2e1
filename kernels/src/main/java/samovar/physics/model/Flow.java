package samovar.physics.model;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A given motion of the material, which carries its heat along.
 *
 * @param velocity in m/s, along each of the grid's axes. If it is confined, it is a pattern that does not vary in time
 * @param soundSpeed in m/s; like the next, it only limits the time step
 * @param artificialViscosity a pressure, in Pa
 * @param confinement null if everything moves as the velocity says
 */
public record Flow(
        List<Quantity> velocity,
        @Nullable Quantity soundSpeed,
        @Nullable Quantity artificialViscosity,
        @Nullable Confinement confinement)
        implements Serializable {
    /**
     * One material moves, and its flow is balanced to have no divergence.
     *
     * @param material its place in {@link HeatModel#materials}
     * @param course what the pattern is multiplied by at each time
     */
    public record Confinement(int material, Quantity course, Origin origin) implements Serializable {}

    public boolean moves(int material) {
        return material >= 0 && (confinement == null || confinement.material == material);
    }
}
