package samovar.cli;

import static samovar.run.NumberText.counts;
import static samovar.run.NumberText.number;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import samovar.api.Outcome;
import samovar.api.SweepOutcome;
import samovar.output.Json;
import samovar.run.RunPlan;
import samovar.run.SizeCheck;

/** The few lines that a command leaves on standard output. They are for people; programs read result.json. */
final class Summaries {
    private Summaries() {}

    static List<String> of(String name, RunPlan plan, boolean cellsChecked) {
        String heap = plan.heapBytes().isPresent()
                ? ", of " + SizeCheck.size(plan.heapBytes().getAsLong())
                : plan.executors() > 1 ? " on each executor" : " on a single executor; more would share it";
        return List.of(
                name + (cellsChecked ? " is valid." : " is valid as written. A run will also check its many cells."),
                row("cells", counts(plan.cells())),
                row("chunks", counts(plan.chunks())),
                row("solver", plan.solver().description()),
                row("executors", String.valueOf(plan.executors())),
                row("device", plan.device() + ", " + plan.deviceName()),
                row("memory", SizeCheck.size(plan.heapNeeded()) + " of Java heap" + heap));
    }

    static List<String> of(Outcome outcome) {
        JsonNode fields = Json.reread(outcome.json());
        List<String> lines = new ArrayList<>();
        lines.add(outcome.name() + " is solved.");
        if (fields.path("time").asDouble() > 0) {
            lines.add(row(
                    "steps",
                    fields.path("steps") + ", to time "
                            + number(fields.path("time").asDouble())));
        }
        if (fields.path("grid").has("accuracy-reached")) {
            List<Integer> cells = new ArrayList<>();
            fields.at("/grid/cells").forEach(count -> cells.add(count.asInt()));
            lines.add(row(
                    "cells",
                    counts(cells) + "; errors are at most "
                            + number(fields.at("/grid/accuracy-reached").asDouble(), 2) + " of their ranges"));
        }
        lines.add(row("iterations", fields.path("iterations").asText()));
        lines.addAll(new Answers(fields).lines());
        lines.add(row(
                "device",
                fields.path("device").asText() + ", "
                        + fields.path("device-name").asText()));
        if (fields.has("resumed-from")) {
            lines.add(row("resumed", "from step " + fields.path("resumed-from")));
        }
        if (fields.path("rollbacks").asInt() > 0) {
            lines.add(row("rollbacks", fields.path("rollbacks").asText()));
        }
        lines.add(row("seconds", seconds(fields.path("seconds"))));
        lines.add(row("results", outcome.folder()));
        return lines;
    }

    static List<String> of(SweepOutcome outcome) {
        String failures = outcome.failed() == 0 ? "all solved" : outcome.failed() + " failed; the table says why";
        List<String> lines = new ArrayList<>(List.of(
                outcome.name() + " is swept.",
                row("cases", outcome.cases() + ", " + failures),
                row("table", outcome.table())));
        outcome.percentiles().ifPresent(file -> lines.add(row("percentiles", file)));
        lines.add(row("results", outcome.folder()));
        return lines;
    }

    private static String seconds(JsonNode seconds) {
        return String.format(
                Locale.ROOT,
                "%.2f, of which solving %.2f",
                seconds.path("total").asDouble(),
                seconds.path("solve").asDouble());
    }

    static String row(String label, String value) {
        return String.format("  %-11s %s", label, value);
    }
}
