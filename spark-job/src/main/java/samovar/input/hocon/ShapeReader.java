package samovar.input.hocon;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import samovar.grid.Axis;
import samovar.grid.Grid;
import samovar.grid.Spacing;
import samovar.input.settings.Group;
import samovar.input.settings.PhysicalValues;
import samovar.input.settings.Setting;
import samovar.physics.model.Solid;

/** Reads points and shapes, which have one coordinate for each axis of the grid, and completes them to three. */
record ShapeReader(Grid grid) {
    private static final double MIDDLE = Spacing.Uniform.ABSENT.centre(0);
    /** A point this close to a wall, as a share of the axis, is on it: lengths that should add up differ by round-off. */
    private static final double SLACK = 1e-9;

    /** The items of a list that has one for each axis. */
    static List<Setting> perAxis(Setting list, List<Axis> axes) {
        return list.list(
                axes.size(),
                axes.stream()
                        .map(Axis::label)
                        .collect(Collectors.joining(
                                ", ", "a list of " + axes.size() + ", one for each axis of the grid: [", "]")));
    }

    /** The axes that a list names, x first. */
    static List<Axis> axes(Setting list, List<Axis> present) {
        return list.list("a list in brackets of axes, such as [x]").stream()
                .map(item -> item.choice(present, Axis::label))
                .distinct()
                .sorted()
                .toList();
    }

    /** A point in the grid or on its walls. */
    List<Double> inside(Setting point) {
        List<Double> given = point(point, MIDDLE);
        return Axis.ALL.stream()
                .map(axis -> {
                    Spacing spacing = grid.spacing(axis);
                    double low = spacing.edge(0);
                    double high = spacing.edge(spacing.cells());
                    double position = given.get(axis.ordinal());
                    double nearest = Math.max(low, Math.min(high, position));
                    if (Math.abs(position - nearest) > SLACK * (high - low)) {
                        throw point.refusal("inside the grid, where " + axis.label() + " runs from " + brief(low)
                                + " to " + brief(high));
                    }
                    return nearest;
                })
                .toList();
    }

    /** A box; one that limits a boundary may be {@code flat}. */
    Solid.Cuboid box(Setting setting, boolean flat) {
        Group box = new Group(setting, "min", "max");
        Setting low = box.require("min", "its lowest corner");
        Setting high = box.require("max", "its highest corner");
        List<Double> min = point(low, 0);
        List<Double> max = point(high, 1);
        for (Axis axis : grid.axes()) {
            double length = max.get(axis.ordinal()) - min.get(axis.ordinal());
            if (flat ? length < 0 : length <= 0) {
                throw high.refusal((flat ? "at least" : "above") + " min, " + low.text() + ", on every axis");
            }
        }
        return new Solid.Cuboid(min, max);
    }

    Solid sphere(Setting setting) {
        Group sphere = new Group(setting, "center", "radius");
        return new Solid.Sphere(center(sphere), radius(sphere));
    }

    Solid cylinder(Setting setting) {
        Group cylinder = new Group(setting, "axis", "center", "radius", "length");
        Axis axis = cylinder.find("axis")
                .map(one -> one.choice(Axis.ALL, Axis::label))
                .orElse(Axis.Z);
        if (!grid.axes().contains(axis)) {
            cylinder.forbid("the grid has no " + axis.label() + " axis to measure it on", "length");
        }
        Optional<Double> length = cylinder.find("length").map(PhysicalValues::length);
        return new Solid.Cylinder(axis, center(cylinder), radius(cylinder), length.orElse(Double.POSITIVE_INFINITY));
    }

    Solid stl(Setting setting, InputFiles inputs) {
        if (grid.axes().size() < 3) {
            throw setting.problem(setting.key() + " is a part with three axes, but the grid has "
                    + grid.axes().size() + "; give the grid three");
        }
        return new Solid.Polyhedron(inputs.mesh(setting));
    }

    private List<Double> center(Group shape) {
        return point(shape.require("center", "the point at its middle"), MIDDLE);
    }

    private static double radius(Group shape) {
        return PhysicalValues.length(shape.require("radius", "a length"));
    }

    private List<Double> point(Setting point, double onAbsentAxis) {
        List<Setting> given = perAxis(point, grid.axes());
        return Axis.ALL.stream()
                .map(axis -> axis.ordinal() < given.size()
                        ? PhysicalValues.position(given.get(axis.ordinal()))
                        : onAbsentAxis)
                .toList();
    }

    private static String brief(double position) {
        return new BigDecimal(position, new MathContext(12))
                .stripTrailingZeros()
                .toPlainString();
    }
}
