package samovar.physics.shape;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Gathers the flat pieces of surface in a brick into one facet for each side that they face. */
final class FacetSums {
    /** A facet, whose point is a mean and may lie off the surface, and the centroid of its largest piece, which does not. */
    @SuppressWarnings("ArrayRecordComponent")
    record Sum(Facet facet, double[] witness) {}

    private final double[] areas = new double[6];
    private final double[] largest = new double[6];
    private final double[] normals = new double[18];
    private final double[] moments = new double[18];
    private final double[] witnesses = new double[18];

    /** Takes a piece's area times its normal. */
    void add(double[] area, double[] centroid) {
        int axis = Vector3.steepest(area);
        int side = 2 * axis + (area[axis] > 0 ? 1 : 0);
        double size = Vector3.length(area);
        areas[side] += size;
        for (int a = 0; a < 3; a++) {
            normals[3 * side + a] += area[a];
            moments[3 * side + a] += size * centroid[a];
        }
        if (size > largest[side]) {
            largest[side] = size;
            System.arraycopy(centroid, 0, witnesses, 3 * side, 3);
        }
    }

    int count() {
        int count = 0;
        for (double area : areas) {
            count += area > 0 ? 1 : 0;
        }
        return count;
    }

    /** What a function makes of each sum. */
    List<Facet> facets(Function<Sum, Optional<Facet>> finish) {
        List<Facet> facets = new ArrayList<>(1);
        for (int side = 0; side < areas.length; side++) {
            if (areas[side] > 0) {
                double[] normal = of(normals, side);
                Facet mean = new Facet(
                        areas[side],
                        Vector3.times(of(moments, side), 1 / areas[side]),
                        Vector3.times(normal, 1 / Vector3.length(normal)));
                finish.apply(new Sum(mean, of(witnesses, side))).ifPresent(facets::add);
            }
        }
        return facets;
    }

    private static double[] of(double[] vectors, int side) {
        return Arrays.copyOfRange(vectors, 3 * side, 3 * side + 3);
    }
}
