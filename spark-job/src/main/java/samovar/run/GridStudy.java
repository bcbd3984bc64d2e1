package samovar.run;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import samovar.input.Case;

/** Compares the results of one case on three grids. */
final class GridStudy {
    /** A solve's error may be this many times its tolerance, as a share of the values. */
    private static final double NOISE = 100;

    private GridStudy() {}

    /** The field {@code convergence}, from the results on each grid, the coarsest first. */
    static Map<String, Object> compare(List<JsonNode> results, Case input) {
        JsonNode finest = results.get(2);
        // At a high contrast the solver's error passes its tolerance, and shows in the balance.
        double imbalance = results.stream()
                .mapToDouble(result -> Math.abs(result.path("energy-imbalance").asDouble()))
                .max()
                .orElseThrow();
        double solved = Math.max(NOISE * input.solver().tolerance(), 2 * imbalance);
        double noise = Math.max(1e-12, Math.min(1e-6, solved));
        double temperature = Math.max(
                Math.abs(finest.at("/max/value").asDouble()),
                Math.abs(finest.at("/min/value").asDouble()));
        double flow = finest.path("heat-flow").properties().stream()
                .mapToDouble(one -> Math.abs(one.getValue().asDouble()))
                .max()
                .orElse(0);
        Map<String, Object> groups = new LinkedHashMap<>();
        groups.put("probes", compare(results, "probes", noise * temperature));
        groups.put("heat-flow", compare(results, "heat-flow", noise * flow));
        groups.values().removeIf(Map.of()::equals);
        return groups;
    }

    /** A probe that lies in void on any grid has no value there, and is left out. */
    private static Map<String, Object> compare(List<JsonNode> results, String group, double noise) {
        Map<String, Object> readings = new LinkedHashMap<>();
        results.get(2).path(group).fieldNames().forEachRemaining(name -> {
            double[] values = results.stream()
                    .mapToDouble(result -> result.path(group).path(name).asDouble(Double.NaN))
                    .toArray();
            if (Arrays.stream(values).allMatch(Double::isFinite)) {
                Extrapolation reading = new Extrapolation(values[0], values[1], values[2], noise);
                readings.put(name, reading.fields());
            }
        });
        return readings;
    }
}
