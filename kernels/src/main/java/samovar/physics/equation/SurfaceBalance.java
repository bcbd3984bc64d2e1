package samovar.physics.equation;

import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A surface whose terms are not linear in its temperature. Newton's method, kept within a bracket, finds the u at which
 * it passes on all that it takes in.
 *
 * @param inner the conductance from the surface to its cell's centre, at the cell's own conductivity
 * @param law how that follows the temperature, if it does
 * @param u the cell's
 */
record SurfaceBalance(double inner, @Nullable TemperatureLaw law, double u) {
    /** Newton's method doubles its digits, so a step of this share of T leaves only rounding. */
    private static final double SETTLED = 1e-9;

    private static final int MOST_STEPS = 200;

    /** What a surface takes in near some u of its own: gain − outer · u, per area. */
    record Tangent(double outer, double gain) {}

    /** The conductance of the half cell, with its surface at some u. */
    double conductance(double surface) {
        return law == null ? inner : inner * (law.mean(u, surface) / law.value().at(u));
    }

    /** The tangent at the balance. Takes what u is counted from: a step may at most double that temperature. */
    RobinCoefficients solve(DoubleFunction<Tangent> intake, double reference) {
        double low = Double.NEGATIVE_INFINITY;
        double high = Double.POSITIVE_INFINITY;
        double surface = u;
        double last = Double.POSITIVE_INFINITY;
        for (int step = 1; ; step++) {
            Tangent tangent = intake.apply(surface);
            double next = newton(tangent, surface);
            double size = Math.max(1, Math.abs(reference + surface));
            if (!(Math.abs(next - surface) > SETTLED * size) || high - low < SETTLED * size || step == MOST_STEPS) {
                return RobinCoefficients.open(conductance(surface), tangent.outer, tangent.gain);
            }
            low = next > surface ? surface : low;
            high = next > surface ? high : surface;
            double reach = Math.max(size, Math.abs(surface - u));
            next = Math.max(surface - reach, Math.min(next, surface + reach));
            if (Double.isFinite(high - low) && (next <= low || next >= high || Math.abs(next - surface) > last / 2)) {
                next = 0.5 * (low + high);
            }
            last = Math.abs(next - surface);
            surface = next;
        }
    }

    private double newton(Tangent tangent, double surface) {
        if (law == null) {
            return RobinCoefficients.open(inner, tangent.outer, tangent.gain).surface(u);
        }
        // The half cell's tangent is that of a plain one, with the surface's conductivity and its centre at another u.
        double atSurface = law.value().at(surface);
        return RobinCoefficients.open(inner * (atSurface / law.value().at(u)), tangent.outer, tangent.gain)
                .surface(surface - (surface - u) * (law.mean(u, surface) / atSurface));
    }
}
