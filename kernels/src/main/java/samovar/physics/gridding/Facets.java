package samovar.physics.gridding;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import samovar.physics.model.Mesh;
import samovar.physics.shape.Brick;

/**
 * What a grid needs to know of a mesh, in metres.
 *
 * @param flat for each plane across an axis that holds triangles, the rectangle around them
 * @param slanted the box around all other triangles, if there are any
 * @param thickness twice the volume over the area: a sheet's thickness, and a third of a ball's
 */
record Facets(List<Brick> flat, @Nullable Brick slanted, double thickness) {
    /** Corners are stored to about this share of their distance from zero. */
    static final double PRECISION = 2e-7;

    private record Plane(int axis, double position) {}

    static Facets of(Mesh mesh) {
        float[] corners = mesh.corners();
        double scale = mesh.scale();
        Map<Plane, Brick> flat = new LinkedHashMap<>();
        Brick slanted = null;
        double volume = 0;
        double area = 0;
        for (int next = 0; next < corners.length; next += 9) {
            int at = next;
            Brick box = Brick.of(
                    axis -> scale
                            * Math.min(corners[at + axis], Math.min(corners[at + 3 + axis], corners[at + 6 + axis])),
                    axis -> scale
                            * Math.max(corners[at + axis], Math.max(corners[at + 3 + axis], corners[at + 6 + axis])));
            double squares = 0;
            int across = -1;
            for (int axis = 0; axis < 3; axis++) {
                double shadow = shadow(corners, at, axis);
                squares += shadow * shadow;
                volume += shadow * corners[at + axis] / 3;
                across = shadow != 0 && box.length(axis) <= PRECISION * Math.abs(box.low()[axis]) ? axis : across;
            }
            area += Math.sqrt(squares);
            if (across >= 0) {
                double position = meant(box.low()[across], scale);
                flat.merge(new Plane(across, position), box.with(across, position, position), Brick::hull);
            } else if (squares > 0) {
                slanted = slanted == null ? box : slanted.hull(box);
            }
        }
        return new Facets(List.copyOf(flat.values()), slanted, 2 * scale * Math.abs(volume) / area);
    }

    /** A corner's coordinate as it was most likely drawn: the shortest decimal that single precision stores as it. */
    static double meant(double metres, double scale) {
        return scale * Double.parseDouble(Float.toString((float) (metres / scale))) + 0.0;
    }

    /** A triangle's signed area, seen along an axis. */
    private static double shadow(float[] corners, int at, int axis) {
        int u = at + (axis + 1) % 3;
        int v = at + (axis + 2) % 3;
        return 0.5
                * (((double) corners[u + 3] - corners[u]) * ((double) corners[v + 6] - corners[v])
                        - ((double) corners[u + 6] - corners[u]) * ((double) corners[v + 3] - corners[v]));
    }
}
