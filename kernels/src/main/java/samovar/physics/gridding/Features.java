package samovar.physics.gridding;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import samovar.grid.Axis;
import samovar.grid.CoordinateSystem;
import samovar.grid.Spacing;
import samovar.physics.model.Boundary;
import samovar.physics.model.Face;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Material;
import samovar.physics.model.Quantity;
import samovar.physics.model.Region;
import samovar.physics.model.Timing;
import samovar.physics.shape.Brick;

/** Where a model's temperature bends, and so where its first grid needs lines and narrow cells. */
final class Features {
    /** The least cells along the longest axis, for grids of one, two and three axes. */
    private static final List<Integer> LEAST_CELLS = List.of(12, 8, 6);

    /** No cell need be narrower than this share of its axis. */
    private static final double NARROWEST = 1e-6;

    /** A shape is graded to its least thickness, but not below this share of its length. */
    private static final double MOST_SLENDER = 1.0 / 16;

    /** A curved surface needs its cells all over its bounds, so it gets no more than this many along them. */
    private static final int MOST_ACROSS_A_CURVE = 64;

    /** A spot that moves is looked for at so many times. */
    private static final int MOMENTS = 8;

    private final HeatModel model;
    private final Scales scales;
    private final Painting painting;
    private final Brick space;
    private final int axes;

    /** The depth under surfaces in which the temperature bends, in a short time or under a spot. It may be infinite. */
    private double skin;

    private final List<FlatFace> edges = new ArrayList<>();
    private final List<List<Grading.Need>> needs = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());

    Features(HeatModel model, Painting painting) {
        this.model = model;
        this.painting = painting;
        space = Brick.of(model.grid());
        axes = model.grid().axes().size();
        scales = new Scales(model);
        skin = scales.skin();
        double longest = lengths(space).max().orElseThrow();
        for (int axis = 0; axis < axes; axis++) {
            needWithin(space, axis, Math.min(longest / LEAST_CELLS.get(axes - 1), space.length(axis) / 2));
        }
        model.boundaries().forEach(this::add);
        painting.figures().forEach(this::add);
        addSpots(space, model.initialTemperature());
        for (Material material : model.materials()) {
            material.conductivity().stream().distinct().forEach(conductivity -> addSpots(space, conductivity));
            addSpots(space, material.density(), material.specificHeat());
        }
    }

    /** The ends of loads, statistics and patches, heaviest first. With lines on them, errors fall evenly. */
    List<FlatFace> edges() {
        return edges.stream().sorted(FlatFace.HEAVIEST_FIRST).toList();
    }

    /** Of an axis with these lines. Each gap between two is a layer, and a radius is its own scale. */
    Grading grading(Axis axis, Spacing lined) {
        double[] lines =
                IntStream.rangeClosed(0, lined.cells()).mapToDouble(lined::edge).toArray();
        boolean isRadius = axis == Axis.X && model.grid().coordinates() != CoordinateSystem.CARTESIAN;
        for (int n = 0; n < lined.cells(); n++) {
            need(axis.ordinal(), lines[n], lines[n + 1], lined.width(n));
            if (isRadius && lines[n] > 0) {
                need(axis.ordinal(), lines[n], lines[n], lines[n] / 2);
            }
        }
        return new Grading(
                lines, needs.get(axis.ordinal()), model.grid().periodic().contains(axis));
    }

    private void add(Figure figure) {
        Brick part = figure.bounds().intersect(space);
        Region region = model.regions().get(figure.region());
        for (int axis = 0; axis < axes; axis++) {
            needWithin(part, axis, part.length(axis) / (region.power() == null && region.source() == null ? 1 : 3));
            if (figure.round().contains(axis)) {
                needAlongCurve(part, axis, figure.bounds().length(axis) / 6);
            }
            double width = Math.min(skin / 2, scale(part, axis));
            for (Brick face : figure.faces(axis).filter(space::meets).toList()) {
                addEdge(space.intersect(face), axis, width, region.material() == null);
            }
        }
        addSpots(part, region.source(), region.initialTemperature());
        Facets facets = figure.facets();
        if (facets != null && facets.slanted() != null) {
            for (int axis = 0; axis < axes; axis++) {
                needAlongCurve(figure.placed(facets.slanted()).intersect(space), axis, facets.thickness() / 2);
            }
        }
    }

    private void add(Boundary boundary) {
        Brick patch =
                boundary.patch() == null ? space : Brick.of(boundary.patch()).intersect(space);
        Brick where = boundary.face()
                .axis()
                .map(axis -> {
                    double at = wall(axis.ordinal(), boundary.face() == Face.wall(axis, true));
                    return patch.with(axis.ordinal(), at, at);
                })
                .orElse(patch);
        if (where.isEmpty()) {
            return;
        }
        Boundary.Convection air = boundary.convection();
        Boundary.Radiation sky = boundary.radiation();
        double depth = Math.min(
                skin,
                2
                        * addSpots(
                                where,
                                boundary.temperature(),
                                boundary.flux(),
                                air == null ? null : air.h(),
                                air == null ? null : air.ambient(),
                                sky == null ? null : sky.emissivity(),
                                sky == null ? null : sky.ambient()));
        boolean isAnywhere = boundary.face().axis().isEmpty();
        skin = isAnywhere ? depth : skin;
        for (int axis = 0; axis < axes; axis++) {
            for (boolean high : List.of(false, true)) {
                if (isAnywhere
                        ? boundary.face() != Face.EXPOSED
                        : boundary.face() == Face.wall(Axis.ALL.get(axis), high)) {
                    need(axis, wall(axis, high), wall(axis, high), Math.min(depth / 2, scale(space, axis)));
                }
            }
        }
        if (boundary.patch() != null) {
            addPatch(where, boundary.temperature() != null);
        }
    }

    /** Follows those of some quantities that are formulas, and returns the narrowest cell that they need. */
    private double addSpots(Brick where, @Nullable Quantity... quantities) {
        double narrowest = Double.POSITIVE_INFINITY;
        Timing timing = model.timing();
        for (Quantity part : Stream.of(quantities)
                .filter(Objects::nonNull)
                .flatMap(Quantity::parts)
                .toList()) {
            boolean moves = timing != null && part.dependsOn(Quantity.Variable.TIME);
            for (int moment = 0; moment <= (moves ? MOMENTS : 0); moment++) {
                double time = timing == null ? 0 : timing.end() * moment / MOMENTS;
                for (Axis axis :
                        model.grid().axes().stream().filter(part::variesAlong).toList()) {
                    int along = axis.ordinal();
                    Steepness steep = Steepness.of(part, scales.zone(where, time), along);
                    steep.slopes().forEach(slope -> need(along, slope.from(), slope.to(), slope.width()));
                    steep.jumps().forEach(at -> addEdge(where.with(along, at, at), along, space.length(along), true));
                    narrowest = Math.min(narrowest, steep.narrowest());
                }
            }
        }
        return narrowest;
    }

    private double wall(int axis, boolean high) {
        return high ? space.high()[axis] : space.low()[axis];
    }

    /** The flux is singular at a patch's edge, and most of all at that of a fixed temperature. */
    private void addPatch(Brick patch, boolean isFixed) {
        double least = lengths(patch).filter(length -> length > 0).min().orElse(Double.POSITIVE_INFINITY);
        double width = Math.min(skin / 2, least / (isFixed ? 32 : 6));
        for (int axis = 0; axis < axes; axis++) {
            for (double at : List.of(patch.low()[axis], patch.high()[axis])) {
                addEdge(patch.with(axis, at, at), axis, width, true);
            }
            if (patch.length(axis) == 0) {
                needWithin(patch, axis, width);
            }
        }
    }

    private void addEdge(Brick edge, int axis, double width, boolean needsLine) {
        double at = edge.low()[axis];
        FlatFace face = new FlatFace(axis, at, painting.slack(axis), edge.area(axis), () -> true);
        if (!face.isAt(space.low()[axis]) && !face.isAt(space.high()[axis])) {
            need(axis, at, at, width);
            if (needsLine) {
                edges.add(face);
            }
        }
    }

    /** How far along an axis the end of a shape is felt. */
    private double scale(Brick part, int axis) {
        return Math.max(lengths(part).min().orElseThrow(), MOST_SLENDER * part.length(axis));
    }

    private void needAlongCurve(Brick part, int axis, double width) {
        needWithin(part, axis, Math.max(Math.min(width, skin), part.length(axis) / MOST_ACROSS_A_CURVE));
    }

    private void needWithin(Brick part, int axis, double width) {
        need(axis, part.low()[axis], part.high()[axis], width);
    }

    private void need(int axis, double from, double to, double width) {
        if (width > 0 && from <= to) {
            needs.get(axis).add(new Grading.Need(from, to, Math.max(width, NARROWEST * space.length(axis))));
        }
    }

    private DoubleStream lengths(Brick brick) {
        return IntStream.range(0, axes).mapToDouble(brick::length);
    }
}
