package samovar.physics.model;

import java.util.Arrays;
import java.util.List;
import samovar.grid.Axis;
import samovar.physics.Variable;

/** Quantities that share no variable, multiplied. */
public record Product(List<Quantity> factors, Origin origin) implements Quantity {
    /** Of any number of them. */
    public static Quantity of(List<Quantity> factors, Origin origin) {
        return factors.size() > 1
                ? new Product(factors, origin)
                : factors.stream().findFirst().orElse(new Constant(1, origin));
    }

    @Override
    public boolean dependsOn(Variable variable) {
        return factors.stream().anyMatch(factor -> factor.dependsOn(variable));
    }

    @Override
    public boolean variesAlong(Axis axis) {
        return factors.stream().anyMatch(factor -> factor.variesAlong(axis));
    }

    @Override
    public boolean isControlled() {
        return factors.stream().anyMatch(Quantity::isControlled);
    }

    @Override
    public Quantity given(List<Ramp> controls) {
        return new Product(
                factors.stream().map(factor -> factor.given(controls)).toList(), origin);
    }

    @Override
    public double[] evaluate(Points points) {
        double[] product = factors.get(0).evaluate(points);
        for (Quantity factor : factors.subList(1, factors.size())) {
            double[] values = factor.evaluate(points);
            Arrays.setAll(product, at -> product[at] * values[at]);
        }
        return product;
    }
}
