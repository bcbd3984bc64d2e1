package samovar.physics.equation;

import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;
import samovar.physics.Diffusant;
import samovar.physics.geometry.BoundaryFaces;
import samovar.physics.model.Boundary;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Quantity;
import samovar.physics.model.ValueRange;

/** A boundary's values at the centres of a group of faces. One thread uses it. */
public final class BoundaryCondition {
    /** In W/(m² K⁴). */
    private static final double STEFAN_BOLTZMANN = 5.670374419e-8;
    /** The step of the difference that gives a coefficient's slope, as a share of the surface's excess temperature. */
    private static final double NUDGE = 0x1p-20;

    /** In kelvin: how far to look for a coefficient that has vanished. */
    private static final double FARTHEST = 4096;

    /** Surroundings, and how strongly a surface is tied to them. */
    private record Ambient(SurfaceCoefficient coefficient, IntToDoubleFunction temperature) {}

    private final BoundaryFaces.Group faces;
    private final Sampler sampler;
    private final double reference;
    private final double absoluteZero;
    private final IntToDoubleFunction inner;
    private final IntToDoubleFunction solubility;
    private final Diffusant diffusant;
    private final IntFunction<@Nullable TemperatureLaw> laws;

    private final @Nullable IntToDoubleFunction temperature;
    private final @Nullable IntToDoubleFunction flux;
    private final @Nullable Ambient convection;
    private final @Nullable Ambient radiation;

    /** Takes the conductance from each face to the centre of its cell, per area, how that follows T, and the S of each face. */
    BoundaryCondition(
            HeatModel model,
            BoundaryFaces.Group faces,
            Sampler sampler,
            double reference,
            IntToDoubleFunction inner,
            IntFunction<@Nullable TemperatureLaw> laws,
            IntToDoubleFunction solubility) {
        this.solubility = solubility;
        this.diffusant = model.diffusant();
        this.laws = laws;
        this.faces = faces;
        this.sampler = sampler;
        this.reference = reference;
        this.absoluteZero = model.scale().absoluteZero();
        this.inner = inner;
        Boundary boundary = model.boundaries().get(faces.boundary());
        ValueRange temperatures = model.temperatureRange();
        Quantity held = boundary.temperature();
        Quantity given = boundary.flux();
        Boundary.Convection air = boundary.convection();
        Boundary.Radiation sky = boundary.radiation();
        temperature = held == null ? null : values(held, temperatures);
        flux = given == null ? null : sampler.overFaces(given, boundary, faces);
        convection = air == null
                ? null
                : new Ambient(
                        new SurfaceCoefficient(air.h(), ValueRange.NOT_NEGATIVE, sampler, faces),
                        values(air.ambient(), temperatures));
        radiation = sky == null
                ? null
                : new Ambient(
                        new SurfaceCoefficient(sky.emissivity(), ValueRange.SHARE, sampler, faces),
                        values(sky.ambient(), temperatures));
    }

    /** The condition on a face whose cell is at u. */
    public RobinCoefficients robin(int face, double u) {
        SurfaceBalance balance = new SurfaceBalance(inner.applyAsDouble(face), laws.apply(face), u);
        if (temperature != null) {
            double held = temperature.applyAsDouble(face) - reference;
            return RobinCoefficients.held(balance.conductance(held), held);
        }
        if (balance.law() == null
                && radiation == null
                && (convection == null || !convection.coefficient.followsTemperature())) {
            SurfaceBalance.Tangent line = intake(face, u);
            return RobinCoefficients.open(balance.inner(), line.outer(), line.gain());
        }
        RobinCoefficients robin = balance.solve(surface -> intake(face, surface), reference - absoluteZero);
        for (Ambient ambient : new Ambient[] {convection, radiation}) {
            if (ambient != null) {
                ambient.coefficient.check(face, reference + robin.surface(u));
            }
        }
        return robin;
    }

    /** As {@link DiffusionEquation#reading}, of the u on a face. */
    public double reading(int face, double surface) {
        return diffusant == Diffusant.HEAT ? surface : solubility.applyAsDouble(face) * (surface + reference);
    }

    /** What the surface takes in when it is at some u. Any slope has the same root, so none is let vanish. */
    private SurfaceBalance.Tangent intake(int face, double surface) {
        double outer = 0;
        double gain = flux == null ? 0 : flux.applyAsDouble(face);
        if (convection != null) {
            double rise = convection.temperature.applyAsDouble(face) - reference;
            double h = convection.coefficient.at(face, reference + surface) * solubility.applyAsDouble(face);
            outer = convection.coefficient.followsTemperature()
                    ? slope(convection.coefficient, face, h, surface, rise)
                    : h;
            gain += outer * rise + (h - outer) * (rise - surface);
        }
        if (radiation != null) {
            double emissivity = radiation.coefficient.at(face, reference + surface);
            double rise = radiation.temperature.applyAsDouble(face) - reference;
            double far = radiation.temperature.applyAsDouble(face) - absoluteZero;
            double near = Math.max(0, reference - absoluteZero + surface);
            // Ta⁴ − T⁴ in factors, so that a small difference keeps its digits.
            double radiated =
                    STEFAN_BOLTZMANN * emissivity * (rise - surface) * (far + near) * (far * far + near * near);
            double warm = Math.max(1, near);
            double slope = 4
                    * STEFAN_BOLTZMANN
                    * warm
                    * warm
                    * warm
                    * (radiation.coefficient.followsTemperature()
                            ? slope(radiation.coefficient, face, emissivity, surface, rise)
                            : emissivity);
            outer += slope;
            gain += radiated + slope * surface;
        }
        return new SurfaceBalance.Tangent(outer, gain);
    }

    /**
     * The slope of c(T) (T − ambient), given c. Where that is not above 0, as past the crest of boiling or at no excess in
     * free convection, it is the nearest c that is, made gentler by its distance.
     */
    private double slope(SurfaceCoefficient coefficient, int face, double value, double surface, double ambient) {
        double nudged = surface + NUDGE * (surface - ambient);
        double slope = value + (coefficient.at(face, reference + nudged) - value) / NUDGE;
        slope = slope > 0 ? slope : value;
        for (double away = 1; !(slope > 0) && away <= FARTHEST; away *= 2) {
            slope = Math.max(
                            coefficient.at(face, reference + surface + away),
                            coefficient.at(face, reference + surface - away))
                    / (away * away);
        }
        return slope > 0 ? slope : 0;
    }

    private IntToDoubleFunction values(Quantity quantity, ValueRange range) {
        IntToDoubleFunction given = sampler.onFaces(quantity, range, faces);
        return face -> given.applyAsDouble(face) / solubility.applyAsDouble(face);
    }
}
