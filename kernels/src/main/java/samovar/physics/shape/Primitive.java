package samovar.physics.shape;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.CoordinateSystem;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.grid.Spacing;

/** A box, a disc, a cylinder or a sphere: round on none, two or three axes, and between two flat ends on each other one. */
public final class Primitive implements Body {
    /** The rounding in a position, as a share of the largest. */
    private static final double ROUNDING = 1e-12;

    private static final int MOST_HALVINGS = 40;

    private final Brick bounds;
    private final int[] round;
    private final boolean[] isRound = new boolean[3];
    private final double[] middle = new double[3];
    private final double radius;
    private final CoordinateSystem coordinates;
    private final double slack;

    /** The one that just fills some bounds, which may be infinite on the axes that are not round. */
    public Primitive(Brick bounds, List<Integer> round, CoordinateSystem coordinates) {
        this.bounds = bounds;
        this.round = round.stream().mapToInt(a -> a).toArray();
        this.coordinates = coordinates;
        for (int a : round) {
            isRound[a] = true;
            middle[a] = bounds.middle(a);
        }
        radius = round.isEmpty() ? 1 : 0.5 * bounds.length(round.get(0));
        slack = round.isEmpty() ? 0 : ROUNDING * (radius + Vector3.length(middle));
    }

    public Brick bounds() {
        return bounds;
    }

    public boolean isBox() {
        return round.length == 0;
    }

    /**
     * How far a stretch of an axis reaches from the middle, squared and in radii. It is infinite if the stretch passes a
     * flat end. A cell is wholly inside if that along x is at most 1 less that along y, less that along z.
     */
    public double reach(int axis, double from, double to) {
        if (isRound[axis]) {
            double most = Math.max(middle[axis] - from, to - middle[axis]) / radius;
            return most * most;
        }
        return bounds.low()[axis] <= from && to <= bounds.high()[axis] ? 0 : Double.POSITIVE_INFINITY;
    }

    /** The share of a stretch of an axis that lies between its flat ends. */
    public double overlap(int axis, double from, double to) {
        double lo = Math.max(from, bounds.low()[axis]);
        double hi = Math.min(to, bounds.high()[axis]);
        return isRound[axis] ? 1 : Math.max(0, measure(axis, lo, hi)) / measure(axis, from, to);
    }

    @Override
    public double slack() {
        return slack;
    }

    @Override
    public void scan(Grid grid, Box cells, RowVisitor visitor) {
        double[][] near = new double[3][];
        double[][] far = new double[3][];
        for (Axis axis : Axis.ALL) {
            int a = axis.ordinal();
            Spacing spacing = grid.spacing(axis);
            near[a] = new double[cells.size().get(axis)];
            far[a] = new double[near[a].length];
            for (int n = 0, cell = cells.lo().get(axis); n < near[a].length; n++, cell++) {
                near[a][n] = gap(a, spacing.edge(cell), spacing.edge(cell + 1));
                far[a][n] = reach(a, spacing.edge(cell), spacing.edge(cell + 1));
            }
        }
        Index lo = cells.lo();
        cells.rowStarts().forEach((i, j, k, row) -> {
            // It is convex, so a row holds one run of whole cells, within one of touched cells.
            int[] touched =
                    run(near[0], 0, near[0].length, Math.nextDown(1 - near[1][j - lo.y()] - near[2][k - lo.z()]));
            int[] whole = run(far[0], touched[0], touched[1], 1 - far[1][j - lo.y()] - far[2][k - lo.z()]);
            for (int n = touched[0]; n < whole[0]; n++) {
                visitor.cut(i + n, j, k);
            }
            visitor.inside(i + whole[0], i + whole[1], j, k);
            for (int n = whole[1]; n < touched[1]; n++) {
                visitor.cut(i + n, j, k);
            }
        });
    }

    @Override
    public Section section(Brick brick) {
        Brick local = new Brick(Vector3.plus(brick.low(), -1, middle), Vector3.plus(brick.high(), -1, middle));
        double[] sides = new double[VOLUME];
        double filled = measureBall(local, sides);
        double[] overlaps = new double[3];
        Arrays.setAll(overlaps, a -> overlap(a, brick.low()[a], brick.high()[a]));
        double[] shares = new double[VOLUME + 1];
        double ofBall = ballShare(local, filled);
        shares[VOLUME] = ofBall * overlaps[0] * overlaps[1] * overlaps[2];
        List<Facet> facets = new ArrayList<>(1);
        for (int side = 0; side < VOLUME; side++) {
            int a = side / 2;
            boolean high = side % 2 == 1;
            double across = overlaps[(a + 1) % 3] * overlaps[(a + 2) % 3];
            double end = (high ? bounds.high() : bounds.low())[a];
            if (isRound[a]) {
                shares[side] = across * ballShareOfSide(local, a, high, sides[side]);
            } else if (brick.low()[a] < end && end < brick.high()[a]) {
                addEnd(brick, a, high, across * ofBall, facets);
            } else {
                shares[side] = overlaps[a] > 0 ? across * ofBall : 0;
            }
        }
        if (round.length > 0 && shares[VOLUME] > 0) {
            addCurved(brick, local, filled, sides, facets);
        }
        return new Section(shares, facets);
    }

    @Override
    public List<Crossing> cross(int axis, double[] point) {
        double[] radial = new double[3];
        for (int a = 0; a < 3; a++) {
            if (a != axis && isRound[a]) {
                radial[a] = (point[a] - middle[a]) / radius;
            } else if (a != axis && (point[a] < bounds.low()[a] || point[a] > bounds.high()[a])) {
                return List.of();
            }
        }
        double room = 1 - Vector3.dot(radial, radial);
        if (room <= 0) {
            return List.of();
        }
        if (!isRound[axis]) {
            double[] normal = Vector3.along(axis, 1);
            return List.of(new Crossing(bounds.low()[axis], normal), new Crossing(bounds.high()[axis], normal));
        }
        double half = Math.sqrt(room);
        return List.of(
                new Crossing(middle[axis] - half * radius, Vector3.with(radial, axis, -half)),
                new Crossing(middle[axis] + half * radius, Vector3.with(radial, axis, half)));
    }

    /** As {@link #reach}, for the nearest point. */
    private double gap(int axis, double from, double to) {
        if (isRound[axis]) {
            double least = Math.max(0, Math.max(from - middle[axis], middle[axis] - to)) / radius;
            return least * least;
        }
        return bounds.low()[axis] < to && from < bounds.high()[axis] ? 0 : Double.POSITIVE_INFINITY;
    }

    private static int[] run(double[] distances, int first, int end, double room) {
        int from = first;
        int to = end;
        while (from < to && distances[from] > room) {
            from++;
        }
        while (from < to && distances[to - 1] > room) {
            to--;
        }
        return new int[] {from, to};
    }

    private double measure(int axis, double from, double to) {
        return axis == 0 ? (to - from) * coordinates.meanGirth(from, to) : to - from;
    }

    /** What the round axes alone hold, in a brick about the middle and on each of its sides across them. */
    private double measureBall(Brick local, double[] sides) {
        for (int a : round) {
            for (int end = 0; end < 2; end++) {
                double at = (end == 1 ? local.high() : local.low())[a];
                double r2 = (radius - at) * (radius + at);
                sides[2 * a + end] = round.length == 3
                        ? Ball.area(r2, local, (a + 1) % 3, (a + 2) % 3)
                        : chord(local, r2, round[0] + round[1] - a).length(round[0] + round[1] - a);
            }
        }
        return switch (round.length) {
            case 3 -> Ball.volume(radius, local);
            case 2 -> Ball.area(radius * radius, local, round[0], round[1]);
            default -> 1;
        };
    }

    private static Brick chord(Brick local, double r2, int axis) {
        double half = Math.sqrt(Math.max(0, r2));
        double from = Math.max(-half, local.low()[axis]);
        return local.with(axis, from, Math.max(from, Math.min(half, local.high()[axis])));
    }

    /** A ring's girth is linear in x, so it counts as at the centroid. */
    private double ballShare(Brick local, double filled) {
        double share = filled;
        for (int a : round) {
            share /= local.length(a);
        }
        boolean isRing = isRound[0] && coordinates != CoordinateSystem.CARTESIAN && filled > 0;
        return clamp(isRing ? share * weight(local, Ball.moment(radius * radius, local) / filled) : share);
    }

    private double ballShareOfSide(Brick local, int axis, boolean high, double filled) {
        double share = filled;
        for (int a : round) {
            share /= a == axis ? 1 : local.length(a);
        }
        double at = (high ? local.high() : local.low())[axis];
        boolean isRing = isRound[0] && coordinates != CoordinateSystem.CARTESIAN && axis != 0;
        return clamp(
                isRing
                        ? share
                                * weight(
                                        local,
                                        chord(local, radius * radius - at * at, 0)
                                                .at(0, 0.5))
                        : share);
    }

    private double weight(Brick local, double x) {
        return coordinates.girth(middle[0] + x) / coordinates.girth(middle[0] + local.middle(0));
    }

    private static double clamp(double share) {
        return Math.max(0, Math.min(1, share));
    }

    /** A flat end, which takes a share of the brick's cross-section. */
    private void addEnd(Brick brick, int axis, boolean high, double share, List<Facet> facets) {
        if (share <= 0) {
            return;
        }
        double[] point = pointIn(brick);
        point[axis] = (high ? bounds.high() : bounds.low())[axis];
        double area = axis == 0 ? share * coordinates.girth(point[0]) : share;
        for (int a = 0; a < 3; a++) {
            area *= a == axis ? 1 : measure(a, brick.low()[a], brick.high()[a]);
        }
        facets.add(new Facet(area, point, Vector3.along(axis, high ? 1 : -1)));
    }

    /** The sides and the curved surface close the part, so Gauss's theorem gives its mean normal and its area. */
    private void addCurved(Brick brick, Brick local, double filled, double[] sides, List<Facet> facets) {
        double[] normal = new double[3];
        double area = round.length * filled;
        for (int a : round) {
            normal[a] = sides[2 * a] - sides[2 * a + 1];
            area += local.low()[a] * sides[2 * a] - local.high()[a] * sides[2 * a + 1];
        }
        double flat = Vector3.length(normal);
        if (flat == 0) {
            return;
        }
        area = Math.max(flat, area / radius);
        double[] unit = Vector3.times(normal, 1 / flat);
        double[] point = Vector3.plus(middle, radius, unit);
        for (int a = 0; a < 3; a++) {
            if (!isRound[a]) {
                double from = Math.max(brick.low()[a], bounds.low()[a]);
                double to = Math.min(brick.high()[a], bounds.high()[a]);
                point[a] = 0.5 * (from + to);
                area *= to - from;
            }
        }
        facets.add(new Facet(area * coordinates.girth(point[0]), point, unit));
    }

    /** A point of a brick that is inside: on the way from the one nearest the middle to the centre of what is left. */
    private double[] pointIn(Brick brick) {
        double[] nearest = new double[3];
        double[] point = new double[3];
        for (int a = 0; a < 3; a++) {
            double from = Math.max(brick.low()[a], bounds.low()[a]);
            double to = Math.min(brick.high()[a], bounds.high()[a]);
            point[a] = 0.5 * (from + to);
            nearest[a] = isRound[a] ? Math.max(from, Math.min(to, middle[a])) : point[a];
        }
        for (int n = 0; n < MOST_HALVINGS && !contains(point); n++) {
            point = Vector3.times(Vector3.plus(point, 1, nearest), 0.5);
        }
        return point;
    }
}
