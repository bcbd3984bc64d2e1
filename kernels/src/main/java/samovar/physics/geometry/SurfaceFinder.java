package samovar.physics.geometry;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.grid.Side;
import samovar.physics.model.Material;
import samovar.physics.shape.Brick;
import samovar.physics.shape.Facet;
import samovar.physics.shape.Vector3;

/**
 * Finds the {@link Surface}s of a tile's cells.
 *
 * <p>An unknown whose centre is in void stands on the surface, so every distance is positive and a fixed temperature is
 * only a very large h. But it is then warmer or colder than its centre would be, and its faces carry less. The cells
 * behind it make that up by taking a share of its surface. A temperature that is linear along the normal is thus exact,
 * for any h.
 */
final class SurfaceFinder {
    /** The least distance from an unknown to a surface, in widths of the cell. */
    private static final double NEAREST = 1e-3;

    /** The same for explicit steps, which a fixed temperature so near would make very short. */
    private static final double NEAREST_IF_EXPLICIT = 0.05;

    /** A surface that faces the unknown from further than this, in widths, is on the other side of a gap. */
    private static final double ACROSS_GAP = 0.1;

    /** How far a coat is followed, in widths. */
    private static final double THICKEST_COAT = 2;

    private static final double[] BARE = {};

    private final PlacedModel placed;
    private final Neighbourhood cells;
    private final Box tile;
    private final Grid grid;
    private final List<Surface> found = new ArrayList<>();

    /** What lies between a facet and the unknown's material, and how thick it is. It is infinite if that is not behind it. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Coat(double[] terms, double thickness) {}

    private SurfaceFinder(PlacedModel placed, Neighbourhood cells, Box tile) {
        this.placed = placed;
        this.cells = cells;
        this.tile = tile;
        grid = cells.grid();
    }

    /** On the walls and seams, and on void if a boundary may act there. Those of one cell come in one order on any layout. */
    static List<Surface> find(PlacedModel placed, Neighbourhood cells, Box tile) {
        SurfaceFinder finder = new SurfaceFinder(placed, cells, tile);
        IntStream.of(cells.nearCuts(tile)).filter(cells::isCut).forEach(finder::addWalls);
        if (placed.hasExposedBoundary()) {
            IntStream.of(cells.nearCuts(Neighbourhood.grown(cells.grid(), tile, 1)))
                    .filter(at -> PlacedModel.isSolid(cells.label(at)))
                    .forEach(finder::addExposed);
        }
        return finder.found;
    }

    private void addWalls(int at) {
        CutCell cell = cells.contents(at);
        Index index = cells.cell(at);
        for (int side = 0; side < 2 * grid.axes().size(); side++) {
            Axis axis = Axis.ALL.get(side / 2);
            if (index.get(axis) == (side % 2 == 0 ? 0 : grid.spacing(axis).cells() - 1)) {
                for (int material : Strip.materials(cell, cell)) {
                    addFlat(at, side, material, cell.share(material, side), true);
                }
            }
        }
    }

    private void addExposed(int at) {
        int sides = tile.contains(cells.box().cell(at)) ? 2 * grid.axes().size() : 0;
        for (int side = 0; side < sides; side++) {
            int next = cells.beyond(at, side);
            if (next != Neighbourhood.NONE
                    && cells.voidShare(next, side ^ 1) > cells.voidShare(at, side)
                    && (cells.isCut(at) || cells.isCut(next))) {
                for (Strip strip : Strip.of(cells.contents(at), side, cells.contents(next))) {
                    addFlat(at, side, strip.near(), strip.far() == Material.VOID ? strip.share() : 0, false);
                }
            }
        }
        if (cells.isCut(at)) {
            addCurved(at, cells.contents(at));
        }
    }

    /** A share of a cell's side.  */
    private void addFlat(int at, int side, int material, double share, boolean isWall) {
        if (share <= 0 || material == Material.VOID) {
            return;
        }
        CutCell cell = cells.contents(at);
        int axis = side / 2;
        double[] point = Vector3.with(
                cell.anchor(),
                axis,
                (side % 2 == 0 ? cell.brick().low() : cell.brick().high())[axis]);
        Index index = cells.cell(at);
        double area = share * CellMetrics.area(grid, index, Side.ALL.get(side));
        Facet facet = new Facet(area, point, Vector3.along(axis, side % 2 == 0 ? -1 : 1));

        if (area > 0) {
            found.add(surface(
                    at,
                    index,
                    facet,
                    facet.depth(cell.anchor()),
                    material,
                    coat(cell, facet, material),
                    isWall ? Surface.Place.WALL : Surface.Place.SIDE));
        }
    }

    private void addCurved(int at, CutCell cell) {
        double[] outward = cell.outward();
        List<CutCell.Interface> exposed = new ArrayList<>();
        Index index = cells.cell(at);
        double ahead = 0;
        for (CutCell.Interface between : cell.interfaces()) {
            boolean isHole = cell.material(between.inner()) == Material.VOID;
            if (isHole || cell.material(between.outer()) == Material.VOID) {
                Facet facet = isHole ? between.facet().flipped() : between.facet();
                exposed.add(new CutCell.Interface(facet, isHole ? between.outer() : between.inner(), Material.VOID));
                ahead += outward != null && Vector3.dot(outward, facet.normal()) > 0 ? facet.area() : 0;
            }
        }
        double[] passed = ahead > 0 ? passedBack(at, cell, ahead) : new double[0];
        for (CutCell.Interface between : exposed) {
            Facet facet = between.facet();
            int material = cell.material(between.inner());
            Coat coat = coat(cell, facet, material);
            double kept = 1;
            for (int side = 0;
                    side < passed.length && outward != null && Vector3.dot(outward, facet.normal()) > 0;
                    side++) {
                give(at, index, side, facet, passed[side], material, coat);
                kept -= passed[side];
            }
            int back = facet.sideIndex() ^ 1;
            boolean isAcrossGap =
                    facet.depth(cell.anchor()) < -ACROSS_GAP * cell.brick().length(back / 2)
                            && hasSolid(cells.beyond(at, back));
            give(at, index, isAcrossGap ? back : Neighbourhood.NONE, facet, kept, material, coat);
        }
    }

    /** The share of the surface that goes to the cell on each side: what the face between them carries too little. */
    private double[] passedBack(int at, CutCell cell, double area) {
        double[] outward = Objects.requireNonNull(cell.outward());
        double[] shares = new double[Side.ALL.size()];
        for (int axis = 0; axis < grid.axes().size(); axis++) {
            int side = 2 * axis + (outward[axis] < 0 ? 1 : 0);
            int next = cells.beyond(at, side);
            if (next != Neighbourhood.NONE && cells.label(next) == cells.label(at)) {
                double between = 0.5
                        * (cell.brick().length(axis)
                                + cells.contents(next).brick().length(axis));
                shares[side] = cell.share(cell.material(), side)
                        * CellMetrics.area(grid, cells.cell(at), Side.ALL.get(side))
                        * Math.min(Math.abs(outward[axis]), cell.shift() / between);
            }
        }
        double whole = Math.max(area, shares[0] + shares[1] + shares[2] + shares[3] + shares[4] + shares[5]);
        Arrays.setAll(shares, side -> shares[side] / whole);
        return shares;
    }

    /** Gives a share of a facet to the cell on a side of its host, or to the host. */
    private void give(int host, Index index, int side, Facet facet, double share, int material, Coat coat) {
        if (share <= 0) {
            return;
        }
        int at = side == Neighbourhood.NONE ? host : cells.beyond(host, side);
        if (!tile.contains(cells.box().cell(at))) {
            return;
        }
        CutCell cell = cells.contents(at);
        double[] point = facet.point().clone();
        if (side != Neighbourhood.NONE) {
            // Across a seam, the facet's copy is meant.
            Brick from = cells.contents(host).brick();
            int axis = side / 2;
            point[axis] += side % 2 == 0
                    ? cell.brick().high()[axis] - from.low()[axis]
                    : cell.brick().low()[axis] - from.high()[axis];
        }
        double depth = new Facet(0, point, facet.normal()).depth(cell.anchor());

        found.add(surface(at, index, facet.part(share), depth, material, coat, Surface.Place.WITHIN));
    }

    private Surface surface(
            int at, Index host, Facet facet, double depth, int material, Coat coat, Surface.Place place) {
        CutCell cell = cells.contents(at);

        double nearest = (placed.isExplicit() ? NEAREST_IF_EXPLICIT : NEAREST)
                * cell.brick().length(Vector3.steepest(facet.normal()));

        if (Double.isInfinite(coat.thickness) && material != cell.material()) {
            double length = Math.max(nearest, depth) * placed.excess(material, cell.material());
            return new Surface(
                    cells.cell(at),
                    host,
                    facet,
                    place,
                    0,
                    new SeriesPath().layer(material, length).terms());
        }
        double own = Double.isInfinite(coat.thickness) ? depth : depth - coat.thickness;
        return new Surface(cells.cell(at), host, facet, place, Math.max(nearest, own), coat.terms);
    }

    /** Walks in from a facet along its steepest axis. */
    private Coat coat(CutCell cell, Facet facet, int material) {
        if (material == cell.material()) {
            return new Coat(BARE, 0);
        }
        int axis = Vector3.steepest(facet.normal());
        double cosine = facet.normal()[axis];
        MaterialLine line = new MaterialLine();
        cell.stack()
                .trace(
                        facet.point(),
                        axis,
                        -Math.signum(cosine) * THICKEST_COAT * cell.brick().length(axis),
                        line);
        int own = line.first(cell.material());
        if (own < 0) {
            return new Coat(BARE, Double.POSITIVE_INFINITY);
        }
        SeriesPath series = new SeriesPath();
        double thickness = 0;
        int last = material;
        for (MaterialLine.Run run : line.runs().subList(0, own)) {
            if (run.material() != Material.VOID) {
                series.contact(placed, last, run.material(), 1).layer(run.material(), run.length() * Math.abs(cosine));
                thickness += run.length() * Math.abs(cosine);
                last = run.material();
            }
        }
        return new Coat(series.contact(placed, last, cell.material(), 1).terms(), thickness);
    }

    private boolean hasSolid(int at) {
        return at != Neighbourhood.NONE && PlacedModel.isSolid(cells.label(at));
    }
}
