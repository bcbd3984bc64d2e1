package samovar.physics.model;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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

    /** The first terminal that holds a voltage. */
    public int ground() {
        return terminals.stream().map(Terminal::holdsVoltage).toList().indexOf(true);
    }

    /** All the others. */
    public IntStream live() {
        return IntStream.range(0, terminals.size()).filter(terminal -> terminal != ground());
    }

    public Stream<Quantity> drives() {
        return terminals.stream().map(Terminal::drive);
    }

    public Stream<Quantity> laws() {
        return conductivities.values().stream().flatMap(List::stream);
    }

    public boolean followsTemperature() {
        return laws().anyMatch(quantity -> quantity.dependsOn(Quantity.Variable.TEMPERATURE));
    }
}
