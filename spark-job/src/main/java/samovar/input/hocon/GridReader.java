package samovar.input.hocon;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import samovar.grid.Axis;
import samovar.grid.CoordinateSystem;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.grid.Spacing;
import samovar.input.settings.Group;
import samovar.input.settings.PhysicalValues;
import samovar.input.settings.Setting;
import samovar.physics.gridding.AutomaticGrid;
import samovar.physics.gridding.FittedGrid;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Material;
import samovar.physics.model.Region;
import samovar.physics.model.Solid;
import samovar.physics.model.ValueRange;

/** Reads {@code grid}. */
final class GridReader {
    private static final int MOST_CELLS_ON_AN_AXIS = 100_000_000;
    private static final int MOST_GRADED_CELLS = 1_000_000;
    private static final double MOST_CELLS = 1e13;
    /** A cell's width as a share of its distance from zero. Below this, its edges keep too few digits. */
    private static final double LEAST_WIDTH = 1e-12;

    private static final String COUNTS = "a list in brackets of one to three counts of cells, x first";

    private final Group grid;
    private final @Nullable Index image;
    private final List<Spacing> stored;
    private final List<Axis> axes;
    private final boolean hasLayers;
    private boolean isChanged;

    /**
     * @param image the cells of the case's first image, if it has one, for a grid that gives no counts
     * @param stored the axes of the run whose result the case starts from, if any
     * @param drawnAxes the coordinates that the shapes have, for a grid that says nothing of its axes
     * @param hasLayers whether the case is a stack, which has a size of its own even where the cells are given
     */
    GridReader(Setting setting, @Nullable Index image, List<Spacing> stored, int drawnAxes, boolean hasLayers) {
        this.hasLayers = hasLayers;
        this.grid = new Group(
                setting, "cells", "size", "spacing", "origin", "edges", "segments", "periodic", "geometry", "accuracy");
        this.image = image;
        this.stored = stored;
        this.axes = Axis.ALL.subList(0, countAxes(drawnAxes));
    }

    /** Whether the case leaves the cells of some axis to be chosen. */
    boolean isAutomatic() {
        return stored.size() != axes.size() && axes.stream().anyMatch(this::lacksCells);
    }

    /** Whether the shapes give some axis its length. */
    boolean boundsShapes() {
        return (isAutomatic() || (stored.size() != axes.size() && axes.stream().anyMatch(this::takesStacksSize)))
                && !grid.has("size");
    }

    /** Below this range, the solver's noise would hide the grids' changes. */
    static double accuracy(Setting setting) {
        return setting.number(
                share -> 1e-7 <= share && share < 1, "a share of each value's range, from 1e-7 to below 1");
    }

    Optional<Setting> accuracy() {
        return grid.find("accuracy");
    }

    /** Gives the axes that have no size that of the shapes with a material. An origin cuts off what lies below it. */
    Grid around(Grid frame, List<Region> regions) {
        Solid.Cuboid hull = AutomaticGrid.around(
                regions.stream()
                        .filter(region -> !(region.solid() instanceof Solid.Everywhere))
                        .filter(region -> region.material() != null && region.material() != Material.VOID)
                        .toList(),
                axes.size());
        return frame.with(axes.stream()
                .map(axis ->
                        lacksCells(axis) || takesStacksSize(axis) ? around(frame, hull, axis) : frame.spacing(axis))
                .toList());
    }

    /** The cells that a model is solved on, or first solved on. */
    Grid cellsFor(HeatModel model) {
        Grid chosen = isAutomatic() ? AutomaticGrid.of(model) : FittedGrid.of(model.grid(), model.regions());
        isChanged = !chosen.equals(model.grid());
        return chosen;
    }

    /** What a run's identity says of its grid: nothing, if that is as the case gives it. */
    String identity(Grid used) {
        if (!isChanged) {
            return "";
        }
        String lines = used.spacings().stream()
                .flatMap(spacing -> IntStream.rangeClosed(0, spacing.cells())
                        .mapToObj(line -> Double.toHexString(spacing.edge(line))))
                .collect(Collectors.joining(" "));
        return "# grid lines: " + DigestUtils.sha256Hex(lines) + "\n";
    }

    /** Reads the grid. An automatic axis is one cell so far.
     *
     * @param scaleFree whether its scale cannot matter, so that cells are 1 wide by default
     * @param isPeriod whether every axis has to be periodic
     */
    Grid read(boolean scaleFree, boolean isPeriod) {
        List<Spacing> spacings = axes.stream()
                .map(axis -> orStored(axis, spacing(axis, scaleFree)))
                .toList();
        if (spacings.stream().mapToDouble(Spacing::cells).reduce(1, (a, b) -> a * b) > MOST_CELLS) {
            throw counts().refusal("at most 1e13 cells in all");
        }
        List<Axis> periodic =
                grid.find("periodic").map(list -> ShapeReader.axes(list, axes)).orElse(isPeriod ? axes : List.of());
        if (isPeriod && !periodic.containsAll(axes)) {
            grid.forbid(
                    "effective.method = periodic joins the ends of every axis; name them all, or remove it",
                    "periodic");
        }
        return new Grid(spacings, Set.copyOf(periodic), coordinates(spacings.get(0), periodic));
    }

    private CoordinateSystem coordinates(Spacing x, List<Axis> periodic) {
        Setting setting = grid.find("geometry").orElse(null);
        CoordinateSystem system = setting == null
                ? CoordinateSystem.CARTESIAN
                : setting.choice(List.of(CoordinateSystem.values()), CoordinateSystem::label);
        if (setting == null || system == CoordinateSystem.CARTESIAN) {
            return system;
        }
        if (axes.size() > system.mostAxes()) {
            throw setting.refusal("cartesian on a grid of " + axes.size() + " axes: a cylindrical grid has the radius x"
                    + " and may have the axis y, and a spherical one has only the radius");
        }
        if (x.edge(0) < 0 || periodic.contains(Axis.X)) {
            throw setting.refusal("cartesian if x is periodic or starts below 0, since it is a radius on other grids");
        }
        return system;
    }

    /** The setting to blame for a grid that is too big. */
    Setting counts() {
        return grid.find("cells").orElse(grid.setting());
    }

    private int countAxes(int drawnAxes) {
        if (grid.has("cells")) {
            return counts().list(1, Axis.ALL.size(), COUNTS).size();
        }
        Stream<Axis> graded = Stream.of("edges", "segments")
                .flatMap(key -> grid.group(key, "x", "y", "z").stream())
                .flatMap(group -> Axis.ALL.stream().filter(axis -> group.has(axis.label())));
        Index cells = image;
        Stream<Axis> pictured =
                cells == null ? Stream.of() : Axis.ALL.stream().filter(axis -> axis == Axis.X || cells.get(axis) > 1);
        int needed = Stream.concat(graded, pictured)
                .mapToInt(axis -> axis.ordinal() + 1)
                .max()
                .orElse(0);
        // An image one cell thick may still be meant to have that axis.
        int listed = grid.oneOf("size", "spacing")
                .flatMap(grid::find)
                .filter(Setting::isList)
                .map(list -> list.list("a list").size())
                .orElse(cells == null ? Math.max(drawnAxes, stored.size()) : 0);
        if (needed == 0 && listed == 0) {
            throw grid.find("size")
                    .map(size -> size.refusal("a list in brackets of one to three lengths, x first"))
                    .orElseGet(() -> grid.missing("size", "the length of each axis, such as [0.2, 0.1], or a shape"));
        }
        return Math.max(needed, Math.min(listed, Axis.ALL.size()));
    }

    private boolean lacksCells(Axis axis) {
        return image == null
                && Stream.of("cells", "spacing").noneMatch(grid::has)
                && graded("edges", axis).isEmpty()
                && graded("segments", axis).isEmpty();
    }

    private boolean takesStacksSize(Axis axis) {
        return hasLayers
                && image == null
                && Stream.of("size", "spacing").noneMatch(grid::has)
                && graded("edges", axis).isEmpty()
                && graded("segments", axis).isEmpty();
    }

    private Spacing around(Grid frame, Solid.Cuboid hull, Axis axis) {
        boolean isRadius = axis == Axis.X && frame.coordinates() != CoordinateSystem.CARTESIAN;
        double drawn = hull.min().get(axis.ordinal());
        double low = grid.has("origin") ? frame.spacing(axis).edge(0) : isRadius ? Math.max(0, drawn) : drawn;
        double high = hull.max().get(axis.ordinal());
        if (frame.periodic().contains(axis)) {
            throw grid.missing(
                    "size", "the length of each axis: " + axis.label() + " is periodic, and needs its period");
        }
        if (!ValueRange.POSITIVE.accepts(high - low)) {
            throw grid.missing(
                    "size", "the length of each axis: no shape with a material ends the grid along " + axis.label());
        }
        return resolvable(new Spacing.Uniform(frame.spacing(axis).cells(), low, high), grid.setting());
    }

    /** A field keeps the cells that it was solved on. */
    private Spacing orStored(Axis axis, Spacing asked) {
        if (stored.size() != axes.size()) {
            return asked;
        }
        Spacing old = stored.get(axis.ordinal());
        boolean isTaken = lacksCells(axis) || takesStacksSize(axis)
                ? !grid.has("size") || StoredGrid.haveSameEnds(old, asked)
                : StoredGrid.isFittedFrom(old, asked);
        isChanged |= isTaken;
        return isTaken ? old : asked;
    }

    private Spacing spacing(Axis axis, boolean scaleFree) {
        double origin = entry("origin", axis).map(PhysicalValues::position).orElse(0.0);
        Optional<Integer> cells = entry("cells", axis).map(count -> count.whole(1, MOST_CELLS_ON_AN_AXIS));
        grid.oneOf("size", "spacing");
        Optional<Double> size = entry("size", axis).map(PhysicalValues::length);
        Optional<Double> width = grid.find("spacing")
                .filter(one -> !one.isList())
                .or(() -> entry("spacing", axis))
                .map(PhysicalValues::length);
        Optional<Setting> edges = graded("edges", axis);
        Optional<Setting> segments = graded("segments", axis);
        if (edges.isPresent() && segments.isPresent()) {
            throw segments.get()
                    .problem(segments.get().key() + " and " + edges.get().key() + " are both set; give one");
        }
        if (edges.isPresent()) {
            return resolvable(edges(edges.get()), edges.get());
        }
        if (segments.isPresent()) {
            return resolvable(segments(segments.get(), origin), segments.get());
        }
        if (lacksCells(axis)) {
            return resolvable(new Spacing.Uniform(1, origin, origin + size.orElse(1.0)), grid.setting());
        }
        int count = cells.or(() -> Optional.ofNullable(image).map(pixels -> pixels.get(axis)))
                .orElseThrow(() -> grid.missing("cells", COUNTS));
        double length = size.or(() -> width.map(one -> one * count))
                .or(() -> scaleFree || takesStacksSize(axis) ? Optional.of((double) count) : Optional.empty())
                .orElseThrow(() -> grid.missing("size", "the length of each axis, or grid.spacing for that of a cell"));
        return resolvable(new Spacing.Uniform(count, origin, origin + length), grid.setting());
    }

    private Optional<Setting> entry(String key, Axis axis) {
        return grid.find(key).map(list -> ShapeReader.perAxis(list, axes).get(axis.ordinal()));
    }

    private Optional<Setting> graded(String key, Axis axis) {
        return grid.find(key)
                .flatMap(
                        group -> new Group(group, axes.stream().map(Axis::label).toList()).find(axis.label()));
    }

    private static Spacing edges(Setting setting) {
        List<Setting> items =
                setting.list(2, MOST_GRADED_CELLS + 1, "a list in brackets of 2 to 1000001 rising positions");
        double[] edges = items.stream().mapToDouble(PhysicalValues::position).toArray();
        for (int i = 1; i < edges.length; i++) {
            if (edges[i] <= edges[i - 1]) {
                throw items.get(i)
                        .refusal("above the edge before it, " + items.get(i - 1).text());
            }
        }
        return new Spacing.Graded(edges);
    }

    private static Spacing segments(Setting setting, double origin) {
        List<Spacing> parts = new ArrayList<>();
        double start = origin;
        int total = 0;
        for (Setting item : setting.list(1, MOST_GRADED_CELLS, "a list in brackets of { length = L, cells = N }")) {
            Group segment = new Group(item, "length", "cells");
            double end = start + PhysicalValues.length(segment.require("length", "its length"));
            int cells = segment.require("cells", "its count of cells").whole(1, MOST_GRADED_CELLS);
            total += cells;
            if (total > MOST_GRADED_CELLS) {
                throw setting.refusal("at most " + MOST_GRADED_CELLS + " cells in all");
            }
            parts.add(new Spacing.Uniform(cells, start, end));
            start = end;
        }
        DoubleStream lowEdges = parts.stream()
                .flatMapToDouble(part -> IntStream.range(0, part.cells()).mapToDouble(part::edge));
        return new Spacing.Graded(
                DoubleStream.concat(lowEdges, DoubleStream.of(start)).toArray());
    }

    static Spacing resolvable(Spacing spacing, Setting setting) {
        int cells = spacing.cells();
        IntStream suspects =
                spacing instanceof Spacing.Uniform ? IntStream.of(0, cells - 1) : IntStream.range(0, cells);
        if (suspects.anyMatch(i -> spacing.width(i) <= LEAST_WIDTH * Math.abs(spacing.edge(i)))) {
            throw setting.refusal("made of cells wider than 1e-12 of their distance from zero");
        }
        return spacing;
    }
}
