package samovar.grid;

import java.io.Serializable;
import java.util.List;
import java.util.Set;

/**
 * A structured grid in space.
 *
 * @param spacings those of the one to three axes that the user sees, x first
 */
public record Grid(List<Spacing> spacings, Set<Axis> periodic, CoordinateSystem coordinates) implements Serializable {
    public Grid {
        spacings = List.copyOf(spacings);
        periodic = Set.copyOf(periodic);
    }

    /** A Cartesian grid. */
    public Grid(List<Spacing> spacings, Set<Axis> periodic) {
        this(spacings, periodic, CoordinateSystem.CARTESIAN);
    }

    /** The same kind of grid with other cells. */
    public Grid with(List<Spacing> others) {
        return new Grid(others, periodic, coordinates);
    }

    /** The axes that the user sees. */
    public List<Axis> axes() {
        return Axis.ALL.subList(0, spacings.size());
    }

    public Spacing spacing(Axis axis) {
        return axis.ordinal() < spacings.size() ? spacings.get(axis.ordinal()) : Spacing.Uniform.ABSENT;
    }

    public Shape shape() {
        return new Shape(Index.of(axis -> spacing(axis).cells()), periodic);
    }

    /** The centre of a cell, on the axes that the user sees. */
    public List<Double> centre(Index cell) {
        return axes().stream().map(axis -> spacing(axis).centre(cell.get(axis))).toList();
    }
}
