package samovar.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;
import org.apache.commons.lang3.StringUtils;
import samovar.physics.Diffusant;
import samovar.run.NumberText;

/** The physical answers of a result, as rows of a summary. */
final class Answers {
    private static final int MOST_NAMES = 12;

    private final JsonNode fields;
    private final int digits;
    private final List<String> lines = new ArrayList<>();

    /** What follows a value, by its node. */
    private final Map<JsonNode, String> errors = new IdentityHashMap<>();

    Answers(JsonNode fields) {
        this.fields = fields;
        // A deck's figures are compared with TeaLeaf's, digit by digit.
        this.digits = fields.has("tealeaf") ? 10 : 6;
        boolean isAutomatic = fields.path("grid").has("accuracy-reached");
        if (isAutomatic) {
            noteErrors(fields, fields.path("convergence"));
        }
        temperatures();
        fields.path("tealeaf").properties().forEach(total -> add(total.getKey(), number(total.getValue())));
        table("probes", fields.path("probes"), (name, value) -> number(value));
        table("regions", fields.path("regions"), (name, region) -> statistics(region));
        Diffusant diffusant = fields.has("mass-imbalance") ? Diffusant.SPECIES : Diffusant.HEAT;
        table(
                diffusant.flowKey().replace('-', ' '),
                fields.path(diffusant.flowKey()),
                (name, inward) -> flow(inward, diffusant.flowUnit()));
        table(
                "terminals",
                fields.at("/electric/voltage"),
                (name, volts) -> number(volts) + " V, "
                        + number(fields.at("/electric/current").path(name)) + " A");
        if (fields.has("electric")) {
            add("joule heat", number(fields.at("/electric/power")) + " W");
        }
        table("controls", fields.path("controls"), (name, value) -> number(value));
        if (!isAutomatic) {
            table("probe limit", fields.at("/convergence/probes"), (name, study) -> limit(study));
            table("flow limit", fields.path("convergence").path(diffusant.flowKey()), (name, study) -> limit(study));
        }
        if (fields.has("effective")) {
            table("fractions", fields.path("materials"), (name, material) -> number(material.path("fraction")));
            table("effective", fields.at("/effective/conductivity"), this::effective);
            String heading = "tensor";
            for (JsonNode row : fields.at("/effective/tensor")) {
                add(heading, listed(row));
                heading = "";
            }
            table(
                    "principal",
                    fields.at("/effective/principal"),
                    (name, one) -> number(one.path("value")) + " along " + listed(one.path("axis")));
        }
        impedance();
        String imbalance = diffusant.either("energy", "mass") + "-imbalance";
        if (fields.has(imbalance)) {
            add("imbalance", NumberText.number(fields.path(imbalance).asDouble(), 2));
        }
    }

    List<String> lines() {
        return List.copyOf(lines);
    }

    /** The tree under {@code convergence} has a study in the place of each value. */
    private void noteErrors(JsonNode value, JsonNode study) {
        if (value.isNumber()) {
            double error = study.path("error").asDouble();
            errors.put(value, study.has("singular") ? " +- no bound (singular)" : " +- " + NumberText.number(error, 2));
        } else {
            study.properties().forEach(member -> noteErrors(value.path(member.getKey()), member.getValue()));
        }
    }

    private void impedance() {
        table("resistance", fields.at("/impedance/resistance"), (name, to) -> number(to.path(name)) + " K/W");
        table("fit", fields.path("fit"), (name, estimate) -> estimate(estimate));
        if (fields.has("misfit")) {
            add(
                    "misfit",
                    NumberText.number(fields.at("/misfit/rms").asDouble(), 3) + " rms over "
                            + fields.at("/misfit/points") + " points");
        }
        table("sensitivity", ranked(fields.path("sensitivity")), (name, value) -> number(value));
        if (fields.has("reduced")) {
            add(
                    "reduced",
                    fields.at("/reduced/order") + " states, within "
                            + NumberText.number(fields.at("/reduced/error").asDouble(), 2) + " of the response");
        }
    }

    private void temperatures() {
        for (String extreme : List.of("min", "max")) {
            if (fields.has(extreme)) {
                add(extreme, located(fields.path(extreme)));
            }
        }
        if (fields.has("mean")) {
            add("mean", number(fields.path("mean")));
        }
        JsonNode peak = fields.path("peak");
        if (exceeds(peak.path("value"), fields.at("/max/value"))) {
            add("peak", located(peak) + ", at time " + number(peak.path("time")));
        }
    }

    /** A row for each name, under one label. */
    private void table(String label, JsonNode group, BiFunction<String, JsonNode, String> describe) {
        List<Map.Entry<String, JsonNode>> shown =
                group.properties().stream().limit(MOST_NAMES).toList();
        int width =
                shown.stream().mapToInt(entry -> entry.getKey().length()).max().orElse(0);
        String heading = label;
        for (Map.Entry<String, JsonNode> entry : shown) {
            add(
                    heading,
                    StringUtils.rightPad(entry.getKey(), width + 2) + describe.apply(entry.getKey(), entry.getValue()));
            heading = "";
        }
        if (group.size() > MOST_NAMES) {
            add("", "and " + (group.size() - MOST_NAMES) + " more in result.json");
        }
    }

    private String estimate(JsonNode estimate) {
        return number(estimate.path("value"))
                + (estimate.has("note")
                        ? ": " + estimate.path("note").asText()
                        : " +- " + NumberText.number(estimate.path("error").asDouble(), 2));
    }

    /** For each result in turn, the variables that move it most for a like share of themselves come first. */
    private static JsonNode ranked(JsonNode derivatives) {
        List<String> results = derivatives.findValuesAsText("of");
        ObjectNode ranked = JsonNodeFactory.instance.objectNode();
        StreamSupport.stream(derivatives.spliterator(), false)
                .sorted(Comparator.comparingInt(
                                (JsonNode one) -> results.indexOf(one.path("of").asText()))
                        .thenComparingDouble(one -> -Math.abs(one.path("scaled").asDouble())))
                .forEach(one -> ranked.set(
                        one.path("of").asText() + " by " + one.path("to").asText(), one.path("value")));
        return ranked;
    }

    private String located(JsonNode extreme) {
        return number(extreme.path("value")) + " at " + listed(extreme.path("at"));
    }

    private String listed(JsonNode numbers) {
        return StreamSupport.stream(numbers.spliterator(), false)
                .map(this::number)
                .collect(Collectors.joining(", ", "(", ")"));
    }

    private String statistics(JsonNode region) {
        if (!region.path("mean").isNumber()) {
            return "no solid cells";
        }
        String peak = exceeds(region.path("peak"), region.path("max")) ? ", peak " + number(region.path("peak")) : "";
        return "mean " + number(region.path("mean")) + ", max " + number(region.path("max")) + peak;
    }

    private String flow(JsonNode watts, String unit) {
        double inward = watts.asDouble();
        return NumberText.number(Math.abs(inward), digits) + errors.getOrDefault(watts, "") + " " + unit
                + (inward == 0 ? "" : inward > 0 ? " in" : " out");
    }

    private String effective(String axis, JsonNode conductivity) {
        JsonNode study = fields.path("effective");
        return study.path("percolates").path(axis).asBoolean()
                ? "conductivity " + number(conductivity) + ", tortuosity "
                        + number(study.path("tortuosity").path(axis))
                : "conductivity 0: no path joins the two ends";
    }

    private String limit(JsonNode study) {
        return study.has("note")
                ? study.path("note").asText()
                : number(study.path("extrapolated")) + ", order "
                        + NumberText.number(study.path("order").asDouble(), 3) + "; the finest grid is within "
                        + NumberText.number(study.path("error").asDouble(), 2);
    }

    /** A peak is worth showing only where it has passed. */
    private static boolean exceeds(JsonNode peak, JsonNode max) {
        return peak.isNumber() && peak.asDouble() > max.asDouble();
    }

    private void add(String label, String value) {
        lines.add(Summaries.row(label, value));
    }

    private String number(JsonNode value) {
        return NumberText.number(value.asDouble(Double.NaN), digits) + errors.getOrDefault(value, "");
    }
}
