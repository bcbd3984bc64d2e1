package samovar.physics.model;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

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

    /** The known times at which it jumps, in order. Steps land on them. */
    default List<Double> jumps() {
        return List.of();
    }

    /** The known times at which its slope changes, in order. A step should not pass over many unseen. */
    default List<Double> kinks() {
        return List.of();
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
