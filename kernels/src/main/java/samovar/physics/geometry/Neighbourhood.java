package samovar.physics.geometry;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.grid.Shape;
import samovar.grid.Side;
import samovar.physics.model.Material;
import samovar.physics.shape.Body;
import samovar.physics.shape.Brick;

/**
 * What the cells of a box hold, and those within two cells of it. Across a periodic seam the cells are numbered on, but
 * each is worked out at its own place, so nothing about it depends on the box.
 */
final class Neighbourhood {
    /** Stands for a cell beyond a wall. */
    static final int NONE = -1;

    private static final int MARGIN = 2;

    /** A body that cuts a cell, over those that were painted before it. */
    private record Layer(Body body, int region, @Nullable Layer below) {}

    /** A part of the box that does not cross a seam: its cells, and what to add to them to number them on. */
    private record Part(Box cells, Index shift) {}

    private final PlacedModel placed;
    private final Grid grid;
    private final Index period;
    private final Box box;
    private final int[] strides;
    private final List<Part> parts = new ArrayList<>();
    private final char[] labels;
    private final int[] regions;
    private final @Nullable CutCell[] cuts;
    private final BitSet nearCuts = new BitSet();

    Neighbourhood(PlacedModel placed, Box inner) {
        this.placed = placed;
        grid = placed.model().grid();
        box = grown(grid, inner, MARGIN);
        labels = new char[box.length()];
        strides = new int[] {1, box.size().x(), box.size().x() * box.size().y(), labels.length};
        regions = new int[labels.length];
        cuts = new CutCell[labels.length];
        period = grid.shape().cells();
        for (Index turn : box.coarsen(period).indices()) {
            Index shift = turn.times(period);
            parts.add(new Part(
                    box.shift(Index.ZERO.minus(shift)).intersect(grid.shape().box()), shift));
        }
        parts.forEach(this::paint);

        for (int side = 0; side < Side.ALL.size(); side += 2) {
            int low = side;
            ((BitSet) nearCuts.clone()).stream().forEach(at -> {
                nearCuts.set(beyond(at, low) == NONE ? at : beyond(at, low));
                nearCuts.set(beyond(at, low + 1) == NONE ? at : beyond(at, low + 1));
            });
        }
    }

    /** A box with so many more cells on each side, but for those beyond a wall. */
    static Box grown(Grid grid, Box box, int by) {
        Shape shape = grid.shape();
        return new Box(
                Index.of(axis -> shape.wraps(axis)
                        ? box.lo().get(axis) - by
                        : Math.max(0, box.lo().get(axis) - by)),
                Index.of(axis -> shape.wraps(axis)
                        ? box.hi().get(axis) + by
                        : Math.min(shape.cells().get(axis), box.hi().get(axis) + by)));
    }

    /** Cells are given by their places in an array over this. */
    Box box() {
        return box;
    }

    PlacedModel placed() {
        return placed;
    }

    Grid grid() {
        return grid;
    }

    /** The cell as the grid numbers it. */
    Index cell(int at) {
        return new Index(
                Math.floorMod(box.lo().x() + at % strides[1], period.x()),
                Math.floorMod(box.lo().y() + at % strides[2] / strides[1], period.y()),
                Math.floorMod(box.lo().z() + at / strides[2], period.z()));
    }

    /** That of the cell's unknown. */
    char label(int at) {
        return labels[at];
    }

    /** The region that painted the cell's unknown. */
    int region(int at) {
        return regions[at];
    }

    /** Whether the cell holds more than one material. */
    boolean isCut(int at) {
        return cuts[at] != null;
    }

    /** The cut cells and those that touch one. It is not to be changed. */
    BitSet nearCuts() {
        return nearCuts;
    }

    /** The share of a cell's side that is void. */
    double voidShare(int at, int side) {
        CutCell cut = cuts[at];
        return cut != null ? cut.share(Material.VOID, side) : PlacedModel.isSolid(labels[at]) ? 0 : 1;
    }

    CutCell contents(int at) {
        CutCell cut = cuts[at];
        return cut != null ? cut : new CutCell(Brick.of(grid, cell(at)), regions[at], PlacedModel.material(labels[at]));
    }

    /** The next cell on a side, given by its place in {@link Side#ALL}. */
    int beyond(int at, int side) {
        int stride = strides[side / 2];
        int within = at % strides[side / 2 + 1];
        if (side % 2 == 0) {
            return within < stride ? NONE : at - stride;
        }
        return within + stride >= strides[side / 2 + 1] ? NONE : at + stride;
    }

    /** The cells that touch one, at a corner at least, and that one. */
    IntStream around(int at) {
        return grown(grid, Box.around(box.cell(at)), 1).intersect(box).indices().stream()
                .mapToInt(box::offset);
    }

    /** Those of the {@link #nearCuts()} that lie in a box within this one, in order. */
    int[] nearCuts(Box cells) {
        int[] places = new int[nearCuts.cardinality()];
        int[] count = {0};
        int width = cells.size().x();
        (places.length == 0 ? Box.of(Index.ZERO) : cells.rowStarts()).forEach((i, j, k, row) -> {
            int start = box.offset(i, j, k);
            for (int at = nearCuts.nextSetBit(start); at >= 0 && at < start + width; at = nearCuts.nextSetBit(at + 1)) {
                places[count[0]++] = at;
            }
        });
        return Arrays.copyOf(places, count[0]);
    }

    /** Visits the cells of a box within this one that a solid reaches. */
    void scan(Footprint solid, Box cells, Footprint.CellVisitor visitor) {
        for (Part part : parts) {
            Box own = part.cells
                    .intersect(cells.shift(Index.ZERO.minus(part.shift)))
                    .intersect(solid.bounds());
            solid.scan(own, new Footprint.CellVisitor() {
                @Override
                public void inside(int from, int to) {
                    if (from < to) {
                        int first = box.offset(own.cell(from).plus(part.shift));
                        visitor.inside(first, first + to - from);
                    }
                }

                @Override
                public void cut(Body body, int at) {
                    visitor.cut(body, box.offset(own.cell(at).plus(part.shift)));
                }
            });
        }
    }

    private void paint(Part part) {
        char[] own = new char[part.cells.length()];
        int[] painters = new int[own.length];
        @Nullable Layer[] layers = new Layer[own.length];
        BitSet reached = new BitSet();

        placed.paint(part.cells, new PlacedModel.Brush() {
            @Override
            public void fill(int region, char label, int from, int to) {
                Arrays.fill(own, from, to, label);
                Arrays.fill(painters, from, to, region);
                reached.clear(from, to);
            }

            @Override
            public void cut(int region, Body body, int at) {
                layers[at] = new Layer(body, region, reached.get(at) ? layers[at] : null);
                reached.set(at);
            }
        });
        int[] places = reached.stream().toArray();
        @Nullable CutCell[] cut = new CutCell[places.length];
        IntStream.range(0, places.length).parallel().forEach(n -> {
            int at = places[n];
            PaintStack stack = stack(layers[at], painters[at], own[at]);
            CutCell cell = new CutCell(Brick.of(grid, part.cells.cell(at)), stack, placed);
            own[at] = PlacedModel.label(stack.materials()[cell.own()]);
            painters[at] = stack.regions()[cell.own()];
            cut[n] = cell.isMixed() ? cell : null;
        });
        Box numbered = part.cells.shift(part.shift);
        Box.copy(own, numbered, labels, box);
        Box.copy(painters, numbered, regions, box);
        for (int n = 0; n < places.length; n++) {
            if (cut[n] != null) {
                int at = box.offset(numbered.cell(places[n]));
                cuts[at] = cut[n];
                nearCuts.set(at);
            }
        }
    }

    private PaintStack stack(@Nullable Layer top, int lowestRegion, char lowestLabel) {
        List<Layer> layers = new ArrayList<>(2);
        for (Layer layer = top; layer != null; layer = layer.below) {
            layers.add(layer);
        }
        Body[] bodies = new Body[layers.size()];
        int[] painters = new int[bodies.length + 1];
        int[] materials = new int[bodies.length + 1];
        for (int n = 0; n < bodies.length; n++) {
            bodies[n] = layers.get(n).body;
            painters[n] = layers.get(n).region;
            materials[n] = Objects.requireNonNull(
                    placed.model().regions().get(painters[n]).material());
        }
        painters[bodies.length] = lowestRegion;
        materials[bodies.length] = PlacedModel.material(lowestLabel);
        return new PaintStack(List.of(bodies), painters, materials);
    }
}
