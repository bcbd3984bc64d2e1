package samovar.output.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import samovar.grid.Spacing;
import samovar.input.sweep.Sweep;

/** Makes a sweep's report.html, which plots its answers against the swept keys. It is as safe and as bounded as a {@link Page}. */
public final class SweepPage {
    private static final int MOST_CELLS = 200_000;
    private static final int MOST_MEASURES = 60;
    private static final int LONGEST_CELL = 400;

    /** Where the table's swept keys begin, after the case's name, status, error and version. */
    private static final int FIRST_KEY = 4;

    private SweepPage() {}

    /** Takes the table, the headers of its columns that are worth plotting, and any percentiles under their header. */
    public static String of(
            Sweep sweep,
            List<String> headers,
            List<String> measures,
            List<List<String>> rows,
            List<List<String>> percentiles) {
        ObjectNode data = Page.JSON.createObjectNode().put("name", Report.shortened(sweep.name()));
        data.putPOJO(
                "cells",
                sweep.cases().get(0).problem().grid().spacings().stream()
                        .map(Spacing::cells)
                        .toList());
        data.putPOJO("cases", column(rows, 0)).putPOJO("errors", column(rows, 2));
        ArrayNode keys = data.putArray("keys");
        for (int n = 0; n < sweep.keys().size(); n++) {
            keys.addObject()
                    .put("name", Report.shortened(sweep.keys().get(n)))
                    .put("isDrawn", sweep.drawn().contains(sweep.keys().get(n)))
                    .putPOJO("values", column(rows, FIRST_KEY + n));
        }
        data.putPOJO(
                "percentiles",
                percentiles.stream()
                        .limit(
                                percentiles.isEmpty()
                                        ? 0
                                        : MOST_CELLS / percentiles.get(0).size())
                        .map(row -> row.stream().map(Report::shortened).toList())
                        .toList());
        // Those that vary come first.
        ArrayNode plotted = data.putArray("measures");
        measures.stream()
                .map(headers::indexOf)
                .sorted(Comparator.comparing(n -> rows.stream()
                                .map(row -> row.get(n))
                                .filter(cell -> !cell.isEmpty())
                                .distinct()
                                .count()
                        < 2))
                .limit(Math.min(MOST_MEASURES, MOST_CELLS / rows.size()))
                .forEach(n -> plotted.addObject()
                        .put("name", Report.shortened(headers.get(n)))
                        .putPOJO("values", column(rows, n)));
        return Page.fill("sweep.html", data);
    }

    private static List<String> column(List<List<String>> rows, int n) {
        return rows.stream()
                .map(row -> StringUtils.abbreviate(row.get(n), LONGEST_CELL))
                .toList();
    }
}
