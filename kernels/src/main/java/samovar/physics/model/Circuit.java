package samovar.physics.model;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * The direct current that heats a model.
 *
 * @param conductivities in S/m, along x, y and z, by the materials' names. Any other material is an insulator
 */
public record Circuit(Map<String, List<Quantity>> conductivities, List<Terminal> terminals) implements Serializable {
    /** That of a model through which no current flows. */
    public static final Circuit NONE = new Circuit(Map.of(), List.of());

    /**
     * A boundary that has one potential all over.
     *
     * @param boundary its place in the model
     * @param drive its volts or else the amperes that enter, varying in time only
     */
    public record Terminal(int boundary, boolean holdsVoltage, Quantity drive) implements Serializable {}

    public boolean followsTemperature() {
        return conductivities.values().stream()
                .flatMap(List::stream)
                .anyMatch(quantity -> quantity.dependsOn(Quantity.Variable.TEMPERATURE));
    }
}
