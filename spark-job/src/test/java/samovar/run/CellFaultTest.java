package samovar.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import samovar.input.Cases;
import samovar.physics.BadInputException;

/** Bad input that only the tasks can see. */
class CellFaultTest {
    private static final String SPLIT = "run.chunks=[2]";
    private static final String BAR = """
            grid { cells = [64], size = [1] }
            materials.bar { conductivity = 1, density = 1, specific-heat = 1 }
            regions = [{ name = all, material = bar }]
            initial-temperature = 0
            boundaries.hot { face = x-min, temperature = 1 }
            time { end = 1, step = 0.25 }
            """;

    @TempDir
    Path folder;

    private Path bar;
    private Path out;

    @BeforeEach
    void writeCase() throws IOException {
        bar = Files.writeString(folder.resolve("bar.conf"), BAR);
        out = folder.resolve("out");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            materials.bar.conductivity=0.9 - x       | materials.bar.conductivity
            initial-temperature=sqrt(0.9 - x)        | initial-temperature
            regions.all.box={min = [0], max = [0.9]} | has no material
            """)
    void itIsRefusedByCheckAndByRunWhichLeavesNoFolder(String override, String cause) {
        assertThatThrownBy(() -> CellCheck.ifCheap(Cases.read(bar.toString(), List.of(override), new Configuration())))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause);
        assertThatThrownBy(() -> SolvedCase.of(bar, out, SPLIT, override))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("\n");
        assertThat(out).doesNotExist();
    }

    @Test
    void itCostsNoEarlierResult() throws IOException {
        SolvedCase.of(bar, out);
        String earlier = Files.readString(out.resolve("result.json"));

        assertThatThrownBy(() -> SolvedCase.of(bar, out, "materials.bar.conductivity=0.9 - x"))
                .isInstanceOf(BadInputException.class);
        assertThat(out.resolve("result.json")).hasContent(earlier);
    }

    @Test
    void oneThatShowsOnlyAfterSomeStepsKeepsThoseSteps() throws IOException {
        assertThatThrownBy(() -> SolvedCase.of(bar, out, SPLIT, "boundaries.hot.temperature=sqrt(0.6 - t + x)"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("boundaries.hot.temperature");
        // The third is cut short to follow the wall, whose formula ends at 0.6.
        assertThat(Files.readAllLines(out.resolve("history.csv")))
                .extracting(row -> row.split(",")[1])
                .containsExactly("time", "0.25", "0.5", "0.5625");
        assertThat(out.resolve("result.json")).content().contains("failed", "boundaries.hot.temperature");
    }

    @Test
    void oneThatShowsInTheFirstStepLeavesTheFolderFreeForTheMendedCase() {
        assertThatThrownBy(() -> SolvedCase.of(bar, out, SPLIT, "boundaries.hot.temperature=sqrt(0.01 - t + x)"))
                .isInstanceOf(BadInputException.class);
        assertThat(out).doesNotExist();
    }
}
