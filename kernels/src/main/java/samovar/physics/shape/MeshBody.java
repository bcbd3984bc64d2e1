package samovar.physics.shape;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
        BitSet cut = new BitSet(cells.length());
        IntStream.Builder near = IntStream.builder();
        Brick all = inFile(span(grid, cells));
        tree.forEachNear(all, near);
        mark(grid, cells, near.build().toArray(), cell -> cut.set(cells.offset(cell)));
        Spacing x = grid.spacing(Axis.X);
        cells.rowStarts().forEach((first, j, k, row) -> {
            double[] point = {
                0, grid.spacing(Axis.Y).centre(j), grid.spacing(Axis.Z).centre(k)
            };
            List<Crossing> crossings = cross(0, point);
            int start = cells.offset(first, j, k) - first;
            int passed = 0;
            for (int i = first; i < cells.hi().x(); i++) {
                while (passed < crossings.size() && crossings.get(passed).at() < x.centre(i)) {
                    passed++;
                }
                if (cut.get(start + i)) {
                    visitor.cut(i, j, k);
                } else if (passed % 2 == 1) {
                    visitor.inside(i, i + 1, j, k);
                }
            }
        });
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
            }
        });
        double[] shares = new double[VOLUME + 1];
        for (int a = 0; a < 3; a++) {
            high[a] += box.length((a + 1) % 3) * alongHighEdge(box, (a + 2) % 3);
            double whole = box.length((a + 1) % 3) * box.length((a + 2) % 3);
            shares[2 * a] = (high[a] + projected[a]) / whole;
            shares[2 * a + 1] = high[a] / whole;
        }
        shares[VOLUME] = shares[1] + moment[0] / (box.length(0) * box.length(1) * box.length(2));
        boolean isInsideOut = shares[VOLUME] < 0;
        Arrays.setAll(shares, n -> Math.min(1, Math.abs(shares[n])));
        return new Section(shares, sums.facets(found -> outer(found, isInsideOut)));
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

    /** A facet in metres, unless it lies where two of the mesh's bodies touch or overlap. */
    private Optional<Facet> outer(FacetSums.Sum found, boolean isInsideOut) {
        double[] normal = Vector3.times(found.facet().normal(), isInsideOut ? -1 : 1);
        double[] witness = Vector3.plus(offset, scale, found.witness());
        int axis = Vector3.steepest(normal);
        witness[axis] += Math.copySign(2 * slack(), normal[axis]);
        return contains(witness)
                ? Optional.empty()
                : Optional.of(new Facet(
                        found.facet().area() * scale * scale,
                        Vector3.plus(offset, scale, found.facet().point()),
                        normal));
    }

    /** Halves a box of cells until it is one cell, or no triangle is left in it. */
    private void mark(Grid grid, Box cells, int[] triangles, Consumer<Index> cut) {
        Brick box = inFile(span(grid, cells));
        ClippedTriangle part = new ClippedTriangle();
        if (cells.cells() == 1) {
            Brick inner = shrunk(box);
            if (Arrays.stream(triangles).anyMatch(n -> isNear(n, inner) && part.clip(corners, n, inner))) {
                cut.accept(cells.lo());
            }
            return;
        }
        // Among many triangles, a test of their boxes costs less and loses little.
        boolean areFew = triangles.length < Math.sqrt((double) cells.cells());
        int[] left = Arrays.stream(triangles)
                .filter(n -> isNear(n, box) && (!areFew || part.clip(corners, n, box)))
                .toArray();
        if (left.length > 0) {
            Index size = cells.size();
            Axis axis = Axis.ALL.get(Vector3.steepest(new double[] {size.x(), size.y(), size.z()}));
            int middle = cells.lo().get(axis) + size.get(axis) / 2;
            mark(grid, cells.with(axis, cells.lo().get(axis), middle), left, cut);
            mark(grid, cells.with(axis, middle, cells.hi().get(axis)), left, cut);
        }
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

    /** The integral of the winding number along the edge that ends at a box's highest corner. */
    private double alongHighEdge(Brick box, int axis) {
        double sum = 0;
        for (Hit hit : hits(axis, box.high())) {
            sum += hit.rise * Math.max(0, box.high()[axis] - Math.max(box.low()[axis], hit.at));
        }
        return sum;
    }

    /** Two triangles get the same product from the edge that they share, but for its sign, so no line slips between. */
    private List<Hit> hits(int axis, double[] point) {
        int u = (axis + 1) % 3;
        int v = (axis + 2) % 3;
        List<Hit> hits = new ArrayList<>();
        double[] weights = new double[3];
        Brick line = new Brick(point, point).with(axis, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
        tree.forEachNear(line, triangle -> {
            for (int n = 0; n < 3; n++) {
                int from = 9 * triangle + 3 * ((n + 1) % 3);
                int to = 9 * triangle + 3 * ((n + 2) % 3);
                weights[n] = (corners[from + u] - point[u]) * (corners[to + v] - point[v])
                        - (corners[from + v] - point[v]) * (corners[to + u] - point[u]);
            }
            if (weights[0] * weights[1] > 0 && weights[0] * weights[2] > 0) {
                int at = 9 * triangle + axis;
                double sum = weights[0] * corners[at] + weights[1] * corners[at + 3] + weights[2] * corners[at + 6];
                hits.add(new Hit(sum / (weights[0] + weights[1] + weights[2]), weights[0] > 0 ? -1 : 1, triangle));
            }
        });
        hits.sort(Comparator.comparingDouble(Hit::at));
        return hits;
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
