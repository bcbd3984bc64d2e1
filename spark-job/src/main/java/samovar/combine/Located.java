package samovar.combine;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The winning elements of a combine, and the member of the grid that each came from. Immutable. */
public final class Located implements Serializable {
    private static final long serialVersionUID = 1;

    private final Matrix matrix;
    private final int[] gridRows;
    private final int[] gridColumns;

    Located(Matrix matrix, int[] gridRows, int[] gridColumns) {
        this.matrix = matrix;
        this.gridRows = gridRows;
        this.gridColumns = gridColumns;
    }

    public Matrix matrix() {
        return matrix;
    }

    /**
     * The member of the grid that holds element (row, column) of {@link #matrix()}.
     *
     * @throws IndexOutOfBoundsException if the matrix has no such element
     */
    public Coordinates winner(int row, int column) {
        int element =
                Objects.checkIndex(row, matrix.rows()) + Objects.checkIndex(column, matrix.columns()) * matrix.rows();
        return new Coordinates(gridRows[element], gridColumns[element]);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Located that
                && matrix.equals(that.matrix)
                && Arrays.equals(gridRows, that.gridRows)
                && Arrays.equals(gridColumns, that.gridColumns);
    }

    @Override
    public int hashCode() {
        return Objects.hash(matrix, Arrays.hashCode(gridRows), Arrays.hashCode(gridColumns));
    }

    @Override
    public String toString() {
        return "located " + matrix;
    }
}
