package samovar.physics.equation;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import samovar.physics.model.Boundary;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Quantity;

/**
 * Which terms vary with time, or with temperature, so that an equation works out no others.
 *
 * @param conductance that of the faces between cells
 * @param exchangeConductance G, of boundaries and sources
 * @param load that of boundaries and sources; it varies whenever the conductance beside it does
 */
public record Dependence(boolean conductance, boolean exchangeConductance, boolean load) {
    public static Dependence of(HeatModel model, Quantity.Variable variable) {
        Predicate<Quantity> varies = quantity -> quantity.dependsOn(variable);
        boolean conductance = conductivities(model).anyMatch(varies);
        boolean load = loads(model).anyMatch(varies);
        // A tangent moves with all that sets the point where it touches.
        boolean bends = model.radiates()
                || boundaryCoefficients(model).anyMatch(value -> value.dependsOn(Quantity.Variable.TEMPERATURE))
                || conductivities(model)
                        .anyMatch(value -> value.dependsOn(Quantity.Variable.TEMPERATURE)
                                && !model.boundaries().isEmpty());
        boolean tangents =
                sources(model).anyMatch(varies.and(source -> source.dependsOn(Quantity.Variable.TEMPERATURE)))
                        || (bends
                                && (variable == Quantity.Variable.TEMPERATURE
                                        || boundaryValues(model).anyMatch(varies)));
        boolean exchange = tangents
                || model.reactions().anyMatch(varies)
                || (conductance && !model.boundaries().isEmpty())
                || model.boundaries().stream()
                        .map(Boundary::convection)
                        .anyMatch(air -> air != null && varies.test(air.h()));
        return new Dependence(conductance, exchange, load || exchange);
    }

    public boolean any() {
        return conductance || load;
    }

    /** All that the model gives, but for initial temperatures. */
    public static List<Quantity> quantities(HeatModel model) {
        return Stream.of(conductivities(model), loads(model), flow(model))
                .flatMap(part -> part)
                .toList();
    }

    /** The same, less the powers, sources and fluxes, which steps take as integrals. */
    public static List<Quantity> coefficients(HeatModel model) {
        return Stream.of(
                        conductivities(model),
                        boundaryCoefficients(model),
                        model.reactions(),
                        flow(model),
                        model.circuit().drives())
                .flatMap(part -> part)
                .toList();
    }

    /** All that describes the flow, if there is one. */
    public static Stream<Quantity> flow(HeatModel model) {
        return Stream.ofNullable(model.flow())
                .flatMap(flow -> Stream.concat(
                        flow.velocity().stream(),
                        given(
                                flow.soundSpeed(),
                                flow.artificialViscosity(),
                                flow.confinement() == null
                                        ? null
                                        : flow.confinement().course())));
    }

    /** The case's own, then the regions'. */
    static Stream<Quantity> initialTemperatures(HeatModel model) {
        return Stream.concat(
                given(model.initialTemperature()),
                model.regions().stream().flatMap(region -> given(region.initialTemperature())));
    }

    /** Fixed and ambient. */
    static Stream<Quantity> boundaryTemperatures(HeatModel model) {
        return model.boundaries().stream().flatMap(boundary -> {
            Boundary.Convection air = boundary.convection();
            Boundary.Radiation sky = boundary.radiation();
            return given(
                    boundary.temperature(), air == null ? null : air.ambient(), sky == null ? null : sky.ambient());
        });
    }

    private static Stream<Quantity> boundaryValues(HeatModel model) {
        return Stream.concat(
                boundaryCoefficients(model), model.boundaries().stream().flatMap(boundary -> given(boundary.flux())));
    }

    private static Stream<Quantity> boundaryCoefficients(HeatModel model) {
        return Stream.concat(
                boundaryTemperatures(model), model.boundaries().stream().flatMap(boundary -> {
                    Boundary.Convection air = boundary.convection();
                    Boundary.Radiation sky = boundary.radiation();
                    return given(air == null ? null : air.h(), sky == null ? null : sky.emissivity());
                }));
    }

    static Stream<Quantity> sources(HeatModel model) {
        return model.regions().stream().flatMap(region -> given(region.power(), region.source()));
    }

    private static Stream<Quantity> loads(HeatModel model) {
        return Stream.of(
                        sources(model),
                        model.reactions(),
                        boundaryValues(model),
                        model.circuit().drives(),
                        model.circuit().laws())
                .flatMap(part -> part);
    }

    private static Stream<Quantity> conductivities(HeatModel model) {
        return model.materials().stream().flatMap(material -> material.conductivity().stream());
    }

    private static Stream<Quantity> given(@Nullable Quantity... quantities) {
        return Arrays.stream(quantities).filter(Objects::nonNull);
    }
}
