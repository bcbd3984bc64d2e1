package samovar.physics.model;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A given motion of the material, which carries its heat along.
 *
 * @param velocity in m/s, along each of the grid's axes
 * @param soundSpeed in m/s; like the next, it only limits the time step
 * @param artificialViscosity a pressure, in Pa
 */
public record Flow(
        List<Quantity> velocity,
        @Nullable Quantity soundSpeed,
        @Nullable Quantity artificialViscosity) implements Serializable {}
