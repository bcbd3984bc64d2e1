package samovar.physics.model;

import java.io.Serializable;

/**
 * A change of phase, whose latent heat is taken up evenly over a range of temperatures.
 *
 * @param temperature the middle of the range
 * @param range in K; at 0, a material that is exactly at the temperature is solid
 * @param latentHeat in J/kg
 */
public record Melting(double temperature, double range, double latentHeat) implements Serializable {
    /**
     * A narrower range than this share of its distance from the reference is widened. The temperature then tells how
     * much of a cell has melted, to ten digits, and no other state is needed.
     */
    private static final double NARROWEST = 1e-6;

    /** Where melting begins. */
    public double solidus() {
        return temperature - range / 2;
    }

    /** Where it ends, for temperatures that are held as differences from a reference. */
    public double liquidus(double reference) {
        return solidus() + Math.max(range, NARROWEST * Math.max(1, Math.abs(temperature - reference)));
    }
}
