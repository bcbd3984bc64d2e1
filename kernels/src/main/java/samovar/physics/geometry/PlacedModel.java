package samovar.physics.geometry;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import samovar.chunk.Chunk;
import samovar.device.Field;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.physics.model.ContactResistances;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Quantity;
import samovar.physics.model.Region;
import samovar.physics.model.Solid;
import samovar.physics.shape.Body;
import samovar.physics.shape.Form;

/** A model with its shapes placed on the grid. It holds nothing for each cell, and paints any box when asked. */
public final class PlacedModel {
    /** Stands for the material of a cell that no region gives one. Like void, it is negative and holds no heat. */
    public static final int UNPAINTED = -2;

    /** The same for a cell whose label in an image has no material. */
    public static final int UNLABELLED = -3;

    private static final int MOST_MATERIALS = Short.MAX_VALUE;

    /** Takes what the regions paint, in order, by the cells' places in an array over a box. */
    interface Brush {
        void fill(int region, char label, int from, int to);

        default void cut(int region, Body body, int at) {}
    }

    private final HeatModel model;
    private final List<TypicalProperties> typical;
    /** The model's, and one more for the whole grid with the case's own initial temperature. */
    private final List<Region> regions;

    private final List<Footprint> footprints;
    private final ContactResistances contacts;
    private final boolean hasCuts;
    private final boolean isPartitioned;
    private final boolean hasExposedBoundary;

    public PlacedModel(HeatModel model, List<TypicalProperties> typical) {
        if (model.materials().size() > MOST_MATERIALS) {
            throw model.materials()
                    .get(MOST_MATERIALS)
                    .origin()
                    .refuse("a case may have at most " + MOST_MATERIALS + " materials");
        }
        this.model = model;
        this.typical = typical;
        isPartitioned = model.isPartitioned();
        Region all = new Region(
                null, new Solid.Everywhere(), null, model.initialTemperature(), null, null, model.regionsOrigin());
        regions = Stream.concat(model.regions().stream(), Stream.of(all)).toList();
        footprints = regions.stream()
                .map(region -> new Footprint(model.grid(), region.solid()))
                .toList();
        contacts = new ContactResistances(model.contacts());
        hasCuts = IntStream.range(0, footprints.size())
                .anyMatch(n -> !footprint(n).isAligned()
                        && (regions.get(n).material() != null || !footprint(n).isBox()));
        hasExposedBoundary =
                model.boundaries().stream().anyMatch(boundary -> boundary.face().meetsVoid());
    }

    /** Whether a model has a curved shape, or one that passes a periodic seam. Painting whole cells would solve another. */
    public static boolean isBeyondWholeCells(HeatModel model) {
        Grid grid = model.grid();
        return Stream.concat(
                        model.regions().stream().map(Region::solid),
                        model.boundaries().stream().flatMap(boundary -> Stream.ofNullable(boundary.patch())))
                .anyMatch(solid -> {
                    Form form = Form.of(solid, grid.axes().size());
                    return !form.round().isEmpty()
                            || solid instanceof Solid.Polyhedron
                            || grid.periodic().stream().anyMatch(axis -> wraps(grid, form, axis));
                });
    }

    private static boolean wraps(Grid grid, Form form, Axis axis) {
        Span span = Span.around(grid, form.bounds()).get(axis.ordinal());
        int cells = grid.spacing(axis).cells();
        return (span.from() < 0 || span.to() > cells) && (span.from() > 0 || span.to() < cells);
    }

    /** A material's place in the model, or one of the negative numbers that stand for none, as a cell's label. */
    public static char label(int material) {
        return (char) (material - UNLABELLED);
    }

    public static int material(int label) {
        return label + UNLABELLED;
    }

    public static boolean isSolid(int label) {
        return material(label) >= 0;
    }

    public HeatModel model() {
        return model;
    }

    /** The place after the model's last region stands for the whole grid, with the case's own initial temperature. */
    public Region region(int n) {
        return regions.get(n);
    }

    public Footprint footprint(int region) {
        return footprints.get(region);
    }

    /** The {@linkplain #label label} of the last material that fills each cell whole. */
    public char[] paint(Box box) {
        char[] labels = new char[box.length()];
        paint(box, (region, label, from, to) -> Arrays.fill(labels, from, to, label));
        return labels;
    }

    /** What its chunks hold of it. */
    public List<Field> fields() {
        List<Field> fields = new ArrayList<>(List.of(CellGeometry.MATERIALS));
        if (hasCuts) {
            fields.add(CellGeometry.VOLUMES);
            fields.addAll(storesApart() ? List.of(CellGeometry.STORING) : List.of());
            measured().forEach(n -> fields.add(CellGeometry.IN_REGION));
            measured().filter(n -> footprint(n).isMesh()).forEach(n -> fields.add(CellGeometry.inside(n)));
        }
        return fields;
    }

    /** Whether a surface passes through any cell. That of a box that paints no material needs no cut cells. */
    public boolean hasCuts() {
        return hasCuts;
    }

    boolean hasExposedBoundary() {
        return hasExposedBoundary;
    }

    /** Whether a cell's heat capacity may be other than that of its volume of its own material. */
    boolean storesApart() {
        return isExplicit()
                || isPartitioned
                || (model.timing() != null && model.materials().size() > 1);
    }

    boolean isExplicit() {
        return model.timing() != null && model.timing().isExplicit();
    }

    /** The regions whose volume in each cell is wanted, and is not simply the cell's. */
    IntStream measured() {
        return IntStream.range(0, footprints.size()).filter(this::isMeasured);
    }

    private boolean isMeasured(int n) {
        Region region = regions.get(n);
        boolean isEverywhere = region.solid() instanceof Solid.Everywhere || region.solid() instanceof Solid.Image;
        boolean isUsed = region.name() != null
                || region.power() != null
                || region.source() != null
                || region.initialTemperature() != null;
        return hasFormula(n) || (isUsed && !isEverywhere);
    }

    boolean hasFormula(int n) {
        Region region = regions.get(n);
        return Stream.of(region.source(), region.initialTemperature())
                .anyMatch(quantity -> quantity != null && quantity.dependsOn(Quantity.Variable.SPACE));
    }

    /** The cells that may have a share of a region. A cut cell's piece may go to the next. */
    public Box reach(int region) {
        Box bounds = footprint(region).bounds();
        Box all = model.grid().shape().box();
        if (!hasCuts || bounds.isEmpty()) {
            return bounds;
        }
        Box grown = Neighbourhood.grown(model.grid(), bounds, 1);
        for (Axis axis : Axis.ALL) {
            boolean passesSeam =
                    grown.lo().get(axis) < 0 || grown.hi().get(axis) > all.hi().get(axis);
            grown = passesSeam ? grown.with(axis, 0, all.hi().get(axis)) : grown;
        }
        return grown;
    }

    double conductivity(int material) {
        return typical.get(material).conductivity();
    }

    double precedence(int material) {
        return typical.get(material).precedence();
    }

    /** How many times too well a piece would conduct for the unknown of another material that it feeds; at least 1. */
    double excess(int material, int ofUnknown) {
        double most = CutCell.ADVANTAGE * conductivity(ofUnknown);
        return conductivity(material) > most ? conductivity(material) / most : 1;
    }

    /** Whether another material's unknown can hold some of its heat. A flow has to carry all of it. */
    boolean storesPlainly(int material) {
        return model.flow() == null
                && !isPartitioned
                && (model.timing() == null || typical.get(material).storesPlainly());
    }

    /** Of the heat that two materials hold in one volume. */
    double heatRatio(int material, int other) {
        return material == other
                ? 1
                : typical.get(material).heatPerVolume() / typical.get(other).heatPerVolume();
    }

    /** In m² K/W. */
    double contactResistance(int first, int second) {
        return contacts.between(first, second);
    }

    void paint(Box box, Brush brush) {
        brush.fill(-1, label(UNPAINTED), 0, box.length());
        for (int n = 0; n < footprints.size(); n++) {
            Region region = regions.get(n);
            Integer material = region.material();
            int index = n;
            if (region.solid() instanceof Solid.Image image) {
                for (Box tile : Chunk.tiles(box)) {
                    paint(n, image, tile, box.offset(tile.lo()), brush);
                }
            } else if (material != null) {
                footprint(n).scan(box, new Footprint.CellVisitor() {
                    @Override
                    public void inside(int from, int to) {
                        brush.fill(index, label(material), from, to);
                    }

                    @Override
                    public void cut(Body body, int at) {
                        brush.cut(index, body, at);
                    }
                });
            }
        }
    }

    private static void paint(int region, Solid.Image image, Box box, int first, Brush brush) {
        double[] pixels = image.raster().read(box);
        int to;
        for (int from = 0; from < pixels.length; from = to) {
            double pixel = pixels[from];
            to = from + 1;
            while (to < pixels.length && pixels[to] == pixel) {
                to++;
            }
            Integer material = pixel == Math.rint(pixel) ? image.labels().get((long) pixel) : null;
            brush.fill(region, label(material == null ? UNLABELLED : material), first + from, first + to);
        }
    }
}
