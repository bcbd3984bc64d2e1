package samovar.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import samovar.CsvRows;

/**
 * Every row of the reference cases' tables. A row is {@code samovar run CASE OVERRIDE}, which must give the {@code
 * value} in a {@code field} of result.json, or be refused with the word of its {@code refusal}.
 */
class SharedCasesTest {
    private static final Path CASES =
            Path.of(System.getProperty("samovar.root")).normalize().resolveSibling("shared/cases");

    /** The folders whose expected.tsv is run. */
    private static final List<String> FOLDERS = List.of("files", "as-drawn", "chip", "in-time", "inverse");

    /**
     * Rows whose value is wrong. Kirchhoff's integral of k from 400 K equals q L = 10⁴ W/m at the face, where the probe
     * is. Up to 500 K it is 8755, and 76.2 d − 0.0715 d² = 1245 gives d = 16.597. The table's 515.3 is the last cell's.
     */
    private static final Map<String, String> ERRATA = Map.of("files/k-table.conf  probes.top", "516.597");

    private record Run(FinishedCommand command, Path out) {}

    /** Rows that differ only in their field share a run. */
    private final Map<List<Object>, Run> runs = new HashMap<>();

    @TempDir
    Path results;

    @TestFactory
    Stream<DynamicTest> aCaseGivesItsKnownValueOrItsRefusal() {
        assumeTrue(Files.isDirectory(CASES), "the reference cases are not in " + CASES);
        Stream.Builder<DynamicTest> tests = Stream.builder();
        for (String folder : FOLDERS) {
            Path table = CASES.resolve(folder).resolve("expected.tsv");
            List<Map<String, String>> rows = CsvRows.of(table);
            assertThat(rows).as("the rows of %s", table).isNotEmpty();
            for (Map<String, String> row : rows) {
                String name = String.join(" ", folder + "/" + row.get("case"), row.get("override"), row.get("field"));
                tests.add(dynamicTest(
                        name, () -> check(name, row, run(table.resolveSibling(row.get("case")), row.get("override")))));
            }
        }
        return tests.build();
    }

    private Run run(Path file, String override) {
        return runs.computeIfAbsent(List.of(file, override), key -> {
            Path out = results.resolve("run-" + runs.size());
            Stream<Object> arguments =
                    Stream.<Object>of("run", file, "--out", out, override).filter(word -> !word.equals(""));
            return new Run(FinishedCommand.withNoSession(arguments.toArray()), out);
        });
    }

    private static void check(String name, Map<String, String> row, Run run) throws IOException {
        FinishedCommand command = run.command;
        if (row.get("value").isEmpty() || !row.get("refusal").isEmpty() && command.status() == 2) {
            assertThat(command.status()).as("%s: %s", name, command.err()).isEqualTo(2);
            assertThat(command.err()).as(name).contains(row.get("refusal")).doesNotContain("\tat ");
            return;
        }
        assertThat(command.status()).as("%s: %s", name, command.err()).isZero();
        JsonNode found = field(FinishedCommand.resultIn(run.out), row.get("field"));
        double value = Double.parseDouble(ERRATA.getOrDefault(name, row.get("value")));
        double tolerance = value == 0 ? 1e-9 : Math.abs(value) * Double.parseDouble(row.get("rel_tol"));
        assertThat(found.isNumber()).as("%s is a number, not '%s'", name, found).isTrue();
        assertThat(found.asDouble()).as("%s: %s", name, row.get("source")).isCloseTo(value, within(tolerance));
    }

    /** At a dotted name, or at {@code sensitivity:OF:TO}. */
    private static JsonNode field(JsonNode result, String name) {
        for (JsonNode one : result.path("sensitivity")) {
            if (name.equals("sensitivity:" + one.path("of").asText() + ":"
                    + one.path("to").asText())) {
                return one.path("value");
            }
        }
        return result.at("/" + name.replace('.', '/'));
    }
}
