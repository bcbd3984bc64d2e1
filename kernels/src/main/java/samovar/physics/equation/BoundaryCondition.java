package samovar.physics.equation;

import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;
import samovar.physics.geometry.BoundaryFaces;
import samovar.physics.model.Boundary;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Quantity;
import samovar.physics.model.ValueRange;

/** A boundary's values at the centres of a group of faces. One thread uses it. */
public final class BoundaryCondition {
    /** In W/(m² K⁴). */
    private static final double STEFAN_BOLTZMANN = 5.670374419e-8;
    /** Newton's method doubles its digits, so a step of this share of T leaves only rounding. */
    private static final double SETTLED = 1e-9;
    /** From far above, each step takes a quarter off T. */
    private static final int NEWTON_STEPS = 200;

    /** Surroundings, and how strongly a surface is tied to them. */
    private record Ambient(IntToDoubleFunction coefficient, IntToDoubleFunction temperature) {}

    private final BoundaryFaces.Group faces;
    private final Sampler sampler;
    private final double reference;
    private final double absoluteZero;
    private final IntToDoubleFunction inner;

    private final @Nullable IntToDoubleFunction temperature;
    private final @Nullable IntToDoubleFunction flux;
    private final @Nullable Ambient convection;
    private final @Nullable Ambient radiation;

    /** Takes the conductance from each face to the centre of its cell, per area. */
    BoundaryCondition(
            HeatModel model, BoundaryFaces.Group faces, Sampler sampler, double reference, IntToDoubleFunction inner) {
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
                : new Ambient(values(air.h(), ValueRange.NOT_NEGATIVE), values(air.ambient(), temperatures));
        radiation = sky == null
                ? null
                : new Ambient(values(sky.emissivity(), ValueRange.SHARE), values(sky.ambient(), temperatures));
    }

    /** The condition on a face whose cell is at u. */
    public RobinCoefficients robin(int face, double u) {
        if (temperature != null) {
            return RobinCoefficients.held(inner.applyAsDouble(face), temperature.applyAsDouble(face) - reference);
        }
        double outer = 0;
        double gain = flux == null ? 0 : flux.applyAsDouble(face);
        if (convection != null) {
            outer = convection.coefficient.applyAsDouble(face);
            gain += outer * (convection.temperature.applyAsDouble(face) - reference);
        }
        return radiation == null
                ? RobinCoefficients.open(inner.applyAsDouble(face), outer, gain)
                : radiating(radiation, face, u, outer, gain);
    }

    /** Solves the surface's balance by Newton's method, and returns the tangent there. */
    private RobinCoefficients radiating(Ambient sky, int face, double u, double outer, double gain) {
        double strength = STEFAN_BOLTZMANN * sky.coefficient.applyAsDouble(face);
        double rise = sky.temperature.applyAsDouble(face) - reference;
        double far = sky.temperature.applyAsDouble(face) - absoluteZero;
        double surface = u;
        for (int step = 1; ; step++) {
            double near = Math.max(0, reference - absoluteZero + surface);
            // Ta⁴ − T⁴ in factors, so that a small difference keeps its digits.
            double radiated = strength * (rise - surface) * (far + near) * (far * far + near * near);
            // The tangent is flat at 0 K, where it would tie the surface to nothing. Any slope has the same root.
            double warm = Math.max(1, near);
            double slope = 4 * strength * warm * warm * warm;
            RobinCoefficients tangent =
                    RobinCoefficients.open(inner.applyAsDouble(face), outer + slope, gain + radiated + slope * surface);
            double next = tangent.surface(u);
            if (!(Math.abs(next - surface) > SETTLED * warm) || step == NEWTON_STEPS) {
                return tangent;
            }
            surface = next;
        }
    }

    private IntToDoubleFunction values(Quantity quantity, ValueRange range) {
        return sampler.onFaces(quantity, range, faces);
    }
}
