package samovar.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A body of 1 J/K that nothing cools: its mean temperature is the joules that it was given. */
class LoadIntegralsTest {
    private static final String BODY = """
            grid { cells = [2], size = [1] }
            materials.m { conductivity = 1, density = 1, specific-heat = 1 }
            regions = [{ material = m }]
            initial-temperature = 0
            time.end = 1
            """;

    private static final List<String> SCHEMES = List.of("second-order", "backward-euler", "explicit");

    @TempDir
    Path folder;

    @Test
    void randomPulseTrainsAndTablesGiveTheirIntegralInAnySteps() throws IOException {
        Random random = new Random(16);
        for (int trial = 0; trial < 18; trial++) {
            int pulses = 1 + random.nextInt(6);
            double period = 1.0 / pulses;
            double width = period * Math.pow(10, -1.5 - 5 * random.nextDouble());
            double delay = period * (0.2 + 0.5 * random.nextDouble());
            String load = trial % 2 == 0
                    ? "step(%s - mod(t - %s, %s)) / %1$s".formatted(width, delay, period)
                    : "exp(-((mod(t, %3$s) - %2$s) / %1$s)^2) / (%1$s * sqrt(pi))".formatted(width, delay, period);
            double logged = writeLog(random);
            String step = trial % 9 < 3 ? "auto" : Double.toString(0.01 + 0.09 * random.nextDouble());

            SolvedCase body = solved(
                    "regions += { power = \"%s\" }\nboundaries.in { face = x-min, flux.table = log.csv }"
                            .formatted(load),
                    "time.tolerance=0.03",
                    "time.step=" + step,
                    "time.scheme=" + SCHEMES.get(trial % 3));

            assertThat(body.get("mean"))
                    .as("%s, step %s", load, step)
                    .isCloseTo(pulses + logged, withinPercentage(1e-5));
        }
    }

    /** The body follows its load within a nanosecond, so nothing of the pulse is left at the end of a long step. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "exp(-((t - 0.7123) / 1e-5)^2)",
                "step(1e-5 - abs(sin(t - 0.7123)))",
                "exp(-((t - 0.7123 - 1e-9 * x) / 1e-5)^2)"
            })
    void automaticStepsResolveAShortLatePulse(String pulse) throws IOException {
        SolvedCase body = solved("regions += { source = \"1e9 * (%s - T)\" }".formatted(pulse), "time.tolerance=1e-3");

        assertThat(body.get("peak.value")).isCloseTo(1, withinPercentage(0.5));
    }

    @Test
    void aSpikeAtTheEndOfAFixedStepLeavesNoColdSpot() throws IOException {
        SolvedCase body = solved(
                "regions += { box { min = [0], max = [0.5] }, power = \"exp(-((t - 1) / 1e-6)^2) / (1e-6 * sqrt(pi))\" }",
                "time.step=0.1");

        assertThat(body.get("mean")).isCloseTo(0.5, withinPercentage(1e-6));
        assertThat(body.get("min.value")).isBetween(0.0, 0.5);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "exp(-((x - 0.31)^2 + (y - 0.4)^2) / 1e-8 - z / 1e-6) / (pi * 1e-14)                 | 1e-6",
                "exp(-sqrt((x - 0.41)^2 + (y - 0.4)^2 + (z - 0.5)^2) / 1e-4) / (8 * pi * 1e-12)      | 1e-3",
                "step(1e-6 - (x - 0.31)^2 - (y - 0.4)^2) / (pi * 1e-6)                               | 1e-3",
                "0.5 + x - 0.5 + exp(-((x - 0.777) / 1e-7)^2) / (2e-7 * sqrt(pi))                    | 1e-6",
                "exp(-((x - 0.2 - 0.5 * t) / 0.02)^2) / (0.02 * sqrt(pi))                            | 1e-4"
            })
    void aSourceGivesItsIntegralHoweverNarrow(String source, double percent) throws IOException {
        SolvedCase body = solved(
                "regions += { source = \"%s\" }".formatted(source),
                "grid.cells=[5,3,2]",
                "grid.size=[1,1,1]",
                "time.step=0.5");

        assertThat(body.get("mean")).isCloseTo(1, withinPercentage(percent));
    }

    @Test
    void aBoxOrAPatchThatCutsACellTakesItsLoadOverTheOverlapAlone() throws IOException {
        SolvedCase body = solved("""
                regions += { box { min = [0.1, 0], max = [0.2, 1] }, source = "1e3 * x^2" }
                boundaries.in { face = x-min, box { min = [0, 0.7], max = [0, 0.8] }, flux = "20 * y" }
                initial-temperature = "exp(-y / 1e-5) / 1e-5"
                """, "grid.cells=[2,2]", "grid.size=[1,1]", "time.step=1");

        assertThat(body.get("mean")).isCloseTo(7 / 3.0 + 1.5 + 1, withinPercentage(1e-6));
    }

    /** Returns the log's integral. */
    private double writeLog(Random random) throws IOException {
        StringBuilder rows = new StringBuilder("time,q\n0,0\n");
        double[] times = DoubleStream.concat(random.doubles(random.nextInt(20)), DoubleStream.of(1))
                .sorted()
                .toArray();
        double integral = 0;
        double time = 0;
        double value = 0;
        for (double next : times) {
            double reading = Math.pow(10, 2 * random.nextDouble() - 1);
            integral += (next - time) * (value + reading) / 2;
            time = next;
            value = reading;
            rows.append(time).append(',').append(value).append('\n');
        }
        Files.writeString(folder.resolve("log.csv"), rows);
        return integral;
    }

    private SolvedCase solved(String more, String... overrides) throws IOException {
        return SolvedCase.here(Files.writeString(folder.resolve("case.conf"), BODY + more), overrides);
    }
}
