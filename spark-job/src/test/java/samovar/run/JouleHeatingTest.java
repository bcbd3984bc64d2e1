package samovar.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import samovar.physics.BadInputException;
import samovar.solver.ConvergenceException;

class JouleHeatingTest {
    /** A bar of 1 Ω and 1 J/K, with both ends at 0. */
    private static final String BAR = """
            grid { cells = [40], size = [1] }
            materials.m { conductivity = 1, density = 1, specific-heat = 1, electrical-conductivity = 1 }
            regions = [{ material = m }]
            boundaries.in { face = x-min, temperature = 0, current = 2 }
            boundaries.out { face = x-max, temperature = 0, voltage = 0 }
            probes.middle = [0.5]
            """;

    private static final String INSULATED = """
            boundaries { in.temperature = null, out.temperature = null }
            grid.cells = [2]
            initial-temperature = 0
            time.end = 1
            """;

    @TempDir
    Path folder;

    private SolvedCase solved(String more, String... overrides) throws IOException {
        return SolvedCase.here(Files.writeString(folder.resolve("bar.conf"), BAR + more), overrides);
    }

    /** With a resistivity of 1 + T, T'' + I² (1 + T) = 0, which has a stable solution only for I < π. */
    @Test
    void aResistivityThatRisesGivesTheSecantAndThenRunsAway() throws IOException {
        String rising = "materials.m.electrical-conductivity = \"1 / (1 + T)\"\n";
        SolvedCase bar = solved(rising);
        assertThat(bar.get("probes.middle")).isCloseTo(1 / Math.cos(1) - 1, withinPercentage(0.1));
        assertThat(bar.get("electric.voltage.in")).isCloseTo(2 * Math.tan(1), withinPercentage(0.1));
        assertThat(bar.get("electric.current.out")).isEqualTo(-2);
        assertThat(bar.get("heat-flow.in") + bar.get("heat-flow.out"))
                .isCloseTo(-bar.get("electric.power"), withinPercentage(1e-6));
        assertThatThrownBy(() -> solved(rising + "boundaries.in.current = 3.3"))
                .isInstanceOf(ConvergenceException.class)
                .hasMessageContaining("thermal runaway");
    }

    /** Kohlrausch: whatever the shape, the hottest point of a conductor of constant σ / k is at σ V² / 8k. */
    @Test
    void aConductorOfAnyShapePeaksAsKohlrauschSays() throws IOException {
        SolvedCase plate = solved("""
                grid { cells = [40, 24], size = [1, 0.6] }
                regions += { material = void, sphere { center = [0.4, 0.1], radius = 0.23 } }
                boundaries.in { current = null, voltage = "9 V" }
                boundaries.out.voltage = 5
                probes = null
                """, "run.chunks=[2,2]");
        assertThat(plate.get("max.value")).isCloseTo(2, withinPercentage(0.5));
        assertThat(plate.get("electric.power")).isCloseTo(4 * plate.get("electric.current.in"), withinPercentage(1e-9));
    }

    /** Its resistance is L / σπr². Its heat leaves through the cooled sides of a sleeve, whose centre rises as in a square's. */
    @ParameterizedTest
    @CsvSource({"0.1", "20"})
    void aRoundWireHasItsResistanceHoweverWellItsInsulatorConductsHeat(double sleeve) throws IOException {
        SolvedCase wire = solved("""
        grid { cells = [8, 20, 20], size = [1, 1, 1] }
        regions = [{ material = sleeve }, { name = wire, material = m, cylinder { axis = x, center = [0.5, 0.5, 0.5], radius = 0.173, length = 1 } }]
        boundaries { in.temperature = null, out.temperature = null }
        boundaries.a { face = y-min, temperature = 0 }
        boundaries.b { face = y-max, temperature = 0 }
        boundaries.c { face = z-min, temperature = 0 }
        boundaries.d { face = z-max, temperature = 0 }
        probes = null
        """, "materials.sleeve.conductivity=" + sleeve);
        double ohms = 1 / (Math.PI * 0.173 * 0.173);
        // The shape factor of a circle in a square is 2π / ln(1.08 w / d).
        double rise = 4 * ohms * (Math.log(1.08 / 0.346) / (2 * Math.PI * sleeve) + 1 / (8 * Math.PI));
        assertThat(wire.get("electric.voltage.in")).isCloseTo(2 * ohms, withinPercentage(0.5));
        assertThat(wire.get("regions.wire.mean")).isCloseTo(rise, withinPercentage(6));
    }

    /** With next to no conduction, each layer keeps its own I² ρ t. A loose conductor and an insulator stay cold. */
    @Test
    void randomLayersInSeriesEachGetTheirOwnHeat() throws IOException {
        Random random = new Random(17);
        for (int trial = 0; trial < 4; trial++) {
            double cut = 0.1 + 0.8 * random.nextDouble();
            double sigma = Math.pow(10, 8 * random.nextDouble() - 4);
            SolvedCase bar = solved(INSULATED + """
                    grid { cells = [5, 3], size = [1, 3] }
                    materials.m.conductivity = 1e-15
                    materials.other = ${materials.m} { electrical-conductivity = %s }
                    materials.glass = ${materials.m} { electrical-conductivity = null }
                    regions = [
                      { material = glass }
                      { name = a, material = m, box { min = [0, 0], max = [%2$s, 1] } }
                      { name = b, material = other, box { min = [%2$s, 0], max = [1, 1] } }
                      { name = loose, material = m, box { min = [0.2, 2], max = [0.8, 3] } }
                    ]
                    probes.middle = [0.5, 1.5]
                    time.step = 1
                    """.formatted(sigma, cut));
            assertThat(bar.get("regions.a.mean")).isCloseTo(4, withinPercentage(1e-3));
            assertThat(bar.get("regions.b.mean")).isCloseTo(4 / sigma, withinPercentage(1e-3));
            assertThat(bar.get("regions.loose.mean") + bar.get("probes.middle")).isCloseTo(0, within(1e-6));
            assertThat(bar.get("electric.voltage.in")).isCloseTo(2 * (cut + (1 - cut) / sigma), withinPercentage(1e-6));
        }
    }

    /** Two arms of ½ Ω join at a tap, whose own cell adds next to nothing. */
    @Test
    void threeTerminalsObeyKirchhoffsLaws() throws IOException {
        SolvedCase tee = solved("""
                grid { edges.x = [0, 0.4999999, 0.5000001, 1], edges.y = [0, 1], cells = null, size = null }
                materials.m.electrical-conductivity = [1, 1e14]
                boundaries.in { current = null, voltage = 3 }
                boundaries.tap { face = y-min, box { min = [0.4999999, 0], max = [0.5000001, 0] }, current = "500 mA" }
                probes = null
                """);
        assertThat(tee.get("electric.voltage.tap")).isCloseTo(1.625, within(1e-5));
        assertThat(tee.get("electric.current.in")).isCloseTo(2.75, within(1e-5));
        assertThat(tee.get("electric.current.out")).isCloseTo(-3.25, within(1e-5));
    }

    @Test
    void aCurrentMayVaryInTimeFollowAControlAndMeetARisingResistance() throws IOException {
        assertThat(solved(INSULATED + "boundaries.in.current = \"sin(2 * pi * t)\"")
                        .get("mean"))
                .isCloseTo(0.5, withinPercentage(0.1));
        assertThat(solved(INSULATED + "boundaries.in.current = \"100 * step(1e-4 - abs(t - 0.3))\", time.step = 0.5")
                        .get("mean"))
                .isCloseTo(2, withinPercentage(1e-6));
        assertThat(solved(INSULATED + """
                        controls.cut { sensor = max, on-above = 1.5, off-below = 1 }
                        boundaries.in.current = "2 - 2 * controls.cut"
                        """).get("mean")).isCloseTo(1.5, within(1e-4));
        assertThat(solved(INSULATED + "time { step = 0.1, scheme = explicit }").get("mean"))
                .isCloseTo(4, within(1e-9));
        SolvedCase rising = solved(INSULATED + """
                materials.m.electrical-conductivity = "1 / (1 + T)"
                boundaries.in.current = 1
                time.step = 0.05
                """);
        assertThat(rising.get("mean")).isCloseTo(Math.E - 1, withinPercentage(0.2));
        assertThat(rising.get("electric.voltage.in")).isCloseTo(1 + rising.get("mean"), withinPercentage(1e-6));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            boundaries.out.voltage = null                  | the current has no way out
            boundaries.in.current = null                   | one terminal drives no current
            boundaries.in.voltage = 1                      | give only one of voltage, current
            boundaries.in.current = "2 V"                  | a unit of current
            materials.m.electrical-conductivity = null     | boundaries.in.current: no conductor lies on this terminal
            materials.m.electrical-conductivity = "T - 1"  | electrical-conductivity: found -1
            regions += { material = void, box { min = [0.1], max = [0.2] } } | and has no way out
            """)
    void terminalsThatMakeNoCircuitAreRefused(String line, String cause) {
        assertThatThrownBy(() -> solved(line))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause);
    }
}
