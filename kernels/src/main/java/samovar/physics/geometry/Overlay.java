package samovar.physics.geometry;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import samovar.physics.shape.Body;
import samovar.physics.shape.Brick;
import samovar.physics.shape.Facet;
import samovar.physics.shape.Vector3;

/**
 * Shares a cell among the bodies that are painted over one another in it. Each body's own share is exact. Some lines
 * through the cell show how the bodies lie to each other, so the result is exact too where they are nested or apart, as a
 * wire and its coating are. Where surfaces cross, it is an estimate.
 */
final class Overlay {
    /** The trapezium rule. Its outer lines lie in the cell's sides, and serve those too. */
    private static final double[] NODES = {0, 1.0 / 3, 2.0 / 3, 1};

    private static final double[] WEIGHTS = {1, 2, 2, 1};

    /** The weight of a line that only makes sure that a thin piece is met. */
    private static final double TOKEN = 1e-6;

    private static final int MEASURES = Body.VOLUME + 1;

    private static final double[][][] NO_TABLES = {};

    private final PaintStack stack;
    private final Brick brick;
    private final List<Body.Section> sections;
    private final int count;
    /** By measure, body and layer: the length of the lines in the body where the layer is on top. Then the same in none. */
    private final double[][][] lengths;

    /** By body, facet and layer: the area that the lines find with that layer outside. It is hidden under the body's own. */
    private final double[][][] areas;

    /** Takes what the cell holds of each body, and the number of axes that the grid has. */
    Overlay(PaintStack stack, Brick brick, List<Body.Section> sections, int axes) {
        this.stack = stack;
        this.brick = brick;
        this.sections = sections;
        count = sections.size();
        lengths = count > 1 ? new double[MEASURES][count + 1][count + 1] : NO_TABLES;
        areas = count > 1 ? new double[count][][] : NO_TABLES;
        Arrays.setAll(areas, n -> new double[sections.get(n).facets().size()][count + 1]);
        for (int axis = 0; axis < axes && count > 1; axis++) {
            sampleAlong(axis, axes);
        }
        for (int n = 0; n < count && count > 1; n++) {
            for (Facet facet : sections.get(n).facets()) {
                sample(within(facet.point()), Vector3.steepest(facet.normal()), TOKEN, lengths[Body.VOLUME]);
            }
        }
    }

    /** For each layer, the share that is seen of each side and of the volume. */
    double[][] pieces() {
        if (count == 1) {
            double[] rest = new double[MEASURES];
            Arrays.setAll(rest, measure -> 1 - sections.get(0).shares()[measure]);
            return new double[][] {sections.get(0).shares().clone(), rest};
        }
        double[][] pieces = new double[count + 1][MEASURES];
        for (int measure = 0; measure < MEASURES; measure++) {
            double[] parts = partsAbove(count, measure);
            for (int layer = 0; layer <= count; layer++) {
                pieces[layer][measure] = parts[layer];
            }
        }
        return pieces;
    }

    /** The share of a body's facet that is to be seen, with a lower layer outside it. */
    double seenAgainst(int body, int facet, int layer) {
        if (count == 1) {
            return 1;
        }
        double[] found = areas[body][facet];
        return found[layer] == 0 ? 0 : found[layer] / Arrays.stream(found).sum();
    }

    /** The share of the volume that the lowest body has in the piece of each one above, and then in the rest. */
    double[] withinLowest() {
        return split(count - 1, Body.VOLUME, partsAbove(count - 1, Body.VOLUME));
    }

    /** What is seen of so many bodies, and then the rest. */
    private double[] partsAbove(int bodies, int measure) {
        double[] parts = new double[bodies + 1];
        parts[0] = 1;
        for (int n = 0; n < bodies; n++) {
            double seen = split(n, measure, parts)[n];
            parts[n + 1] = parts[n] - seen;
            parts[n] = seen;
        }
        return parts;
    }

    /** A body takes all of the parts in which every line lies in it. The others share what it has left. */
    private double[] split(int body, int measure, double[] parts) {
        double share = sections.get(body).shares()[measure];
        double[] inside = new double[body + 1];
        if (body == 0 || share == 0 || share == 1) {
            Arrays.setAll(inside, part -> parts[part] * share);
            return inside;
        }
        double certain = 0;
        double likely = 0;
        for (int part = 0; part <= body; part++) {
            inside[part] = shareOfLines(body, measure, part);
            certain += inside[part] == 1 ? parts[part] : 0;
            likely += inside[part] == 1 ? 0 : parts[part] * inside[part];
        }
        double scale = likely > 0 ? Math.max(0, share - certain) / likely : 0;
        Arrays.setAll(inside, part -> parts[part] * (inside[part] == 1 ? 1 : Math.min(1, inside[part] * scale)));
        return inside;
    }

    /** A part that no line meets in a side lies as it does in the volume. */
    private double shareOfLines(int body, int measure, int part) {
        double inside = lengths[measure][body][part];
        double all = lengths[measure][count][part];
        for (int layer = part + 1; part == body && layer <= count; layer++) {
            all += lengths[measure][count][layer];
        }
        if (all > 0 && (inside > 0 || measure == Body.VOLUME)) {
            return inside / all;
        }
        double ofVolume = measure == Body.VOLUME ? 0.5 : shareOfLines(body, Body.VOLUME, part);
        return all > 0 ? TOKEN * ofVolume : ofVolume;
    }

    private void sampleAlong(int axis, int axes) {
        int u = (axis + 1) % 3;
        int v = (axis + 2) % 3;
        int last = NODES.length - 1;
        for (int i = 0; i <= (u < axes ? last : 0); i++) {
            for (int j = 0; j <= (v < axes ? last : 0); j++) {
                double[] point = brick.centre();
                point[u] = u < axes ? position(u, NODES[i]) : point[u];
                point[v] = v < axes ? position(v, NODES[j]) : point[v];
                List<double[][]> tables = new ArrayList<>(3);
                tables.add(lengths[Body.VOLUME]);
                if (u < axes && i % last == 0) {
                    tables.add(lengths[2 * u + i / last]);
                }
                if (v < axes && j % last == 0) {
                    tables.add(lengths[2 * v + j / last]);
                }
                sample(point, axis, WEIGHTS[i] * WEIGHTS[j], tables.toArray(double[][][]::new));
            }
        }
    }

    /** A facet's middle may lie a little outside. */
    private double[] within(double[] point) {
        double[] nearest = new double[3];
        Arrays.setAll(nearest, a -> Math.max(position(a, 0), Math.min(position(a, 1), point[a])));
        return nearest;
    }

    /** Just inside the cell. */
    private double position(int axis, double node) {
        double inset = Math.min(0.01, 2 * stack.slack(brick.length(axis)) / brick.length(axis));
        return brick.at(axis, inset + node * (1 - 2 * inset));
    }

    private void sample(double[] through, int axis, double weight, double[][]... tables) {
        double width = brick.length(axis);
        boolean[] before = new boolean[count];
        stack.walk(Vector3.with(through, axis, brick.low()[axis]), axis, width, (from, length, inside, normal) -> {
            int top = PaintStack.top(inside);
            for (double[][] table : tables) {
                for (int body = top; body <= count; body++) {
                    table[body][top] += body == count || inside[body] ? weight * length / width : 0;
                }
            }
            int last = PaintStack.top(before);
            for (int body = 0; body < count && from > 0; body++) {
                if (inside[body] != before[body]) {
                    int outside = Math.min(top, last) == body ? Math.max(top, last) : body;
                    meet(body, normal, inside[body] ? -1 : 1, outside, weight * normal[axis] / width);
                }
            }
            System.arraycopy(inside, 0, before, 0, count);
        });
    }

    /** Counts a crossing for the body's facet that faces most nearly as the surface does there. */
    private void meet(int body, double[] normal, int sign, int outside, double area) {
        List<Facet> facets = sections.get(body).facets();
        int best = 0;
        for (int n = 1; n < facets.size(); n++) {
            best = sign * Vector3.dot(normal, facets.get(n).normal())
                            > sign * Vector3.dot(normal, facets.get(best).normal())
                    ? n
                    : best;
        }
        if (!facets.isEmpty()) {
            areas[body][best][outside] += area;
        }
    }
}
