package samovar.sweep;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import samovar.input.settings.Setting;
import samovar.input.sweep.Point;
import samovar.input.sweep.Sweep;
import samovar.output.Csv;
import samovar.storage.Resources;
import samovar.sweep.Columns.Column;

/** The table of a sweep: a row for each case, with its name, status, error and version, the swept keys and the results. */
final class SweepTable {
    static final List<String> FIRST = List.of("case", "status", "error", "version");

    private final List<String> headers;
    private final List<String> measures;
    private final List<List<String>> rows;

    SweepTable(Sweep sweep, Function<Point, CaseResult> results) {
        List<Column> columns = Columns.of(sweep.cases());
        // Where a swept key has a result's name, as a probe's does, the key keeps it.
        Stream<List<String>> keys =
                Stream.concat(FIRST.stream(), sweep.keys().stream()).map(List::of);
        headers = Csv.headers(
                Stream.concat(keys, columns.stream().map(Column::path)).toList());
        int before = headers.size() - columns.size();
        measures = IntStream.range(0, columns.size())
                .filter(n -> columns.get(n).isMeasure())
                .mapToObj(n -> headers.get(before + n))
                .toList();
        rows = sweep.points().stream()
                .map(point ->
                        row(point, sweep.keys(), columns, results.apply(point).fields()))
                .toList();
    }

    List<String> headers() {
        return headers;
    }

    /** The headers of the answers that are worth plotting. */
    List<String> measures() {
        return measures;
    }

    List<List<String>> rows() {
        return rows;
    }

    String csv() {
        return csv(Stream.concat(Stream.of(headers), rows.stream()).toList());
    }

    static String csv(List<List<String>> lines) {
        return lines.stream()
                .map(cells -> Csv.line(cells.stream().map(SweepTable::cell).toList()) + "\n")
                .collect(Collectors.joining());
    }

    private static List<String> row(Point point, List<String> keys, List<Column> columns, JsonNode result) {
        List<String> cells = new ArrayList<>(List.of(
                point.name(),
                result.path("status").asText(),
                StringUtils.normalizeSpace(result.path("error").asText()),
                Resources.version()));
        keys.forEach(key -> cells.add(point.valueOf(key)));
        columns.forEach(column -> cells.add(column.in(result).asText("")));
        return cells;
    }

    /** An apostrophe keeps a spreadsheet from taking the user's text for a formula. */
    private static String cell(String text) {
        return !text.isEmpty() && "=+-@\t\r".indexOf(text.charAt(0)) >= 0 && !Setting.isNumber(text)
                ? "'" + text
                : text;
    }
}
