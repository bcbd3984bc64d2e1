package samovar.physics.model;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import samovar.grid.Axis;

/** A value that may vary: a number, a formula, a field or a table. Immutable, and safe to use from several threads. */
public interface Quantity extends Serializable {
    /** What a quantity may vary with. */
    enum Variable {
        SPACE,
        TIME,
        TEMPERATURE
    }

    Origin origin();

    boolean dependsOn(Variable variable);

    /** A new array over the points' box. A point's value has the same bits in any box, on any machine. Unchecked. */
    double[] evaluate(Points points);

    /** Whether it varies along an axis inside a cell, as a formula may and a field does not. */
    default boolean variesAlong(Axis axis) {
        return dependsOn(Variable.SPACE);
    }

    /** What it does throughout a zone. Only a quantity that varies inside a cell or a step need know. */
    default Bounds bounds(Zone zone) {
        return Bounds.UNKNOWN;
    }

    /** Quantities whose sum it is, but for rounding. */
    default List<Quantity> summands() {
        return List.of(this);
    }

    /** Quantities whose product it is, and of which no two share an axis, the time or the temperature. */
    default List<Quantity> factors() {
        return List.of(this);
    }

    /** What is left when sums and products have been taken apart. */
    default Stream<Quantity> parts() {
        List<Quantity> parts = summands().size() > 1 ? summands() : factors();
        return parts.size() == 1 ? Stream.of(this) : parts.stream().flatMap(Quantity::parts);
    }

    /** Whether it uses a {@link Control}, and so varies in time. */
    default boolean isControlled() {
        return false;
    }

    /** The same, with each of the model's controls on a course. Given none, they keep their initial values. */
    default Quantity given(List<Ramp> controls) {
        return this;
    }

    /** The known times at which it jumps, in order. Steps land on them. */
    default List<Double> jumps() {
        return List.of();
    }

    /** The known times at which its slope changes, in order. A step should not pass over many unseen. */
    default List<Double> kinks() {
        return List.of();
    }

    /** The known temperatures at which it jumps or its slope changes. */
    default List<Double> knots() {
        return List.of();
    }

    /** The times of its jumps and kinks. */
    default double[] breaks() {
        return Stream.concat(jumps().stream(), kinks().stream())
                .mapToDouble(time -> time + 0.0)
                .sorted()
                .distinct()
                .toArray();
    }

    /** The same everywhere and always. */
    record Constant(double value, Origin origin) implements Quantity {
        @Override
        public boolean dependsOn(Variable variable) {
            return false;
        }

        @Override
        public double[] evaluate(Points points) {
            double[] values = new double[points.cells().length()];
            Arrays.fill(values, value);
            return values;
        }
    }
}
