package samovar.physics.geometry;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import samovar.physics.shape.Body;
import samovar.physics.shape.Vector3;

/**
 * The bodies whose surfaces pass through a cell, topmost first, over what fills the rest of it. Each of those is a layer,
 * and what is to be seen of a layer is its piece of the cell.
 *
 * @param regions the place in the model of each layer's region; there is one more layer than there are bodies
 * @param materials each layer's
 */
@SuppressWarnings("ArrayRecordComponent")
record PaintStack(List<Body> bodies, int[] regions, int[] materials) {
    /** Takes the stretches of a line between the surfaces that it crosses. */
    @FunctionalInterface
    interface StretchVisitor {
        /**
         * @param from its distance from the line's start
         * @param inside whether it is in each body
         * @param normal that of the surface where it starts, pointing along the line
         */
        void visit(double from, double length, boolean[] inside, double[] normal);
    }

    /** Stretches shorter than this share of a cell are rounding. */
    private static final double ROUNDING = 1e-9;

    private record Event(double distance, int body, double[] normal) {}

    /** The layer that is seen where the bodies are as given. */
    static int top(boolean[] inside) {
        int layer = 0;
        while (layer < inside.length && !inside[layer]) {
            layer++;
        }
        return layer;
    }

    int layers() {
        return regions.length;
    }

    /** The same with one more body below the others. */
    PaintStack over(Body body) {
        return new PaintStack(Stream.concat(bodies.stream(), Stream.of(body)).toList(), regions, materials);
    }

    /** Distances that count as none in a cell of this width. */
    double slack(double width) {
        double slack = ROUNDING * width;
        for (int n = 0; n < bodies.size(); n++) {
            slack = Math.max(slack, bodies.get(n).slack());
        }
        return slack;
    }

    int layerAt(double[] point) {
        int layer = 0;
        while (layer < bodies.size() && !bodies.get(layer).contains(point)) {
            layer++;
        }
        return layer;
    }

    /** Walks from a point along an axis, backwards if the reach is negative. */
    void walk(double[] start, int axis, double reach, StretchVisitor visitor) {
        double sign = Math.signum(reach);
        double length = Math.abs(reach);
        boolean[] inside = new boolean[bodies.size()];
        List<Event> events = new ArrayList<>(2);
        for (int n = 0; n < inside.length; n++) {
            List<Body.Crossing> crossings = bodies.get(n).cross(axis, start);
            for (int next = 0; next < crossings.size(); next++) {
                double distance = sign * (crossings.get(next).at() - start[axis]);
                if (distance <= 0) {
                    inside[n] = !inside[n];
                } else if (distance < length) {
                    double[] normal = crossings.get(next).normal();
                    events.add(new Event(distance, n, sign * normal[axis] < 0 ? Vector3.times(normal, -1) : normal));
                }
            }
        }
        if (events.size() > 1) {
            events.sort(Comparator.comparingDouble(Event::distance));
        }
        double slack = Math.min(slack(length), 0.01 * length);
        double from = 0;
        double[] normal = Vector3.along(axis, sign);
        for (Event event : events) {
            if (event.distance - from > slack) {
                visitor.visit(from, event.distance - from, inside, normal);
                from = event.distance;
            }
            inside[event.body] = !inside[event.body];
            normal = event.normal;
        }
        if (length - from > slack) {
            visitor.visit(from, length - from, inside, normal);
        }
    }

    /** Adds the materials on such a walk to a line. */
    void trace(double[] start, int axis, double reach, MaterialLine line) {
        walk(start, axis, reach, (from, length, inside, normal) -> line.add(materials[top(inside)], length, normal));
    }
}
