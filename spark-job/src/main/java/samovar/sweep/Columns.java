package samovar.sweep;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import samovar.input.Case;
import samovar.input.settings.Refinement;
import samovar.result.ResultField;

/** The result fields that a sweep's table holds. They follow from the cases as written, and not from how any ended. */
final class Columns {
    /**
     * A field of result.json.
     *
     * @param path in a list of coordinates, an axis names the place
     * @param isMeasure whether it is an answer worth plotting
     */
    record Column(List<String> path, boolean isMeasure, Class<?> type) {
        JsonNode in(JsonNode result) {
            JsonNode node = result;
            for (String name : path) {
                node = node.isArray() ? node.path("xyz".indexOf(name)) : node.path(name);
            }
            return node;
        }
    }

    private final Set<Column> all = new LinkedHashSet<>();

    private Columns() {}

    static List<Column> of(List<Case> cases) {
        Columns columns = new Columns();
        cases.forEach(columns::addAnswers);
        cases.forEach(columns::addEffort);
        return List.copyOf(columns.all);
    }

    private void addAnswers(Case input) {
        Refinement refinement = input.refinement();
        for (ResultField field : input.problem().unknownResults().fields()) {
            field.columns()
                    .forEach(column -> all.add(new Column(
                            column.path(),
                            column.kind() != ResultField.Kind.DETAIL,
                            column.value() instanceof Boolean ? Boolean.class : Double.class)));
            if (field.kind().isStudied()
                    && !(field.value() instanceof Boolean || field.value() instanceof List)
                    && refinement != null) {
                for (String figure :
                        refinement.isAutomatic() ? List.of("error") : List.of("order", "extrapolated", "error")) {
                    detail(
                            Double.class,
                            Stream.of(List.of("convergence"), field.path(), List.of(figure))
                                    .flatMap(List::stream)
                                    .toArray(String[]::new));
                }
            }
        }
    }

    private void addEffort(Case input) {
        detail(Long.class, "steps");
        detail(Double.class, "time");
        List.of("iterations", "rollbacks", "resumed-from").forEach(count -> detail(Long.class, count));
        List.of("device", "device-name").forEach(name -> detail(String.class, name));
        Refinement refinement = input.refinement();
        if (refinement != null && refinement.isAutomatic()) {
            detail(Boolean.class, "grid", "accuracy-reached");
            input.problem().grid().axes().forEach(axis -> detail(Long.class, "grid", "cells", axis.label()));
        }
        input.problem().grid().axes().forEach(axis -> detail(Long.class, "chunks", axis.label()));
        List.of("total", "setup", "solve").forEach(phase -> detail(Double.class, "seconds", phase));
    }

    private void detail(Class<?> type, String... path) {
        all.add(new Column(List.of(path), false, type));
    }
}
