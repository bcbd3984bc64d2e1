package samovar.sweep;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import samovar.input.Case;
import samovar.output.Csv;
import samovar.output.Json;
import samovar.sweep.Columns.Column;

/** A single run, in the columns that a sweep's table has for its results. */
public final class RunRow {
    private RunRow() {}

    public static List<TypedColumn> columns(Case input) {
        List<Column> columns = Columns.of(List.of(input));
        List<String> headers = headers(columns);
        return IntStream.range(0, columns.size())
                .mapToObj(n -> new TypedColumn(headers.get(n), columns.get(n).type()))
                .toList();
    }

    /** The text in each column, from the contents of result.json. */
    public static Map<String, String> cells(Case input, String json) {
        JsonNode result = Json.reread(json);
        List<Column> columns = Columns.of(List.of(input));
        List<String> headers = headers(columns);
        Map<String, String> cells = new LinkedHashMap<>();
        for (int n = 0; n < columns.size(); n++) {
            cells.put(headers.get(n), columns.get(n).in(result).asText(""));
        }
        return cells;
    }

    private static List<String> headers(List<Column> columns) {
        return Csv.headers(columns.stream().map(Column::path).toList());
    }
}
