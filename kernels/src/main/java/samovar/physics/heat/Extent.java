package samovar.physics.heat;

import java.util.stream.DoubleStream;
import samovar.device.Expression;
import samovar.reduce.Extreme;
import samovar.reduce.Summary;

/** The least and greatest of some values of u. */
record Extent(double low, double high) implements Summary<Extent> {
    static final Extent NONE = new Extent(Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);

    /** The largest of these is the greatest value in a solid cell. */
    static Expression rise(Expression u, Expression solid) {
        return u.where(solid, Expression.of(Double.NEGATIVE_INFINITY));
    }

    /** The largest of these is the least value, negated. */
    static Expression fall(Expression u, Expression solid) {
        return rise(u.negated(), solid);
    }

    static Extent of(Extreme rise, Extreme fall) {
        return new Extent(0 - fall.value(), rise.value());
    }

    static Extent of(DoubleStream values) {
        return values.mapToObj(value -> new Extent(value, value)).reduce(NONE, Extent::merge);
    }

    @Override
    public Extent merge(Extent other) {
        return new Extent(Math.min(low, other.low), Math.max(high, other.high));
    }

    /** A share of the range; but in a uniform field, no less than what rounding alone can change. */
    double allowance(double share, double reference) {
        double noise = 1e-12 * Math.max(Math.abs(low), Math.abs(high)) + 4 * Math.ulp(reference);
        return Math.max(share * (high - low), noise);
    }
}
