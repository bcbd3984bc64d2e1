package samovar.physics.heat;

import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import samovar.grid.Index;
import samovar.physics.Variable;
import samovar.physics.model.Origin;
import samovar.physics.model.Points;
import samovar.physics.model.Quantity;

/** A quantity given by a lambda. */
record Law(Formula formula, Set<Variable> variables, List<Double> jumps) implements Quantity {
    /** A value at a place, time and temperature. */
    interface Formula extends Serializable {
        double at(double x, double y, double z, double t, double temperature);
    }

    /** A function of one variable. */
    interface Curve extends DoubleUnaryOperator, Serializable {}

    static Law of(Formula formula, Variable... variables) {
        return new Law(formula, Set.of(variables), List.of());
    }

    static Law ofX(Curve curve) {
        return of((x, y, z, t, temperature) -> curve.applyAsDouble(x), Variable.SPACE);
    }

    static Law ofTime(Curve curve) {
        return of((x, y, z, t, temperature) -> curve.applyAsDouble(t), Variable.TIME);
    }

    static Law ofTemperature(Curve curve) {
        return of((x, y, z, t, temperature) -> curve.applyAsDouble(temperature), Variable.TEMPERATURE);
    }

    Law jumpingAt(Double... times) {
        return new Law(formula, variables, List.of(times));
    }

    @Override
    public Origin origin() {
        return ModelBuilder.ORIGIN;
    }

    @Override
    public boolean dependsOn(Variable variable) {
        return variables.contains(variable);
    }

    @Override
    public double[] evaluate(Points points) {
        Index lo = points.cells().lo();
        double time = points.before() && jumps.contains(points.time()) ? Math.nextDown(points.time()) : points.time();
        double[] values = new double[points.cells().length()];
        points.cells()
                .forEach((i, j, k, at) -> values[at] = formula.at(
                        points.x()[i - lo.x()],
                        points.y()[j - lo.y()],
                        points.z()[k - lo.z()],
                        time,
                        dependsOn(Variable.TEMPERATURE) ? points.temperature()[at] : Double.NaN));
        return values;
    }
}
