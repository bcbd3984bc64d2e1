package samovar.physics.model;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import samovar.grid.Axis;

/** The shape of a region. Points have three coordinates; on an axis that the case leaves out, shapes span the cell. */
public sealed interface Solid extends Serializable {
    /** The whole grid. */
    record Everywhere() implements Solid {}

    /** On an axis that the case leaves out, from 0 to 1. */
    record Cuboid(List<Double> min, List<Double> max) implements Solid {}

    /** On an axis that the case leaves out, centred at 0.5. */
    record Sphere(List<Double> center, double radius) implements Solid {}

    /** Along an axis, reaching half its length, which may be infinite, to each side of its centre. */
    record Cylinder(Axis axis, List<Double> center, double radius, double length) implements Solid {}

    /** What a closed surface encloses, on a grid of three axes. */
    record Polyhedron(Mesh mesh) implements Solid {}

    /** The whole grid, with a material or {@link Material#VOID} for each label. */
    record Image(Raster raster, Map<Long, Integer> labels, Origin origin) implements Solid {}
}
