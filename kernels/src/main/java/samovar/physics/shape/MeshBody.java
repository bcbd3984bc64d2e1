package samovar.physics.shape;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.grid.Spacing;
import samovar.physics.model.Mesh;

/**
 * What a mesh encloses. It is measured in the file's own coordinates, and each brick is first shrunk by the rounding of
 * those: triangles that lie in a plane of the grid then cut no cell, and none has an edge on a side of one.
 */
public final class MeshBody implements Body {
    /** Unlike on every axis, so that no diagonal of a regular mesh meets a corner or a line. */
    private static final double[] SKEW = {1.1414213562, 1.2732050808, 1.3605551275};

    /** The most of a brick's width that shrinking takes. */
    private static final double MOST_SHRINKING = 1e-3;

    /** How far a line is moved off its point, as a share of the rounding. */
    private static final double NUDGE = 1e-4;

    /** Where a line passes a triangle, and by how much the surface's winding number then rises. */
    private record Hit(double at, int rise, int triangle) {}

    private final float[] corners;
    private final TriangleTree tree;
    private final double scale;
    private final double[] offset;
    private final double rounding;

    /** The mesh, moved by an offset in metres. */
    public MeshBody(Mesh mesh, double[] offset) {
        corners = mesh.corners();
        tree = TriangleTree.of(corners);
        scale = mesh.scale();
        this.offset = offset;
        double farthest = Stream.concat(mesh.bounds().min().stream(), mesh.bounds().max().stream())
                .mapToDouble(Math::abs)
                .reduce(0, Math::max);
        rounding = 2.0 * Math.ulp((float) (farthest / scale));
    }

    @Override
    public double slack() {
        return 2 * rounding * scale;
    }

    @Override
    public void scan(Grid grid, Box cells, RowVisitor visitor) {
        BitSet cut = cutCells(grid, cells);
        if (cut.isEmpty() && !hasTriangles(inFile(span(grid, cells)))) {
            if (contains(Brick.of(grid, cells.lo()).centre())) {
                cells.rowStarts()
                        .forEach((i, j, k, row) -> visitor.inside(i, cells.hi().x(), j, k));
            }
            return;
        }
        Spacing x = grid.spacing(Axis.X);
        cells.rowStarts().forEach((first, j, k, row) -> {
            double[] point = {
                0, grid.spacing(Axis.Y).centre(j), grid.spacing(Axis.Z).centre(k)
            };
            List<Crossing> crossings = cross(0, point);
            int start = cells.offset(first, j, k) - first;
            for (int n = 0; n + 1 < crossings.size(); n += 2) {
                int end = Math.min(
                        cells.hi().x(), firstCentred(x, crossings.get(n + 1).at()));
                for (int i = Math.max(first, firstCentred(x, crossings.get(n).at())); i < end; ) {
                    int next = cut.nextSetBit(start + i);
                    int to = next < 0 ? end : Math.min(end, next - start);
                    visitor.inside(i, to, j, k);
                    i = to + 1;
                }
            }
        });
        cut.stream().mapToObj(cells::cell).forEach(cell -> visitor.cut(cell.x(), cell.y(), cell.z()));
    }

    /**
     * By Green's theorem, a high side's area follows from the triangles' edges in it and from one edge of the brick. By
     * Gauss's, the low side's area and the volume then follow from the triangles.
     */
    @Override
    public Section section(Brick brick) {
        Brick box = shrunk(inFile(brick));
        double[] high = new double[3];
        double[] projected = new double[3];
        double[] moment = {0};
        // By how much the winding number, integrated along each edge that ends at the highest corner, falls short of
        // that there.
        double[] risen = new double[3];
        FacetSums sums = new FacetSums();
        ClippedTriangle part = new ClippedTriangle();
        double[] area = new double[3];
        double[] centroid = new double[3];
        tree.forEachNear(box, triangle -> {
            if (isNear(triangle, box) && part.clip(corners, triangle, box)) {
                part.measure(area, centroid);
                for (int a = 0; a < 3; a++) {
                    high[a] -= part.alongHighSide(box, a);
                    projected[a] += area[a];
                }
                moment[0] += area[0] * (centroid[0] - box.low()[0]);
                sums.add(area, centroid);
                for (int a = 0; a < 3; a++) {
                    Hit hit = hit(triangle, a, box.high());
                    boolean isOnEdge = hit != null && box.low()[a] < hit.at && hit.at < box.high()[a];
                    risen[a] += hit != null && isOnEdge ? hit.rise * (hit.at - box.low()[a]) : 0;
                }
            }
        });
        int winding = windingAt(box.high());
        double[] shares = new double[VOLUME + 1];
        for (int a = 0; a < 3; a++) {
            high[a] += box.length((a + 1) % 3) * (winding * box.length((a + 2) % 3) - risen[(a + 2) % 3]);
            double whole = box.length((a + 1) % 3) * box.length((a + 2) % 3);
            shares[2 * a] = (high[a] + projected[a]) / whole;
            shares[2 * a + 1] = high[a] / whole;
        }
        shares[VOLUME] = shares[1] + moment[0] / (box.length(0) * box.length(1) * box.length(2));
        boolean isInsideOut = shares[VOLUME] < 0;
        Arrays.setAll(shares, n -> Math.min(1, Math.abs(shares[n])));
        return new Section(shares, sums.facets(found -> outer(found, isInsideOut, sums.count() > 1)));
    }

    @Override
    public List<Crossing> cross(int axis, double[] point) {
        double[] line = Vector3.plus(inFile(point), NUDGE * rounding, SKEW);
        List<Crossing> crossings = new ArrayList<>();
        int winding = 0;
        for (Hit hit : hits(axis, line)) {
            if (winding == 0 || winding + hit.rise == 0) {
                crossings.add(new Crossing(hit.at * scale + offset[axis], normal(hit.triangle)));
            }
            winding += hit.rise;
        }
        return crossings;
    }

    /** A facet in metres, unless it lies where two of the mesh's bodies touch. The brick then has others. */
    private Optional<Facet> outer(FacetSums.Sum found, boolean isInsideOut, boolean hasOthers) {
        double[] normal = Vector3.times(found.facet().normal(), isInsideOut ? -1 : 1);
        double[] witness = Vector3.plus(offset, scale, found.witness());
        int axis = Vector3.steepest(normal);
        witness[axis] += Math.copySign(2 * slack(), normal[axis]);
        return hasOthers && contains(witness)
                ? Optional.empty()
                : Optional.of(new Facet(
                        found.facet().area() * scale * scale,
                        Vector3.plus(offset, scale, found.facet().point()),
                        normal));
    }

    private static int firstCentred(Spacing spacing, double position) {
        int cell = spacing.cellAt(position);
        return spacing.centre(cell) > position ? cell : cell + 1;
    }

    private boolean hasTriangles(Brick box) {
        boolean[] found = {false};
        tree.forEachNear(box, triangle -> found[0] |= isNear(triangle, box));
        return found[0];
    }

    /** Over a box. */
    private BitSet cutCells(Grid grid, Box cells) {
        double[][] lines = new double[3][];
        for (Axis axis : Axis.ALL) {
            lines[axis.ordinal()] = IntStream.rangeClosed(
                            cells.lo().get(axis), cells.hi().get(axis))
                    .mapToDouble(line -> (grid.spacing(axis).edge(line) - offset[axis.ordinal()]) * (1 / scale))
                    .toArray();
        }
        CutMarks marks = new CutMarks(corners, lines, this::shrunk);
        tree.forEachNear(inFile(span(grid, cells)), marks);
        return marks.cells();
    }

    private boolean isNear(int triangle, Brick box) {
        for (int a = 0; a < 3; a++) {
            float first = corners[9 * triangle + a];
            float second = corners[9 * triangle + 3 + a];
            float third = corners[9 * triangle + 6 + a];
            double lo = box.low()[a];
            double hi = box.high()[a];
            if ((first < lo && second < lo && third < lo) || (first > hi && second > hi && third > hi)) {
                return false;
            }
        }
        return true;
    }

    private int windingAt(double[] point) {
        int[] winding = {0};
        tree.forEachNear(new Brick(Vector3.with(point, 0, Double.NEGATIVE_INFINITY), point), triangle -> {
            Hit hit = hit(triangle, 0, point);
            winding[0] += hit != null && hit.at < point[0] ? hit.rise : 0;
        });
        return winding[0];
    }

    private List<Hit> hits(int axis, double[] point) {
        List<Hit> hits = new ArrayList<>();
        tree.forEachNear(
                new Brick(point, point).with(axis, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY), triangle -> {
                    Hit hit = hit(triangle, axis, point);
                    if (hit != null) {
                        hits.add(hit);
                    }
                });
        hits.sort(Comparator.comparingDouble(Hit::at));
        return hits;
    }

    /** Two triangles get the same weight from the edge that they share, but for its sign, so no line slips between. */
    private @Nullable Hit hit(int triangle, int axis, double[] point) {
        int at = 9 * triangle;
        double first = weight(at + 3, at + 6, axis, point);
        double second = weight(at + 6, at, axis, point);
        double third = weight(at, at + 3, axis, point);
        if (!(first * second > 0 && first * third > 0)) {
            return null;
        }
        double sum = first * corners[at + axis] + second * corners[at + 3 + axis] + third * corners[at + 6 + axis];
        return new Hit(sum / (first + second + third), first > 0 ? -1 : 1, triangle);
    }

    private double weight(int from, int to, int axis, double[] point) {
        int u = (axis + 1) % 3;
        int v = (axis + 2) % 3;
        return (corners[from + u] - point[u]) * (corners[to + v] - point[v])
                - (corners[from + v] - point[v]) * (corners[to + u] - point[u]);
    }

    private double[] normal(int triangle) {
        double[] normal = new double[3];
        for (int a = 0; a < 3; a++) {
            int u = 9 * triangle + (a + 1) % 3;
            int v = 9 * triangle + (a + 2) % 3;
            normal[a] = ((double) corners[u + 3] - corners[u]) * ((double) corners[v + 6] - corners[v])
                    - ((double) corners[v + 3] - corners[v]) * ((double) corners[u + 6] - corners[u]);
        }
        return Vector3.times(normal, 1 / Vector3.length(normal));
    }

    private static Brick span(Grid grid, Box cells) {
        return new Brick(
                Brick.of(grid, cells.lo()).low(),
                Brick.of(grid, cells.hi().minus(Index.ONE)).high());
    }

    private Brick shrunk(Brick box) {
        double[] by = new double[3];
        Arrays.setAll(by, a -> SKEW[a] * Math.min(rounding, MOST_SHRINKING * box.length(a)));
        return new Brick(Vector3.plus(box.low(), 1, by), Vector3.plus(box.high(), -1, by));
    }

    private Brick inFile(Brick brick) {
        return new Brick(inFile(brick.low()), inFile(brick.high()));
    }

    private double[] inFile(double[] point) {
        return Vector3.times(Vector3.plus(point, -1, offset), 1 / scale);
    }
}
