package samovar.physics.adjoint;

import java.io.Serializable;
import java.util.Arrays;
import java.util.NavigableMap;
import java.util.function.DoubleUnaryOperator;

/** A rising map of an axis, or of time, that is linear between knots. Beyond them it only shifts. */
@SuppressWarnings("ArrayRecordComponent")
public record Warp(double[] from, double[] to) implements DoubleUnaryOperator, Serializable {
    static final Warp NONE = new Warp(new double[0], new double[0]);

    /** Takes each knot's image. */
    static Warp of(NavigableMap<Double, Double> knots) {
        return knots.entrySet().stream().allMatch(knot -> knot.getKey().equals(knot.getValue()))
                ? NONE
                : new Warp(
                        knots.keySet().stream().mapToDouble(at -> at).toArray(),
                        knots.values().stream().mapToDouble(at -> at).toArray());
    }

    boolean moves() {
        return from.length > 0;
    }

    /** What lies just before a knot stays before it. */
    @Override
    public double applyAsDouble(double at) {
        int found = Arrays.binarySearch(from, at);
        if (found >= 0 || !moves()) {
            return moves() ? to[found] : at;
        }
        int next = -found - 1;
        if (next == 0 || next == from.length) {
            int end = Math.max(0, next - 1);
            return at + (to[end] - from[end]);
        }
        double share = (at - from[next - 1]) / (from[next] - from[next - 1]);
        return Math.min(to[next - 1] + share * (to[next] - to[next - 1]), Math.nextDown(to[next]));
    }
}
