package samovar.input.hocon;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import samovar.grid.Axis;
import samovar.grid.CoordinateSystem;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.grid.Spacing;
import samovar.input.settings.Group;
import samovar.input.settings.PhysicalValues;
import samovar.input.settings.Setting;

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
    private final List<Axis> axes;

    /** Takes the cells of the case's first image, if it has one, for a grid that gives no counts. */
    GridReader(Setting setting, @Nullable Index image) {
        this.grid =
                new Group(setting, "cells", "size", "spacing", "origin", "edges", "segments", "periodic", "geometry");
        this.image = image;
        this.axes = Axis.ALL.subList(0, countAxes());
    }

    /** Reads the grid; if its scale cannot matter, cells are 1 wide by default. */
    Grid read(boolean scaleFree) {
        List<Spacing> spacings =
                axes.stream().map(axis -> spacing(axis, scaleFree)).toList();
        if (spacings.stream().mapToDouble(Spacing::cells).reduce(1, (a, b) -> a * b) > MOST_CELLS) {
            throw counts().refusal("at most 1e13 cells in all");
        }
        List<Axis> periodic =
                grid.find("periodic").map(list -> ShapeReader.axes(list, axes)).orElse(List.of());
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

    /** The grid with each cell cut into so many on each axis, as a setting asks. */
    static Grid refined(Grid grid, int factor, Setting asking) {
        List<Spacing> spacings = grid.spacings().stream()
                .map(spacing -> resolvable(spacing.refined(factor), asking))
                .toList();
        return grid.with(spacings);
    }

    /** The setting to blame for a grid that is too big. */
    Setting counts() {
        return grid.find("cells").orElse(grid.setting());
    }

    private int countAxes() {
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
                .orElseThrow(() -> grid.missing("cells", COUNTS));
        // An image one cell thick may still be meant to have that axis.
        int listed = grid.oneOf("size", "spacing")
                .flatMap(grid::find)
                .filter(Setting::isList)
                .map(list -> list.list("a list").size())
                .orElse(0);
        return Math.max(needed, Math.min(listed, Axis.ALL.size()));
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
        int count = cells.or(() -> Optional.ofNullable(image).map(pixels -> pixels.get(axis)))
                .orElseThrow(() -> grid.missing("cells", COUNTS));
        double length = size.or(() -> width.map(one -> one * count))
                .or(() -> scaleFree ? Optional.of((double) count) : Optional.empty())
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

    private static Spacing resolvable(Spacing spacing, Setting setting) {
        int cells = spacing.cells();
        IntStream suspects =
                spacing instanceof Spacing.Uniform ? IntStream.of(0, cells - 1) : IntStream.range(0, cells);
        if (suspects.anyMatch(i -> spacing.width(i) <= LEAST_WIDTH * Math.abs(spacing.edge(i)))) {
            throw setting.refusal("made of cells wider than 1e-12 of their distance from zero");
        }
        return spacing;
    }
}
