package samovar.physics.geometry;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import samovar.chunk.Chunk;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.grid.Side;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Probe;

/**
 * The geometry of a chunk's window, made once: what each cell is made of, its volume, the areas of its faces, and the list
 * of boundary faces. Every term of an equation takes its sizes from here.
 *
 * <p>The device holds two bytes a cell of it, the materials. Sizes are expressions in those and in the grid's widths. Where
 * surfaces cut cells, it holds their volumes too, and the host lists the faces that differ.
 */
public final class CellGeometry {
    /** The field of {@linkplain PlacedModel#label materials}. */
    public static final Field MATERIALS = Field.ofLabels("materials");

    // Only a model with cut cells has the rest.
    static final Field VOLUMES = Field.of("volumes");
    static final Field STORING = Field.of("storing-volumes");
    static final Field IN_REGION = Field.of("volumes-in-region");

    private final Chunk chunk;
    private final PlacedModel placed;
    private final Grid grid;
    private final LabelMap materials;
    private final CutCells cuts;
    private final List<Expression> widths;
    private final List<Expression> measures;
    private final Expression solid;
    private final BoundaryFaces boundaryFaces;

    private CellGeometry(Chunk chunk, PlacedModel placed, LabelMap materials, CutCells cuts, HeatModel bounded) {
        this.chunk = chunk;
        this.placed = placed;
        this.grid = bounded.grid();
        this.materials = materials;
        this.cuts = cuts;
        measures = Axis.ALL.stream()
                .map(axis -> chunk.profile(axis, cell -> CellMetrics.measure(grid, axis, cell)))
                .toList();
        widths = Axis.ALL.stream()
                .map(axis -> chunk.profile(axis, grid.spacing(axis)::width))
                .toList();
        solid = materials.lookUp(label -> PlacedModel.isSolid(label) ? 1 : 0);
        boundaryFaces = new FaceFinder(chunk, bounded, materials).find(cuts.tiles());
    }

    /** Paints a chunk's window. Cells that lack a material are void until a scan of the model refuses them. */
    public static CellGeometry of(Chunk chunk, PlacedModel placed) {
        LabelMap materials = new LabelMap(chunk, MATERIALS);
        return new CellGeometry(chunk, placed, materials, new CutCells(chunk, placed, materials), placed.model());
    }

    /** 1 in the cells that are wholly inside a region that is a mesh. */
    static Field inside(int region) {
        return Field.ofLabels("inside-" + region);
    }

    /** The same cells within another model's boundaries. Its grid may have walls where the chunks' has a seam. */
    public CellGeometry boundedBy(HeatModel other) {
        return new CellGeometry(chunk, placed, materials, cuts, other);
    }

    public Chunk chunk() {
        return chunk;
    }

    public Grid grid() {
        return grid;
    }

    public LabelMap materials() {
        return materials;
    }

    public PlacedModel placed() {
        return placed;
    }

    /** The cells that may have a share of a region; it may be empty. */
    public Box reach(int region) {
        return placed.reach(region);
    }

    /** The faces across an axis that do not conduct as between two whole cells. */
    public List<CutFaces> cutFaces(Axis across) {
        return cuts.tiles().stream().flatMap(tile -> tile.faces(across)).toList();
    }

    /** The cells over which a region's formulas are integrated piece by piece. */
    public List<RegionShare> cutShares(int region) {
        return cuts.shares(region);
    }

    /** Tells what the chunk's own cut cells hold. */
    public void report(CutTile.Tallies tallies) {
        cuts.tiles().forEach(tile -> tile.report(tallies));
    }

    /** How a probe is read, if it is not from whole cells. */
    public Optional<ProbeFit> fit(Probe probe) {
        return placed.hasCuts() ? ProbeFit.of(placed, probe) : Optional.empty();
    }

    public BoundaryFaces boundaryFaces() {
        return boundaryFaces;
    }

    /** The axes across which cells have neighbours. */
    public List<Axis> axesWithFaces() {
        return Axis.ALL.stream().filter(grid.shape()::hasFaces).toList();
    }

    /** 1 in a cell that has a material, and 0 in void. */
    public Expression solid() {
        return solid;
    }

    public Expression width(Axis axis) {
        return widths.get(axis.ordinal());
    }

    /** The solid volume that counts towards each cell's unknown. */
    public Expression volume() {
        return placed.hasCuts() ? VOLUMES : wholeVolume().times(solid);
    }

    /** The volume of each cell's own material that would store as much heat as all that counts towards its unknown. */
    public Expression storingVolume() {
        return placed.hasCuts() && placed.storesApart() ? STORING : volume();
    }

    /** The part of each cell's {@link #volume} that lies in a region. It holds until that of another region is asked for. */
    public Expression volumeIn(int region) {
        return placed.hasCuts()
                ? cuts.volumeIn(region)
                : placed.footprint(region).overlap(chunk).times(solid);
    }

    /** Whether a cell that has a share of a region may yet have the temperature of something else. */
    public boolean hasGuests(int region) {
        return placed.hasCuts() && placed.region(region).material() != null;
    }

    /** Above 0 in the cells that have the temperature of such a region: those of its material, and those that it fills. */
    public Expression isAtHome(int region) {
        int own = PlacedModel.label(Objects.requireNonNull(placed.region(region).material()));
        Expression share = volumeIn(region);
        return share.where(materials.lookUp(label -> label == own ? 1 : 0), share.minus(volume().times(1 - 1e-9)));
    }

    /** The whole area of each cell's side. */
    public Expression area(Side side) {
        return Axis.ALL.stream()
                .filter(axis -> axis != side.axis())
                .map(axis -> measures.get(axis.ordinal()))
                .reduce(chunk.profile(side.axis(), cell -> CellMetrics.girth(grid, side, cell)), Expression::times);
    }

    /** The area of each cell's side through which its material may flow: as much of it as the emptier cell is full. */
    public Expression flowArea(Side side) {
        if (!placed.hasCuts()) {
            return area(side);
        }
        Expression fill = VOLUMES.over(wholeVolume());
        return area(side).times(fill.min(beyond(fill, side)).where(solidBeyond(side), fill));
    }

    /** Each cell's width, as it resists the heat that passes from its centre to a side. It differs only along a radius. */
    public Expression span(Side side) {
        return chunk.profile(side.axis(), cell -> CellMetrics.span(grid, side, cell));
    }

    /** 1 in each cell that is joined to the one on its low side, as all are but at a seam that has been made a wall. */
    public Expression isJoined(Axis across) {
        boolean cutsSeam =
                chunk.window().shape().wraps(across) && !grid.periodic().contains(across);
        return cutsSeam ? isInside(Side.low(across)) : Expression.of(1);
    }

    /** A value in the next cell on a side. On a periodic axis of one cell, that is the cell itself. */
    public Expression beyond(Expression value, Side side) {
        return grid.shape().hasFaces(side.axis()) ? value.beyond(side) : value;
    }

    /** 1 where the next cell on a side is solid, and 0 where it is void or there is a wall. */
    public Expression solidBeyond(Side side) {
        return beyond(solid, side).where(hasNeighbour(side));
    }

    /** 1 in every cell but those against a wall on a side. */
    public Expression hasNeighbour(Side side) {
        return grid.periodic().contains(side.axis()) ? Expression.of(1) : isInside(side);
    }

    /** Above 0 where the next cell on a side has another label. */
    public Expression otherBeyond(Side side) {
        return beyond(MATERIALS, side).minus(MATERIALS).abs();
    }

    /** 1 in every cell but those of the grid's last layer on a side. */
    public Expression isInside(Side side) {
        int last = side.high() ? grid.spacing(side.axis()).cells() - 1 : 0;
        return chunk.profile(side.axis(), cell -> cell == last ? 0 : 1);
    }

    private Expression wholeVolume() {
        return measures.get(2).times(measures.get(1)).times(measures.get(0));
    }
}
