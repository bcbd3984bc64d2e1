package samovar.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import samovar.physics.BadInputException;

/** Folders that a release wrote. They are never made again: a later format adds its own, and a migration. */
class StoredFormatsTest {
    private static final Path FORMAT_1 = TestRun.CASES.resolveSibling("format-1");

    @TempDir
    Path out;

    @Test
    void aFinishedFolderIsKnownAsItsRunAndItsFieldStartsAnother() throws IOException {
        TestRun finished = stored("finished", "plate.conf time.end=0.2 time.tolerance=1e-2 output.every=0.1");
        Map<String, String> before = finished.bits();

        assertThat(finished.runHere(Observer.NONE)).isEqualTo(finished.result());
        assertThat(finished.bits()).isEqualTo(before);

        JsonNode next = finished.in(out.resolve("next"))
                .with("initial-temperature={file=\"" + finished.out().resolve("fields.zarr") + "\"}", "time.end=1e-9")
                .runHere(Observer.NONE);
        assertThat(next.path("mean").asDouble())
                .isCloseTo(finished.result().path("mean").asDouble(), within(1e-5));
    }

    /** A later solver may round otherwise, so the answers are held to its tolerance and not to the bit. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "transient | 2 | plate.conf time.end=0.2 time.tolerance=1e-2 output.every=0.1",
                "deck      | 4 | pipe.in solver.method=chebyshev",
                "steady    | 0 | plate.conf vars.steel=\"50*(T/300)^2\"",
                "study     | 1 | sample.conf solver.method=ppcg"
            })
    void aSnapshotIsCarriedOnToTheAnswerOfAFreshRun(String name, int step, String line) throws IOException {
        TestRun unfinished = stored(name, line);

        JsonNode resumed = unfinished.runHere(Observer.NONE);

        JsonNode fresh = unfinished.in(out.resolve("fresh")).runHere(Observer.NONE);
        String answer = fresh.has("effective") ? "/effective/conductivity/y" : "/max/value";
        assertThat(resumed.path("resumed-from").asInt(-1)).isEqualTo(step);
        assertThat(resumed.at(answer).asDouble()).isCloseTo(fresh.at(answer).asDouble(Double.NaN), within(1e-6));
        assertThat(Files.readAllLines(unfinished.out().resolve("history.csv")))
                .hasSize(1 + fresh.path("steps").asInt());
    }

    /** Their discs were staircases, so their answers are neither printed nor carried on. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "finished  | plate.conf time.end=0.2 time.tolerance=1e-2 output.every=0.1",
                "transient | plate.conf time.end=0.2 time.tolerance=1e-2 output.every=0.1",
                "steady    | plate.conf vars.steel=\"50*(T/300)^2\"",
                "study     | sample.conf solver.method=ppcg"
            })
    void aFolderWithCurvedShapesIsAnotherRunAndIsLeftWhole(String name, String line) throws IOException {
        TestRun old = stored("curved/" + name, "curved/" + line);
        assertThatThrownBy(() -> old.runHere(Observer.NONE))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("--overwrite");
        assertThat(PathUtils.directoryAndFileContentEquals(old.out(), FORMAT_1.resolve("curved/" + name)))
                .isTrue();
    }

    /** It has no value in the cells whose centres lie in its hole, though they hold some solid. */
    @Test
    void theFieldOfAStaircaseStartsTheCurvedPart() throws IOException {
        TestRun finished = stored("curved/finished", "curved/plate.conf");
        JsonNode next = finished.in(out.resolve("next"))
                .with("initial-temperature={file=\"" + finished.out().resolve("fields.zarr") + "\"}", "time.end=1e-9")
                .runHere(Observer.NONE);
        assertThat(next.path("mean").asDouble())
                .isCloseTo(finished.result().path("mean").asDouble(), within(0.1));
    }

    private TestRun stored(String name, String line) throws IOException {
        FileUtils.copyDirectory(
                FORMAT_1.resolve(name).toFile(), out.resolve(name).toFile());
        return TestRun.of("../format-1/" + line, out.resolve(name));
    }
}
