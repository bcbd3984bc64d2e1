package samovar.input.table;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import samovar.physics.Variable;
import samovar.physics.model.Bounds;
import samovar.physics.model.Origin;
import samovar.physics.model.Points;
import samovar.physics.model.Quantity;
import samovar.physics.model.Zone;

/**
 * A column of a table, over time or over temperature. The end values persist.
 *
 * @param arguments never falling; one that repeats is a jump
 */
@SuppressWarnings("ArrayRecordComponent")
public record Curve(Variable by, double[] arguments, double[] values, Interpolation interpolation, Origin origin)
        implements Quantity {
    @Override
    public boolean dependsOn(Variable variable) {
        return variable == by;
    }

    @Override
    public double[] evaluate(Points points) {
        if (by == Variable.TIME) {
            return new Constant(at(points.time(), points.before()), origin).evaluate(points);
        }
        double[] result = new double[points.cells().length()];
        for (int cell = 0; cell < result.length; cell++) {
            result[cell] = at(points.temperature()[cell], false);
        }
        return result;
    }

    @Override
    public Bounds bounds(Zone zone) {
        int along = by == Variable.TIME ? Zone.TIME : Zone.TEMPERATURE;
        double first = at(zone.low(along), false);
        double last = at(zone.high(along), zone.width(along) > 0);
        double low = Math.min(first, last);
        double high = Math.max(first, last);
        int from = next(zone.low(along), false);
        int to = next(zone.high(along), true);
        for (int row = from; row < to; row++) {
            low = Math.min(low, values[row]);
            high = Math.max(high, values[row]);
        }
        return from < to ? Bounds.wild(low, high) : new Bounds(low, high, 0);
    }

    /** Bisects for the first row that is still to come. */
    private int next(double argument, boolean before) {
        int next = 0;
        for (int end = arguments.length; next < end; ) {
            int middle = (next + end) >>> 1;
            if (before ? arguments[middle] < argument : arguments[middle] <= argument) {
                next = middle + 1;
            } else {
                end = middle;
            }
        }
        return next;
    }

    private double at(double argument, boolean before) {
        int next = next(argument, before);
        int last = Math.max(0, next - 1);
        if (next == 0 || next == arguments.length || interpolation == Interpolation.HOLD) {
            return values[last];
        }
        double share = (argument - arguments[last]) / (arguments[next] - arguments[last]);
        return share == 1 ? values[next] : values[last] + share * (values[next] - values[last]);
    }

    @Override
    public List<Double> jumps() {
        return IntStream.range(1, by == Variable.TIME ? arguments.length : 0)
                .filter(row -> interpolation == Interpolation.HOLD || arguments[row] == arguments[row - 1])
                .mapToObj(row -> arguments[row])
                .distinct()
                .toList();
    }

    @Override
    public List<Double> kinks() {
        return by == Variable.TIME && interpolation == Interpolation.LINEAR
                ? Arrays.stream(arguments).boxed().distinct().toList()
                : List.of();
    }

    @Override
    public List<Double> knots() {
        return by == Variable.TEMPERATURE ? Arrays.stream(arguments).boxed().toList() : List.of();
    }
}
