package samovar.sweep;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import samovar.input.Case;
import samovar.physics.Problem;
import samovar.physics.effective.EffectiveProblem;
import samovar.physics.heat.HeatProblem;
import samovar.physics.model.HeatModel;

/** The result fields that a sweep's table holds. They follow from the cases as written, and not from how any ended. */
final class Columns {
    /**
     * A field of result.json.
     *
     * @param path in a list of coordinates, an axis names the place
     * @param isMeasure whether it is an answer worth plotting
     */
    record Column(List<String> path, boolean isMeasure) {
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
        Problem problem = input.problem();
        if (problem instanceof EffectiveProblem sample) {
            List.of("conductivity", "tortuosity", "percolates")
                    .forEach(field -> sample.axes().forEach(axis -> measure("effective", field, axis.label())));
            addFractions(sample.model());
        } else {
            addExtreme("max", problem);
            addExtreme("min", problem);
            measure("mean");
        }
        if (problem instanceof HeatProblem heat) {
            addExtreme("peak", problem);
            detail("peak", "time");
            addReadings(heat.model(), !input.coarser().isEmpty());
            addFractions(heat.model());
        }
        if (input.deck() != null) {
            List.of("volume", "mass", "energy", "u").forEach(total -> measure("tealeaf", total));
        }
        detail("energy-imbalance");
    }

    private void addReadings(HeatModel model, boolean isStudied) {
        model.probes().forEach(probe -> addReading("probes", probe.name(), isStudied));
        model.regions().stream()
                .flatMap(region -> Stream.ofNullable(region.name()))
                .forEach(name -> List.of("mean", "max", "peak").forEach(field -> measure("regions", name, field)));
        model.boundaries().forEach(boundary -> addReading("heat-flow", boundary.name(), isStudied));
    }

    private void addReading(String group, String name, boolean isStudied) {
        measure(group, name);
        if (isStudied) {
            List.of("order", "extrapolated", "error").forEach(field -> detail("convergence", group, name, field));
        }
    }

    private void addFractions(HeatModel model) {
        model.materials().forEach(material -> measure("materials", material.name(), "fraction"));
        measure("materials", "void", "fraction");
    }

    private void addExtreme(String name, Problem problem) {
        measure(name, "value");
        problem.grid().axes().forEach(axis -> detail(name, "at", axis.label()));
    }

    private void addEffort(Case input) {
        List.of("steps", "time", "iterations", "rollbacks", "resumed-from", "device", "device-name")
                .forEach(this::detail);
        input.problem().grid().axes().forEach(axis -> detail("chunks", axis.label()));
        List.of("total", "setup", "solve").forEach(phase -> detail("seconds", phase));
    }

    private void measure(String... path) {
        all.add(new Column(List.of(path), true));
    }

    private void detail(String... path) {
        all.add(new Column(List.of(path), false));
    }
}
