package samovar.sweep;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import samovar.input.settings.Setting;
import samovar.input.sweep.Point;
import samovar.input.sweep.Sweep;
import samovar.input.table.CaseTable;
import samovar.output.Csv;
import samovar.storage.Location;
import samovar.storage.Resources;
import samovar.sweep.Columns.Column;

/** The table of a sweep: a row for each case, with its name, status, error and version, the swept keys and the results. */
public final class SweepTable {
    static final List<String> FIRST = List.of("case", "status", "error", "version");

    private final List<String> headers;
    private final List<String> measures;
    private final List<List<String>> rows;

    SweepTable(Sweep sweep, Function<Point, CaseResult> results) {
        List<Column> columns = Columns.of(sweep.cases());
        headers = headers(sweep, columns);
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

    /** The columns that the sweep's table will have. A swept key is a number if all of its values are. */
    public static List<TypedColumn> columns(Sweep sweep) {
        List<Column> results = Columns.of(sweep.cases());
        List<Class<?>> types = new ArrayList<>(Collections.nCopies(FIRST.size(), String.class));
        for (String key : sweep.keys()) {
            boolean isNumber = !CaseTable.isTag(key)
                    && sweep.points().stream()
                            .map(point -> point.valueOf(key))
                            .allMatch(value -> value.isEmpty() || Setting.isNumber(value));
            types.add(isNumber ? Double.class : String.class);
        }
        results.forEach(column -> types.add(column.type()));
        List<String> headers = headers(sweep, results);
        return IntStream.range(0, types.size())
                .mapToObj(n -> new TypedColumn(headers.get(n), types.get(n)))
                .toList();
    }

    /** The rows of a table that has been written, by their headers, with each text as it was given. */
    public static List<Map<String, String>> read(Location file) throws IOException {
        List<List<String>> lines = Csv.parse(new String(file.read(), StandardCharsets.UTF_8));
        List<Map<String, String>> rows = new ArrayList<>();
        for (List<String> line : lines.subList(1, lines.size())) {
            Map<String, String> row = new LinkedHashMap<>();
            for (int n = 0; n < line.size(); n++) {
                String text = line.get(n);
                String bare = StringUtils.substring(text, 1);
                row.put(lines.get(0).get(n), cell(bare).equals(text) && !text.isEmpty() ? bare : text);
            }
            rows.add(row);
        }
        return rows;
    }

    /** Where a swept key has a result's name, as a probe's does, the key keeps it. */
    private static List<String> headers(Sweep sweep, List<Column> results) {
        Stream<List<String>> keys =
                Stream.concat(FIRST.stream(), sweep.keys().stream()).map(List::of);
        return Csv.headers(
                Stream.concat(keys, results.stream().map(Column::path)).toList());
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
