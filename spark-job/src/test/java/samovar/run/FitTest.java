package samovar.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import samovar.input.Case;
import samovar.input.Cases;
import samovar.output.ResultFolder;
import samovar.physics.BadInputException;

class FitTest {
    /** A lump that cools: T = 20 + 80 exp(−h t / ρ c L), with h = 30 in the log. */
    private static final String LUMP = """
            vars { h = 10, rho = 1000 }
            grid { cells = [1], size = [0.01] }
            materials.m { conductivity = 1e6, density = ${vars.rho}, specific-heat = 600 }
            regions = [{ name = lump, material = m }]
            boundaries.air { face = x-max, convection { h = ${vars.h}, ambient = 20 } }
            initial-temperature = 100
            time { end = 100, step = 10 }
            fit { vars.h { min = 1, max = 100 }, measured = log.csv }
            output.formats = []
            run.device = cpu
            """;

    private static final double NOISE = 0.1;

    @TempDir
    Path folder;

    private Path file;

    @BeforeEach
    void writeTheCaseAndItsLog() throws IOException {
        Random random = new Random(1);
        Files.writeString(
                folder.resolve("log.csv"),
                IntStream.rangeClosed(1, 10)
                        .mapToObj(row -> 10 * row + ","
                                + (20 + 80 * Math.exp(-10 * row / 200.0) + NOISE * random.nextGaussian()) + "\n")
                        .collect(Collectors.joining("", "time (s),Lump\n", "")));
        file = Files.writeString(folder.resolve("lump.conf"), LUMP);
    }

    @Test
    void theValueAndItsErrorAreThoseOfTheFormula() {
        SolvedCase solved = SolvedCase.here(file);
        double slopes = IntStream.rangeClosed(1, 10)
                .mapToDouble(row -> Math.pow(80 * 10 * row / 6000.0 * Math.exp(-10 * row / 200.0), 2))
                .sum();
        double error = solved.get("misfit.rms") * Math.sqrt(10 / 9.0 / slopes);
        assertThat(solved.get("misfit.rms")).isCloseTo(NOISE, within(0.5 * NOISE));
        assertThat(solved.get("fit.h.error")).isCloseTo(error, within(0.01 * error));
        assertThat(solved.get("fit.h.value")).isCloseTo(30, within(3 * error));
        assertThat(solved.get("mean")).isCloseTo(20 + 80 * Math.exp(-0.5), within(NOISE));
    }

    @Test
    void valuesThatOnlyCountTogetherAreNamedAndHaveNoError() {
        SolvedCase solved = SolvedCase.here(file, "fit.vars.rho={min=100,max=1e4}");
        assertThat(solved.result().at("/fit/h/error").isNull()).isTrue();
        assertThat(solved.result().at("/fit/h/indistinct-from/0").asText()).isEqualTo("rho");
        assertThat(solved.get("fit.h.value") / solved.get("fit.rho.value")).isCloseTo(0.03, within(2e-4));
    }

    @Test
    void aValueOnItsBoundSaysSo() {
        SolvedCase solved = SolvedCase.here(file, "fit.vars.h.max=20");
        assertThat(solved.get("fit.h.value")).isCloseTo(20, within(1e-12));
        assertThat(solved.result().at("/fit/h/note").asText()).contains("bound");
    }

    @Test
    void aFitThatWasStoppedRepeatsNoTrial() {
        List<String> whole = new ArrayList<>();
        String expected = run("whole", whole, Integer.MAX_VALUE);
        List<String> parts = new ArrayList<>();
        assertThatThrownBy(() -> run("parts", parts, 2)).isInstanceOf(CancellationException.class);
        assertThat(run("parts", parts, Integer.MAX_VALUE)).isEqualTo(expected);
        assertThat(parts).hasSizeGreaterThan(2).isEqualTo(whole);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            vars.h=500 | must lie between min and max
            fit.vars.hh={min=1,max=2} | did you mean vars.h?
            regions.lump.name=block | no column is named after a probe or a region
            grid.cells=null | must give grid.cells
            """)
    void aFitThatCannotBeMadeIsRefused(String override, String message) {
        assertThatThrownBy(() -> SolvedCase.here(file, override))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    private String run(String out, List<String> trials, int most) {
        Configuration hadoop = new Configuration();
        Case input = Cases.read(file.toString(), List.of(), hadoop);
        Observer stopper = new Observer() {
            @Override
            public void note(String line) {
                if (trials.size() == most) {
                    throw new CancellationException();
                }
                trials.add(line);
            }
        };
        return new SolvedCase(Runner.runHere(
                                input,
                                ResultFolder.open(input, folder.resolve(out).toString(), false, hadoop),
                                stopper)
                        .json())
                .bits();
    }
}
