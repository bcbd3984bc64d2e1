package samovar.result;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.reduce.Extreme;
import samovar.result.ResultField.Kind;

/** The extremes and the mean of a temperature field. */
public record Statistics(Point max, Point min, double mean) implements Results {
    /** A temperature, and its place: the centre of a cell, or a point on a surface. */
    public record Point(double value, List<Double> at) implements Serializable {
        public static Point of(Extreme extreme, Grid grid) {
            return new Point(extreme.value(), grid.centre(extreme.cell()));
        }

        public static Point unknown(Grid grid) {
            return of(new Extreme(Double.NaN, Index.ZERO), grid);
        }

        public List<ResultField> fields(Kind kind, String name) {
            return List.of(kind.field(value, name, "value"), Kind.DETAIL.field(at, name, "at"));
        }
    }

    public static Statistics unknown(Grid grid) {
        return new Statistics(Point.unknown(grid), Point.unknown(grid), Double.NaN);
    }

    @Override
    public List<ResultField> fields() {
        List<ResultField> fields = new ArrayList<>(max.fields(Kind.STATISTIC, "max"));
        fields.addAll(min.fields(Kind.STATISTIC, "min"));
        fields.add(Kind.STATISTIC.field(mean, "mean"));
        return fields;
    }
}
