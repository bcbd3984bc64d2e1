package samovar.grid;

import java.io.Serializable;
import java.util.Set;

/** How many cells there are on each axis, and which axes close into a ring. */
public record Shape(Index cells, Set<Axis> periodic) implements Serializable {
    public Shape {
        periodic = Set.copyOf(periodic);
    }

    /** A shape with walls on every side. */
    public static Shape of(int x, int y, int z) {
        return new Shape(new Index(x, y, z), Set.of());
    }

    public Box box() {
        return Box.of(cells);
    }

    /** Whether cells have neighbours along this axis. An axis of one cell has no face, even if it is periodic. */
    public boolean hasFaces(Axis axis) {
        return cells.get(axis) > 1;
    }

    /** Whether a face joins the last cell of this axis to the first. */
    public boolean wraps(Axis axis) {
        return hasFaces(axis) && periodic.contains(axis);
    }

    public boolean wraps() {
        return Axis.ALL.stream().anyMatch(this::wraps);
    }

    /** The shape of the aggregates of {@code factor} cells; the last on an axis may be short. */
    public Shape coarsen(Index factor) {
        return new Shape(cells.ceilDiv(factor), periodic);
    }

    /**
     * The block inside which a sum has a fixed shape, and at whose multiples chunks are cut. It depends on the grid
     * alone, so sums have the same bits on any layout. Each side is a power of two, at least 2 and about an eighth
     * of its axis, so that a small grid can still be split.
     */
    public Index block() {
        Index largest = hasFaces(Axis.Z) ? new Index(64, 16, 16) : new Index(256, 32, 2);
        return Index.of(axis -> Math.min(largest.get(axis), Integer.highestOneBit(Math.max(2, cells.get(axis) / 8))));
    }
}
