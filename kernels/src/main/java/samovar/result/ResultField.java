package samovar.result;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import samovar.grid.Axis;

/**
 * One reported value.
 *
 * @param path its name in result.json, after those of the groups that hold it
 * @param value a number, a truth value, or a list with one of these for each axis; null where there is no answer
 */
public record ResultField(
        Kind kind, List<String> path, @Nullable Object value) implements Serializable {
    /** What a value is, which decides how it is shown. */
    public enum Kind {
        /** The highest, lowest or mean temperature. */
        STATISTIC,
        PROBE,
        REGION_MAX,
        /** Any other temperature. */
        TEMPERATURE,
        HEAT_FLOW,
        /** Any other answer that is worth plotting against a swept key. */
        ANSWER,
        /** Where or when an answer was found, or what it took. */
        DETAIL;

        public ResultField field(@Nullable Object value, String... path) {
            return new ResultField(this, List.of(path), value);
        }

        /** Whether a grid study extrapolates it. */
        public boolean isStudied() {
            return this != DETAIL;
        }

        public boolean isTemperature() {
            return this == STATISTIC || this == PROBE || this == REGION_MAX || this == TEMPERATURE;
        }
    }

    /** Its columns in a table: itself or, for a list, one for each axis. */
    public List<ResultField> columns() {
        if (!(value instanceof List<?> byAxis)) {
            return List.of(this);
        }
        return IntStream.range(0, byAxis.size())
                .mapToObj(n -> new ResultField(
                        kind,
                        Stream.concat(path.stream(), Stream.of(Axis.ALL.get(n).label()))
                                .toList(),
                        byAxis.get(n)))
                .flatMap(column -> column.columns().stream())
                .toList();
    }
}
