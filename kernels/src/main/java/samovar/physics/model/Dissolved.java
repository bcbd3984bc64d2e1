package samovar.physics.model;

import java.util.Arrays;
import java.util.List;
import samovar.grid.Axis;
import samovar.physics.Variable;

/**
 * A material's law of the concentration c = S T, as one of T, times a factor. An iterate may dip below 0, where the law
 * keeps its value at 0.
 */
public record Dissolved(Quantity law, double solubility, double factor) implements Quantity {
    static Quantity of(Quantity law, double solubility, double factor) {
        if (law instanceof Dissolved inner) {
            return new Dissolved(inner.law, inner.solubility * solubility, inner.factor * factor);
        }
        return law instanceof Constant constant
                ? new Constant(constant.value() * factor, law.origin())
                : new Dissolved(law, solubility, factor);
    }

    public double concentration(double temperature) {
        return Math.max(0, solubility * temperature);
    }

    @Override
    public Origin origin() {
        return law.origin();
    }

    @Override
    public boolean dependsOn(Variable variable) {
        return law.dependsOn(variable);
    }

    @Override
    public double[] evaluate(Points points) {
        double[] values = law.evaluate(points.withTemperatures(this::concentration));
        Arrays.setAll(values, at -> factor * values[at]);
        return values;
    }

    @Override
    public boolean variesAlong(Axis axis) {
        return law.variesAlong(axis);
    }

    @Override
    public Bounds bounds(Zone zone) {
        Bounds given = law.bounds(zone.with(
                Zone.TEMPERATURE,
                concentration(zone.low(Zone.TEMPERATURE)),
                concentration(zone.high(Zone.TEMPERATURE))));
        return new Bounds(factor * given.low(), factor * given.high(), factor * given.rough());
    }

    @Override
    public List<Double> jumps() {
        return law.jumps();
    }

    @Override
    public List<Double> kinks() {
        return law.kinks();
    }

    @Override
    public List<Double> knots() {
        return dependsOn(Variable.TEMPERATURE) ? List.of(0.0) : List.of();
    }
}
