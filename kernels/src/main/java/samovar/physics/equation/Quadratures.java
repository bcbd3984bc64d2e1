package samovar.physics.equation;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import samovar.grid.Axis;
import samovar.grid.Grid;
import samovar.physics.integral.Quadrature;
import samovar.physics.model.Quantity;
import samovar.physics.model.Ramp;
import samovar.physics.model.Solid;
import samovar.physics.model.Zone;

/** The rules for a model's quantities, each made when it is first wanted. Several threads may ask at once. */
final class Quadratures {
    private record Key(Quantity quantity, Zone domain) {}

    private final Grid grid;
    private final Map<Key, Quadrature> known = new ConcurrentHashMap<>();
    private List<Ramp> controls = List.of();

    Quadratures(Grid grid) {
        this.grid = grid;
    }

    Quadrature of(Quantity quantity, Zone domain) {
        return known.computeIfAbsent(
                new Key(quantity, domain), key -> Quadrature.of(quantity.given(controls), domain, grid.coordinates()));
    }

    /** Puts the controls on these courses, and says whether those are new. No other thread may be asking. */
    boolean steer(List<Ramp> courses) {
        if (courses.equals(controls)) {
            return false;
        }
        controls = courses;
        known.keySet().removeIf(key -> key.quantity.isControlled());
        return true;
    }

    /** The part of the grid to which a box holds its loads. For other shapes, it is all. */
    Zone within(Solid solid) {
        Zone all = Zone.of(grid);
        return solid instanceof Solid.Cuboid box
                ? clamped(
                        axis -> box.min().get(axis.ordinal()), axis -> box.max().get(axis.ordinal()))
                : all;
    }

    /** A box that a solid all but fills. Outside a solid its formulas may grow without bound, as a skin's does. */
    Zone core(Solid solid) {
        if (solid instanceof Solid.Sphere sphere) {
            return about(
                    sphere.center(),
                    axis -> sphere.radius() / Math.sqrt(grid.axes().size()));
        }
        if (solid instanceof Solid.Cylinder cylinder) {
            return about(
                    cylinder.center(),
                    axis -> axis == cylinder.axis() ? cylinder.length() / 2 : cylinder.radius() / Math.sqrt(2));
        }
        return within(solid instanceof Solid.Polyhedron part ? part.mesh().bounds() : solid);
    }

    private Zone about(List<Double> centre, ToDoubleFunction<Axis> reach) {
        return clamped(
                axis -> centre.get(axis.ordinal()) - reach.applyAsDouble(axis),
                axis -> centre.get(axis.ordinal()) + reach.applyAsDouble(axis));
    }

    /** A stretch that passes a periodic seam may be anywhere on its axis. */
    private Zone clamped(ToDoubleFunction<Axis> low, ToDoubleFunction<Axis> high) {
        Zone all = Zone.of(grid);
        Predicate<Axis> wraps = axis -> grid.periodic().contains(axis)
                && (low.applyAsDouble(axis) < all.low(axis.ordinal())
                        || high.applyAsDouble(axis) > all.high(axis.ordinal()));
        return Zone.of(
                axis -> wraps.test(axis) ? all.low(axis.ordinal()) : all.clamp(axis.ordinal(), low.applyAsDouble(axis)),
                axis -> wraps.test(axis)
                        ? all.high(axis.ordinal())
                        : all.clamp(axis.ordinal(), high.applyAsDouble(axis)));
    }
}
