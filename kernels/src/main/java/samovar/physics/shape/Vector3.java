package samovar.physics.shape;

import java.util.List;

/** Arithmetic on points and directions, each an array of x, y and z. No argument is changed. */
public final class Vector3 {
    private Vector3() {}

    public static double[] of(List<Double> point) {
        return new double[] {point.get(0), point.get(1), point.get(2)};
    }

    public static double[] along(int axis, double length) {
        double[] vector = new double[3];
        vector[axis] = length;
        return vector;
    }

    public static double[] with(double[] vector, int axis, double value) {
        double[] other = vector.clone();
        other[axis] = value;
        return other;
    }

    public static double dot(double[] a, double[] b) {
        return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    }

    public static double length(double[] vector) {
        return Math.sqrt(dot(vector, vector));
    }

    public static double[] times(double[] vector, double factor) {
        return new double[] {factor * vector[0], factor * vector[1], factor * vector[2]};
    }

    /** a + factor · b. */
    public static double[] plus(double[] a, double factor, double[] b) {
        return new double[] {a[0] + factor * b[0], a[1] + factor * b[1], a[2] + factor * b[2]};
    }

    /** The axis along which it is longest; the first of equals. */
    public static int steepest(double[] vector) {
        int most = Math.abs(vector[1]) > Math.abs(vector[0]) ? 1 : 0;
        return Math.abs(vector[2]) > Math.abs(vector[most]) ? 2 : most;
    }
}
