package samovar.reduce;

import java.io.Serializable;
import samovar.grid.Index;

/** A value and the cell that holds it. NaN wins, so that it is never hidden; a tie goes to the first cell stored. */
public record Extreme(double value, Index cell) implements Serializable {
    public Extreme max(Extreme other) {
        return beats(Double.compare(value, other.value), other) ? this : other;
    }

    public Extreme min(Extreme other) {
        return beats(Double.compare(-value, -other.value), other) ? this : other;
    }

    private boolean beats(int order, Extreme other) {
        return order > 0 || (order == 0 && cell.compareTo(other.cell) <= 0);
    }
}
