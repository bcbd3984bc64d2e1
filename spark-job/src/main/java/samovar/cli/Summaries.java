package samovar.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import samovar.output.Result;
import samovar.run.Preview;

/** The few lines that a command leaves on standard output. They are for people; programs read result.json. */
final class Summaries {
    private Summaries() {}

    static List<String> of(String name, Preview preview, boolean cellsChecked) {
        String heap = preview.heapBytes().isPresent()
                ? ", of " + Preview.size(preview.heapBytes().getAsLong())
                : preview.executors() > 1 ? " on each executor" : " on a single executor; more would share it";
        return List.of(
                name + (cellsChecked ? " is valid." : " is valid as written. A run will also check its many cells."),
                row("cells", counts(preview.cells())),
                row("chunks", counts(preview.chunks())),
                row("solver", preview.solver().description()),
                row("executors", String.valueOf(preview.executors())),
                row("device", preview.device() + ", " + preview.deviceName()),
                row("memory", Preview.size(preview.heapNeeded()) + " of Java heap" + heap));
    }

    static List<String> of(String name, Result result, String folder) {
        JsonNode fields = result.json();
        List<String> lines = new ArrayList<>();
        lines.add(name + " is solved.");
        if (fields.path("time").asDouble() > 0) {
            lines.add(row(
                    "steps",
                    fields.path("steps") + ", to time "
                            + number(fields.path("time").asDouble())));
        }
        lines.add(row("iterations", fields.path("iterations").asText()));
        lines.addAll(new Answers(fields).lines());
        lines.add(row(
                "device",
                fields.path("device").asText() + ", "
                        + fields.path("device-name").asText()));
        lines.add(row("seconds", seconds(fields.path("seconds"))));
        lines.add(row("results", folder));
        return lines;
    }

    /** Such as {@code 3 x 2}. */
    static String counts(List<Integer> perAxis) {
        return perAxis.stream().map(String::valueOf).collect(Collectors.joining(" x "));
    }

    /** Ten significant digits. */
    static String number(double value) {
        return number(value, 10);
    }

    /** So many significant digits, less the zeros that end a fraction. */
    static String number(double value, int digits) {
        return String.format(Locale.ROOT, "%." + digits + "g", value)
                .replaceFirst("(?:\\.0*|(\\.\\d*?)0*)(e|$)", "$1$2");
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
