package samovar.combine;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The row and column of a member of the grid, counted from 0. */
public final class Coordinates implements Serializable {
    // Nothing that travels in an RDD of this package is a record, which Spark's Kryo cannot serialize.
    private static final long serialVersionUID = 1;

    private final int row;
    private final int column;

    public Coordinates(int row, int column) {
        this.row = row;
        this.column = column;
    }

    public int row() {
        return row;
    }

    public int column() {
        return column;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Coordinates that && row == that.row && column == that.column;
    }

    @Override
    public int hashCode() {
        return 65_599 * row + column;
    }

    @Override
    public String toString() {
        return "(" + row + ", " + column + ")";
    }
}
