package samovar.input.formula;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import samovar.physics.Variable;
import samovar.physics.model.Bounds;
import samovar.physics.model.Origin;
import samovar.physics.model.Points;
import samovar.physics.model.Quantity;
import samovar.physics.model.Ramp;
import samovar.physics.model.Zone;

/** A table times a value that may vary in time, as a power trace is under a throttle. */
public record Scaled(Quantity table, Quantity scale) implements Quantity {
    @Override
    public Origin origin() {
        return table.origin();
    }

    @Override
    public boolean dependsOn(Variable variable) {
        return table.dependsOn(variable) || scale.dependsOn(variable);
    }

    @Override
    public double[] evaluate(Points points) {
        double[] values = table.evaluate(points);
        double[] scales = scale.evaluate(points);
        Arrays.setAll(values, at -> values[at] * scales[at]);
        return values;
    }

    @Override
    public Bounds bounds(Zone zone) {
        Bounds scales = scale instanceof Constant constant ? Bounds.exactly(constant.value()) : scale.bounds(zone);
        return IntervalArithmetic.apply(Arithmetic.MULTIPLY, table.bounds(zone), scales);
    }

    @Override
    public boolean isControlled() {
        return scale.isControlled();
    }

    @Override
    public Quantity given(List<Ramp> controls) {
        return isControlled() ? new Scaled(table, scale.given(controls)) : this;
    }

    @Override
    public List<Double> jumps() {
        return ofBoth(Quantity::jumps);
    }

    @Override
    public List<Double> kinks() {
        return ofBoth(Quantity::kinks);
    }

    @Override
    public List<Double> knots() {
        return table.knots();
    }

    private List<Double> ofBoth(Function<Quantity, List<Double>> times) {
        return Stream.of(table, scale)
                .map(times)
                .flatMap(List::stream)
                .sorted()
                .distinct()
                .toList();
    }
}
