package samovar.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import samovar.CsvRows;
import samovar.physics.BadInputException;
import samovar.solver.ConvergenceException;

/** A lump of 1 J/K behind 1 K/W, so dT/dt = power − T. */
class ControlsTest {
    private static final String LUMP = """
            grid { cells = [2], size = [1] }
            materials.m { conductivity = 1e7, density = 1, specific-heat = 1 }
            regions = [{ material = m, name = core, power = "100 - 70 * controls.too-hot" }]
            controls.too-hot { sensor = regions.core.max, on-above = 60, off-below = 50 }
            boundaries.air { face = x-max, convection { h = 1, ambient = 0 } }
            initial-temperature = 0
            time.end = 3
            """;

    @TempDir
    Path folder;

    private TestRun lump(String more) throws IOException {
        Path file = Files.writeString(folder.resolve("lump.conf"), LUMP + more);
        return new TestRun(List.of(file.toString(), "run.device=cpu", "output.formats=[]"), folder.resolve("out"));
    }

    private List<Map<String, String>> history(String more) throws IOException {
        lump(more).runHere(true, Observer.NONE);
        return CsvRows.of(folder.resolve("out/history.csv"));
    }

    private static double number(Map<String, String> row, String column) {
        return Double.parseDouble(row.get(column));
    }

    @Test
    void stepsLandOnTheSwitchingTimesOfRandomBands() throws IOException {
        Random random = new Random(17);
        for (String steps : List.of("", "time.step = 0.03")) {
            double on = 55 + 15 * random.nextDouble();
            double off = 40 + 10 * random.nextDouble();
            List<Map<String, String>> rows =
                    history("controls.too-hot { on-above = %s, off-below = %s }\n%s".formatted(on, off, steps));
            double due = Math.log(100 / (100 - on));
            for (int n = 0; n < rows.size() - 1; n++) {
                double state = number(rows.get(n), "controls_too_hot");
                if (state != number(rows.get(n + 1), "controls_too_hot")) {
                    assertThat(number(rows.get(n), "time")).isCloseTo(due, within(3e-3));
                    assertThat(number(rows.get(n), "regions_core_max")).isCloseTo(state == 0 ? on : off, within(1e-3));
                    due += Math.log(state == 0 ? (on - 30) / (off - 30) : (100 - off) / (100 - on));
                }
            }
            assertThat(due).isGreaterThan(number(rows.get(rows.size() - 1), "time"));
        }
    }

    /** With gains of 1 W/K and 5 W/(K s), T'' + 2 T' + 5 T = 250. */
    @Test
    void aPiControlRingsDownAsItsEquationSays() throws IOException {
        for (Map<String, String> row : history("""
                controls.heat { sensor = mean, setpoint = 50, proportional = -0.01, integral = -0.05, max = 2 }
                regions = [{ material = m, name = core, power = "100 * controls.heat" }]
                controls.too-hot = null
                """)) {
            double t = number(row, "time");
            assertThat(number(row, "mean")).isCloseTo(50 - 50 * Math.exp(-t) * Math.cos(2 * t), within(0.03));
            assertThat(number(row, "controls_heat")).isCloseTo(0.5 + Math.exp(-t) * Math.sin(2 * t), within(1e-3));
        }
    }

    /** The fan starts on, at h = 3, and stops at t = ln(2) / 3. */
    @Test
    void aSwitchThatStartsPastItsThresholdIsOnAndMaySetACoefficient() throws IOException {
        SolvedCase lump = new SolvedCase(lump("""
                regions = [{ material = m, name = core }]
                initial-temperature = 100
                boundaries.air.convection.h = "3 * controls.too-hot"
                """).runHere(Observer.NONE));
        assertThat(lump.get("mean")).isCloseTo(50, within(1e-3));
        assertThat(lump.get("controls.too-hot")).isZero();
        assertThat(lump.get("energy-imbalance")).isLessThan(1e-7);
    }

    /** With no cooling, 10 W bring 1 J until t = 0.1, 100 W the next 59 J until t = 0.69, and then a quarter of that. */
    @Test
    void aControlScalesATable() throws IOException {
        Files.writeString(folder.resolve("load.csv"), "time,watts\n0,10\n0.1,100\n");
        SolvedCase lump = new SolvedCase(lump("""
                regions = [{ material = m, name = core, power { table = load.csv, interpolation = hold, scale = "1 - 0.75 * controls.too-hot" } }]
                boundaries = null
                """).runHere(Observer.NONE));
        assertThat(lump.get("mean")).isCloseTo(60 + 25 * (3 - 0.69), within(1e-6));
    }

    @Test
    void aSwitchThatMovesItsOwnSensorAtOnceEndsTheRun() throws IOException {
        TestRun run = lump("""
                probes.wall = [0]
                controls.too-hot.sensor = probes.wall
                boundaries.wall { face = x-min, temperature = "100 - 100 * controls.too-hot" }
                """);
        assertThatThrownBy(() -> run.runHere(Observer.NONE))
                .isInstanceOf(ConvergenceException.class)
                .hasMessageContaining("controls.too-hot switches on and off without end");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            controls.too-hot.sensor = regions.cor.max | did you mean regions.core.max?
            controls.too-hot.off-below = 60           | must be below on-above
            controls.too-hot.on-above = "60 + t"      | must be a constant
            controls.too-hot.setpoint = 55            | is a PI control, and no switch
            controls.too-hot.integral = 1             | needs a setpoint
            controls.b { sensor = max, setpoint = 1 } | has no gain
            time.end = null                           | controls need a time.end
            boundaries.air.flux = "controls.too-hotter" | must follow its dot: too-hot
            materials.m.density = "1 + controls.too-hot" | no control can set it
            """)
    void aControlThatMakesNoSenseIsRefused(String line, String cause) {
        assertThatThrownBy(() -> lump(line).input())
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause);
    }
}
