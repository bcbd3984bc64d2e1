package samovar.physics.model;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;
import samovar.grid.Axis;

/**
 * A solid.
 *
 * @param conductivity in W/(m K), along x, y and z
 * @param density in kg/m³; a steady case needs neither it nor the specific heat
 * @param specificHeat in J/(kg K); it may vary with T, and if it neither does nor melts, in space
 * @param solute null unless a species diffuses
 */
public record Material(
        String name,
        List<Quantity> conductivity,
        @Nullable Quantity density,
        @Nullable Quantity specificHeat,
        @Nullable Melting melting,
        @Nullable Solute solute,
        Origin origin)
        implements Serializable {
    /** Stands for empty space wherever a material is given by its place in {@link HeatModel#materials}. */
    public static final int VOID = -1;

    /** One that does not melt. */
    public Material(
            String name,
            List<Quantity> conductivity,
            @Nullable Quantity density,
            @Nullable Quantity specificHeat,
            Origin origin) {
        this(name, conductivity, density, specificHeat, null, origin);
    }

    /** One that conducts heat. */
    public Material(
            String name,
            List<Quantity> conductivity,
            @Nullable Quantity density,
            @Nullable Quantity specificHeat,
            @Nullable Melting melting,
            Origin origin) {
        this(name, conductivity, density, specificHeat, melting, null, origin);
    }

    /** What is reported for each unit of T: 1, but for a species. */
    public double solubility() {
        return solute == null ? 1 : solute.solubility();
    }

    public @Nullable Quantity reaction() {
        return solute == null ? null : solute.reaction();
    }

    public boolean storesHeat() {
        return density != null && specificHeat != null;
    }

    public Quantity conductivity(Axis axis) {
        return conductivity.get(axis.ordinal());
    }
}
