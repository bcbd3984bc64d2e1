package samovar.physics.model;

import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How a material holds a species. The concentration c jumps at an interface but T = c / S does not, and
 *
 * <pre>S ∂T/∂t = ∇·(D S ∇T) − r S T + q</pre>
 *
 * is the heat equation. Concentrations that a model gives its boundaries and its start stay as they were typed, since
 * their S is known only in the cells.
 *
 * @param solubility S
 * @param reaction r, in 1/s
 */
public record Solute(double solubility, @Nullable Quantity reaction) implements Serializable {
    /** The material that conducts and stores heat as one with this diffusivity does the species. Laws are of c. */
    public static Material material(
            String name, List<Quantity> diffusivity, double solubility, @Nullable Quantity reaction, Origin origin) {
        return new Material(
                name,
                diffusivity.stream()
                        .map(along -> Dissolved.of(along, solubility, solubility))
                        .toList(),
                new Quantity.Constant(solubility, origin),
                new Quantity.Constant(1, origin),
                null,
                new Solute(solubility, reaction == null ? null : Dissolved.of(reaction, solubility, 1)),
                origin);
    }

    /** Such a material with S so many times larger, and so T as many times smaller. */
    static Material scaled(Material material, double factor) {
        Solute solute = Objects.requireNonNull(material.solute());
        double solubility = factor * solute.solubility;
        return new Material(
                material.name(),
                material.conductivity().stream()
                        .map(along -> Dissolved.of(along, factor, factor))
                        .toList(),
                new Quantity.Constant(solubility, material.origin()),
                material.specificHeat(),
                null,
                new Solute(solubility, solute.reaction == null ? null : Dissolved.of(solute.reaction, factor, 1)),
                material.origin());
    }
}
