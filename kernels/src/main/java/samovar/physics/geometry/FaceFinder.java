package samovar.physics.geometry;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Chunk;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.grid.Side;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Material;

/** Finds the surfaces of the solid that lie on a wall or next to void, and the share of each that each boundary has. */
final class FaceFinder {
    /** A tile's groups, and the places in the window of the cells that they have. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Found(Box box, List<BoundaryFaces.Group> groups, int[] cells) {}

    /** Collects a group's faces. So far it names their cells by their places in the tile. */
    private final class GroupBuilder {
        private final PatchView view;
        private final Box box;
        private final Box tile;
        private final IntStream.Builder places = IntStream.builder();
        private final IntStream.Builder cells = IntStream.builder();
        private final DoubleStream.Builder areas = DoubleStream.builder();
        private final DoubleStream.Builder distances = DoubleStream.builder();
        private final BitSet own = new BitSet();
        private final List<Surface> surfaces = new ArrayList<>();
        private int count;

        GroupBuilder(PatchView view, Box box, Box tile) {
            this.view = view;
            this.box = box;
            this.tile = tile;
        }

        void add(Index cell, double area, double distance, @Nullable Surface surface) {
            if (area > 0) {
                places.add(box.offset(cell));
                cells.add(tile.offset(cell));
                areas.add(area);
                distances.add(distance);
                own.set(count++, chunk.own().contains(cell));
                if (surface != null) {
                    surfaces.add(surface);
                }
            }
        }

        BoundaryFaces.Group build() {
            return new BoundaryFaces.Group(
                    view.patch().index(),
                    view.side(),
                    box,
                    places.build().toArray(),
                    cells.build().toArray(),
                    areas.build().toArray(),
                    distances.build().toArray(),
                    own,
                    surfaces);
        }
    }

    private final Chunk chunk;
    private final Grid grid;
    private final LabelMap materials;
    private final List<PatchView> views;

    FaceFinder(Chunk chunk, HeatModel model, LabelMap materials) {
        this.chunk = chunk;
        this.grid = model.grid();
        this.materials = materials;
        this.views = PatchView.all(model);
    }

    /** Takes the window's tiles if it has cut cells, and otherwise none. */
    BoundaryFaces find(List<CutTile> cut) {
        Stream<Found> each = cut.isEmpty()
                ? CutCells.cubes(chunk, grid).parallelStream().map(tile -> find(tile, cell -> false, List.of()))
                : cut.parallelStream().map(tile -> find(tile.box(), tile::isCut, tile.surfaces()));
        List<Found> all = each.filter(found -> found.cells.length > 0).toList();
        List<BoundaryFaces.Tile> tiles = new ArrayList<>();
        int first = 0;
        for (Found found : all) {
            tiles.add(new BoundaryFaces.Tile(found.box, first, found.groups));
            first += found.cells.length;
        }
        return new BoundaryFaces(
                all.stream().flatMapToInt(found -> IntStream.of(found.cells)).toArray(), tiles);
    }

    private Found find(Box tile, Predicate<Index> isCut, List<Surface> surfaces) {
        List<BoundaryFaces.Group> groups = new ArrayList<>();
        Map<Side, List<Surface>> bySide = surfaces.stream()
                .collect(Collectors.groupingBy(surface -> surface.facet().side()));
        for (PatchView view : views) {
            groups.add(ofWholeCells(view, tile, isCut));
            groups.add(ofCutCells(view, tile, bySide.getOrDefault(view.side(), List.of())));
        }
        groups.removeIf(group -> group.size() == 0);

        BitSet used = new BitSet();
        groups.forEach(group -> IntStream.of(group.cells()).forEach(used::set));
        int[] places = used.stream().toArray();
        groups.forEach(group -> Arrays.setAll(group.cells(), face -> Arrays.binarySearch(places, group.cells()[face])));
        return new Found(tile, groups, CellMetrics.inWindow(chunk.window(), tile, places));
    }

    /** The sides of whole cells that a patch has. */
    private BoundaryFaces.Group ofWholeCells(PatchView view, Box tile, Predicate<Index> isCut) {
        Side side = view.side();
        Box reach = view.patch()
                .within(view.isWall() ? side.layer(grid.shape().box()).intersect(tile) : tile, side);
        GroupBuilder group = new GroupBuilder(view, reach, tile);
        PatchView near = view.near(reach);
        for (int at : reach.isEmpty() ? new int[0] : surfaces(reach, side, !view.isWall())) {
            Index cell = reach.cell(at);
            int along = cell.get(side.axis());
            if (!isCut.test(cell)) {
                double area = near.share(cell, along + (side.high() ? 1 : 0)) * CellMetrics.area(grid, cell, side);
                group.add(cell, area, CellMetrics.span(grid, side, along) / 2, null);
            }
        }
        return group.build();
    }

    /** The surfaces of cut cells that a patch has. */
    private BoundaryFaces.Group ofCutCells(PatchView view, Box tile, List<Surface> surfaces) {
        GroupBuilder group = new GroupBuilder(view, tile, tile);
        Axis across = view.side().axis();
        for (Surface surface : surfaces) {
            if ((surface.place() == Surface.Place.WALL) == view.isWall()) {
                double plane = view.isWhole()
                        ? 0
                        : CellMetrics.inCells(
                                grid.spacing(across), surface.facet().point()[across.ordinal()]);
                group.add(
                        surface.cell(),
                        view.share(surface.host(), plane) * surface.facet().area(),
                        surface.distance(),
                        surface);
            }
        }
        return group.build();
    }

    /** The solid cells of a box or, for exposed faces, those of them that have void on this side. */
    private int[] surfaces(Box box, Side side, boolean isExposed) {
        char[] labels = materials.read(box);
        char[] beyond = isExposed ? beyond(labels, box, side) : labels;
        IntStream.Builder found = IntStream.builder();
        for (int at = 0; at < labels.length; at++) {
            if (PlacedModel.isSolid(labels[at]) && (!isExposed || beyond[at] == PlacedModel.label(Material.VOID))) {
                found.add(at);
            }
        }
        return found.build().toArray();
    }

    /** Each cell's neighbour. There is no void beyond a wall, nor beyond the far edge of a halo, where nothing counts. */
    private char[] beyond(char[] labels, Box box, Side side) {
        Axis axis = side.axis();
        char[] beyond = new char[labels.length];
        Box.copy(labels, box.shift(Index.ZERO.with(axis, -side.sign())), beyond, box);
        int next = side.high() ? box.hi().get(axis) : box.lo().get(axis) - 1;
        int inside = grid.periodic().contains(axis)
                ? Math.floorMod(next, grid.spacing(axis).cells())
                : next;
        for (Box layer : chunk.window().partsOf(box.with(axis, inside, inside + 1))) {
            Box.copy(materials.read(layer), side.layer(box), beyond, box);
        }
        return beyond;
    }
}
