package samovar.physics.shape;

/**
 * The exact measure of what a box holds of a disc or a sphere about the origin. Each is a sum, with signs, over the box's
 * corners, of the part that lies beyond a corner on every axis.
 */
final class Ball {
    /** The closed form for a sphere loses digits as r³. It serves boxes down to this share of that. */
    private static final double LEAST_VOLUME = 1e-11;

    private static final int SLICES = 16;

    /** A stretch of an axis as a sum of rays that lead away from the origin: where each starts, and how often it counts. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Rays(double[] starts, int[] counts) {
        private static final int[] ON_ONE_SIDE = {1, -1};
        private static final int[] ACROSS = {2, -1, -1};

        static Rays of(Brick box, int axis) {
            double lo = box.low()[axis];
            double hi = box.high()[axis];
            if (lo < 0 && hi > 0) {
                return new Rays(new double[] {0, -lo, hi}, ACROSS);
            }
            return new Rays(lo >= 0 ? new double[] {lo, hi} : new double[] {-hi, -lo}, ON_ONE_SIDE);
        }
    }

    private Ball() {}

    /** In the plane of two axes, for a disc whose radius has the square {@code r2}. */
    static double area(double r2, Brick box, int first, int second) {
        Rays u = Rays.of(box, first);
        Rays v = Rays.of(box, second);
        if (square(reach(box, first)) + square(reach(box, second)) <= r2) {
            return box.length(first) * box.length(second);
        }
        double area = 0;
        for (int i = 0; i < u.starts.length; i++) {
            for (int j = 0; j < v.starts.length; j++) {
                area += u.counts[i] * v.counts[j] * areaBeyond(r2, u.starts[i], v.starts[j]);
            }
        }
        return area;
    }

    /** ∫ x dA over a disc in the plane of x and y. By Gauss's theorem, it is ∮ (x² + y² − r²)/2 dy. */
    static double moment(double r2, Brick box) {
        return alongChord(r2, box.high()[0], box) - alongChord(r2, box.low()[0], box);
    }

    static double volume(double r, Brick box) {
        if (box.length(0) * box.length(1) * box.length(2) < LEAST_VOLUME * r * r * r) {
            return volumeBySlices(r, box);
        }
        Rays x = Rays.of(box, 0);
        Rays y = Rays.of(box, 1);
        Rays z = Rays.of(box, 2);
        double volume = 0;
        for (int i = 0; i < x.starts.length; i++) {
            for (int j = 0; j < y.starts.length; j++) {
                for (int k = 0; k < z.starts.length; k++) {
                    volume += x.counts[i]
                            * y.counts[j]
                            * z.counts[k]
                            * volumeBeyond(x.starts[i] / r, y.starts[j] / r, z.starts[k] / r);
                }
            }
        }
        return volume * r * r * r;
    }

    /** A right triangle, and the circle's segment on its long side. */
    private static double areaBeyond(double r2, double a, double b) {
        if (a * a + b * b >= r2) {
            return 0;
        }
        double u = Math.sqrt(r2 - b * b) - a;
        double v = Math.sqrt(r2 - a * a) - b;
        double sine = Math.sqrt((u * u + v * v) / (4 * r2));
        return 0.5 * u * v + r2 * (StrictMath.asin(sine) - sine * Math.sqrt(1 - sine * sine));
    }

    /** For a radius of 1: Gauss's theorem, with the spherical triangle's area from Gauss and Bonnet. */
    private static double volumeBeyond(double a, double b, double c) {
        if (a * a + b * b + c * c >= 1) {
            return 0;
        }
        double u = Math.sqrt(1 - b * b - c * c);
        double v = Math.sqrt(1 - a * a - c * c);
        double w = Math.sqrt(1 - a * a - b * b);
        double real = w * u - a * b * b * c;
        double imaginary = w * b * c + u * a * b;
        double corners = StrictMath.atan2(real * v - imaginary * a * c, real * a * c + imaginary * v);
        double arcs = arc(a, b, c, v, w) + arc(b, c, a, w, u) + arc(c, a, b, u, v);
        return (corners + a * b * w + a * v * c + u * b * c) / 3 - a * b * c - arcs;
    }

    /** The term of the arc in the plane at a, from the point (v, c) to (b, w). */
    private static double arc(double a, double b, double c, double v, double w) {
        return a * (3 - a * a) / 6 * StrictMath.atan2(w * v - b * c, w * c + v * b);
    }

    /** The surface is all but flat here. Slices across the axis along which it rises least differ least. */
    private static double volumeBySlices(double r, Brick box) {
        int across = 0;
        for (int a = 1; a < 3; a++) {
            across = reach(box, a) * box.length(a) < reach(box, across) * box.length(across) ? a : across;
        }
        double sum = 0;
        for (int n = 0; n < SLICES; n++) {
            sum += area(r * r - square(box.at(across, (n + 0.5) / SLICES)), box, (across + 1) % 3, (across + 2) % 3);
        }
        return sum / SLICES * box.length(across);
    }

    private static double alongChord(double r2, double x, Brick box) {
        double half = Math.sqrt(Math.max(0, r2 - x * x));
        double from = Math.max(-half, box.low()[1]);
        double to = Math.min(half, box.high()[1]);
        return to <= from ? 0 : 0.5 * (to - from) * ((from * from + from * to + to * to) / 3 - half * half);
    }

    private static double reach(Brick box, int axis) {
        return Math.max(-box.low()[axis], box.high()[axis]);
    }

    private static double square(double value) {
        return value * value;
    }
}
