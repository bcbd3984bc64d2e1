package samovar.physics.model;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import samovar.grid.Axis;
import samovar.grid.Grid;
import samovar.physics.Diffusant;

/**
 * A heat problem as the user described it: ρc (∂T/∂t + v·∇T) = ∇·(k∇T) + q. All that can be checked without
 * visiting the cells has been.
 *
 * @param regions in painting order
 * @param initialTemperature of the cells that no region gives one; for a steady case, a first guess
 * @param timing null for a steady case
 * @param nonlinearTolerance terms that depend on T iterate until it changes by less than this share of its range
 * @param regionsOrigin where the regions are listed, for a cell that none gives a material
 * @param flow null in a case at rest
 * @param scale that of every temperature, in the model and in its results
 * @param controls only in a transient case
 */
public record HeatModel(
        Grid grid,
        List<Material> materials,
        List<Region> regions,
        List<Contact> contacts,
        @Nullable Quantity initialTemperature,
        List<Boundary> boundaries,
        List<Probe> probes,
        @Nullable Timing timing,
        double nonlinearTolerance,
        Origin regionsOrigin,
        @Nullable Flow flow,
        TemperatureScale scale,
        List<Control> controls,
        Circuit circuit)
        implements Serializable {
    public static final double USUAL_NONLINEAR_TOLERANCE = 1e-8;

    /** A model at rest, in no stated scale. */
    public HeatModel(
            Grid grid,
            List<Material> materials,
            List<Region> regions,
            List<Contact> contacts,
            @Nullable Quantity initialTemperature,
            List<Boundary> boundaries,
            List<Probe> probes,
            @Nullable Timing timing,
            double nonlinearTolerance,
            Origin regionsOrigin) {
        this(
                grid,
                materials,
                regions,
                contacts,
                initialTemperature,
                boundaries,
                probes,
                timing,
                nonlinearTolerance,
                regionsOrigin,
                null,
                TemperatureScale.UNSTATED,
                List.of(),
                Circuit.NONE);
    }

    /** Whether any boundary radiates. Only then does the zero of the scale matter. */
    public boolean radiates() {
        return boundaries.stream().anyMatch(boundary -> boundary.radiation() != null);
    }

    /** What the temperatures that it gives may be. */
    public ValueRange temperatureRange() {
        ValueRange absolute = scale == TemperatureScale.CELSIUS ? ValueRange.CELSIUS : ValueRange.KELVIN;
        return diffusant() == Diffusant.SPECIES ? ValueRange.NOT_NEGATIVE : radiates() ? absolute : ValueRange.FINITE;
    }

    public Diffusant diffusant() {
        return materials.isEmpty() || materials.get(0).solute() == null ? Diffusant.HEAT : Diffusant.SPECIES;
    }

    public Stream<Quantity> reactions() {
        return materials.stream().flatMap(material -> Stream.ofNullable(material.reaction()));
    }

    public double greatestSolubility() {
        return materials.stream().mapToDouble(Material::solubility).max().orElse(1);
    }

    /** Whether a species jumps between materials or reacts in some, so that no unknown can stand for two of them. */
    public boolean isPartitioned() {
        return materials.stream()
                        .anyMatch(material ->
                                material.solubility() != materials.get(0).solubility())
                || (materials.size() > 1 && reactions().findAny().isPresent());
    }

    /** The same model of a species, whose T is so many times smaller. No concentration or flow changes. */
    public HeatModel withSolubilitiesTimes(double factor) {
        List<Material> scaled = materials.stream()
                .map(material -> Solute.scaled(material, factor))
                .toList();
        List<Contact> joints = contacts.stream()
                .map(one -> new Contact(one.first(), one.second(), factor * one.conductance()))
                .toList();
        return copy(grid, scaled, regions, joints, initialTemperature, boundaries, timing);
    }

    /** The first axis along which every material conducts as along this one. */
    public Axis firstAxisConductingAs(Axis axis) {
        return Axis.ALL.stream()
                .filter(other -> materials.stream()
                        .allMatch(material -> material.conductivity(other).equals(material.conductivity(axis))))
                .findFirst()
                .orElseThrow();
    }

    /** The same model with other boundaries. */
    public HeatModel within(List<Boundary> others) {
        return copy(grid, materials, regions, contacts, initialTemperature, others, timing);
    }

    /** The steady model with another first guess. */
    public HeatModel steady(@Nullable Quantity guess) {
        return copy(grid, materials, regions, contacts, guess, boundaries, null);
    }

    /** The same model with other regions, of the same shapes. */
    public HeatModel with(List<Region> others) {
        return copy(grid, materials, others, contacts, initialTemperature, boundaries, timing);
    }

    /** The same model on another grid over the same space. It must have no image or field. */
    public HeatModel on(Grid other) {
        return copy(other, materials, regions, contacts, initialTemperature, boundaries, timing);
    }

    private HeatModel copy(
            Grid grid,
            List<Material> materials,
            List<Region> regions,
            List<Contact> contacts,
            @Nullable Quantity initialTemperature,
            List<Boundary> boundaries,
            @Nullable Timing timing) {
        return new HeatModel(
                grid,
                materials,
                regions,
                contacts,
                initialTemperature,
                boundaries,
                probes,
                timing,
                nonlinearTolerance,
                regionsOrigin,
                flow,
                scale,
                controls,
                circuit);
    }
}
