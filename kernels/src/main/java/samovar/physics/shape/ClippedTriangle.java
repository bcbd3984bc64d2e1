package samovar.physics.shape;

import java.util.Arrays;

/** The part of a triangle that lies in a box: a convex polygon. One thread uses it, for one triangle after another. */
final class ClippedTriangle {
    /** Each of six planes adds a corner, and rounding may add some more. */
    private static final int MOST_CORNERS = 16;

    private double[] points = new double[3 * MOST_CORNERS];
    private double[] spare = new double[3 * MOST_CORNERS];
    private int count;

    /** Takes a triangle's part, and says whether there is one. A corner made by a plane lies exactly on it. */
    boolean clip(float[] corners, int triangle, Brick box) {
        count = 3;
        for (int n = 0; n < 9; n++) {
            points[n] = corners[9 * triangle + n];
        }
        for (int a = 0; a < 3 && count > 0; a++) {
            keep(a, box.low()[a], 1);
            keep(a, box.high()[a], -1);
        }
        return count >= 3;
    }

    /** Sets its area times its normal, and its centroid. */
    void measure(double[] area, double[] centroid) {
        Arrays.fill(area, 0);
        Arrays.fill(centroid, 0);
        double total = 0;
        for (int n = 3; n + 3 < 3 * count; n += 3) {
            double squared = 0;
            for (int a = 0; a < 3; a++) {
                int u = (a + 1) % 3;
                int v = (a + 2) % 3;
                double part = 0.5
                        * ((points[n + u] - points[u]) * (points[n + 3 + v] - points[v])
                                - (points[n + v] - points[v]) * (points[n + 3 + u] - points[u]));
                area[a] += part;
                squared += part * part;
            }
            double size = Math.sqrt(squared);
            total += size;
            for (int a = 0; a < 3; a++) {
                centroid[a] += size * (points[n + a] + points[n + 3 + a] - 2 * points[a]) / 3;
            }
        }
        for (int a = 0; a < 3; a++) {
            centroid[a] = points[a] + (total > 0 ? centroid[a] / total : 0);
        }
    }

    /** ∫ (u − u₀) dv along its edge in the box's high side across an axis, where u and v are the next two axes. */
    double alongHighSide(Brick box, int axis) {
        int u = (axis + 1) % 3;
        int v = (axis + 2) % 3;
        double sum = 0;
        for (int from = 3 * count - 3, to = 0; to < 3 * count; from = to, to += 3) {
            if (points[from + axis] == box.high()[axis] && points[to + axis] == box.high()[axis]) {
                sum += (0.5 * (points[from + u] + points[to + u]) - box.low()[u]) * (points[to + v] - points[from + v]);
            }
        }
        return sum;
    }

    private void keep(int axis, double plane, int sign) {
        int kept = 0;
        for (int from = 3 * count - 3, to = 0; to < 3 * count; from = to, to += 3) {
            double before = sign * (points[from + axis] - plane);
            double after = sign * (points[to + axis] - plane);
            if ((before < 0) != (after < 0)) {
                double share = before / (before - after);
                for (int a = 0; a < 3; a++) {
                    spare[kept + a] = points[from + a] + share * (points[to + a] - points[from + a]);
                }
                spare[kept + axis] = plane;
                kept += 3;
            }
            if (after >= 0) {
                spare[kept++] = points[to];
                spare[kept++] = points[to + 1];
                spare[kept++] = points[to + 2];
            }
        }
        double[] old = points;
        points = spare;
        spare = old;
        count = kept / 3;
    }
}
