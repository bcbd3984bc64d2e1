package samovar.physics.fit;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import samovar.physics.adjoint.Output;

/**
 * What was measured.
 *
 * @param times of the rows, never falling; they mean nothing in a steady case
 * @param values a column after another
 */
@SuppressWarnings("ArrayRecordComponent")
public record Measurements(List<Output> columns, double[] times, double[] values) implements Serializable {
    private static final int MOST_SHOWN = 1000;

    /** Steps land on so many rows at most, and the rows between those are interpolated. */
    private static final int MOST_LANDINGS = 2000;

    double[] landings() {
        return rows(MOST_LANDINGS).mapToDouble(row -> times[row]).distinct().toArray();
    }

    /** Rows of the measured and the fitted values, by column, as result.json holds them. */
    Map<String, Object> beside(double[] fitted) {
        Map<String, Object> curves = new LinkedHashMap<>();
        for (int n = 0; n < columns.size(); n++) {
            int first = n * times.length;
            Map<String, double[]> curve = new LinkedHashMap<>();
            curve.put("time", rows(MOST_SHOWN).mapToDouble(row -> times[row]).toArray());
            curve.put(
                    "measured",
                    rows(MOST_SHOWN).mapToDouble(row -> values[first + row]).toArray());
            curve.put(
                    "fitted",
                    rows(MOST_SHOWN).mapToDouble(row -> fitted[first + row]).toArray());
            curves.put(columns.get(n).name(), curve);
        }
        return curves;
    }

    /** Evenly spread, with the first and the last. */
    private IntStream rows(int most) {
        int count = Math.min(most, times.length);
        return IntStream.range(0, count).map(n -> (int) ((long) n * (times.length - 1) / Math.max(1, count - 1)));
    }
}
