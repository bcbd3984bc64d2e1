package samovar.reduce;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;
import samovar.grid.Grid;
import samovar.grid.Index;

/** A value and the cell that holds it. NaN wins, so that it is never hidden; a tie goes to the first cell stored. */
public record Extreme(double value, Index cell) implements Serializable {
    public Extreme max(Extreme other) {
        return first(Ranking.LARGEST_FIRST, other);
    }

    public Extreme min(Extreme other) {
        return first(Ranking.SMALLEST_FIRST, other);
    }

    /** The value and its place, as result.json holds them. */
    public Map<String, Object> located(Grid grid) {
        Map<String, Object> located = new LinkedHashMap<>();
        located.put("value", value);
        located.put("at", grid.centre(cell));
        return located;
    }

    private Extreme first(Ranking ranking, Extreme other) {
        return ranking.keeps(value, other.value, () -> cell.compareTo(other.cell)) ? this : other;
    }
}
