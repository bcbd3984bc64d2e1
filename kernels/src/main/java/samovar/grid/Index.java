package samovar.grid;

import java.io.Serializable;
import java.util.Comparator;
import java.util.function.ToIntFunction;

/** Three whole numbers, one per axis: a cell, a count of cells, or the Cartesian key of a chunk. */
public record Index(int x, int y, int z) implements Comparable<Index>, Serializable {
    public static final Index ZERO = new Index(0, 0, 0);
    public static final Index ONE = new Index(1, 1, 1);

    private static final Comparator<Index> STORAGE_ORDER =
            Comparator.comparingInt(Index::z).thenComparingInt(Index::y).thenComparingInt(Index::x);

    public static Index of(ToIntFunction<Axis> component) {
        return new Index(component.applyAsInt(Axis.X), component.applyAsInt(Axis.Y), component.applyAsInt(Axis.Z));
    }

    public int get(Axis axis) {
        return switch (axis) {
            case X -> x;
            case Y -> y;
            case Z -> z;
        };
    }

    public Index with(Axis axis, int value) {
        return of(other -> other == axis ? value : get(other));
    }

    public Index plus(Index other) {
        return new Index(x + other.x, y + other.y, z + other.z);
    }

    public Index minus(Index other) {
        return new Index(x - other.x, y - other.y, z - other.z);
    }

    public Index times(Index other) {
        return new Index(x * other.x, y * other.y, z * other.z);
    }

    /** The quotient on each axis, rounded up. */
    public Index ceilDiv(Index other) {
        return of(axis -> -Math.floorDiv(-get(axis), other.get(axis)));
    }

    /** The product of the three; throws {@link ArithmeticException} past 63 bits. */
    public long product() {
        return Math.multiplyExact((long) x * y, (long) z);
    }

    /** Orders cells as they are stored: x fastest, z slowest. */
    @Override
    public int compareTo(Index other) {
        return STORAGE_ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return "(" + x + ", " + y + ", " + z + ")";
    }
}
