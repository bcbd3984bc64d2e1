package samovar.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import samovar.physics.BadInputException;

/** Steady and confined flows, and the steady states of closed bodies. */
class SteadyFlowTest {
    /** Water of 2 W/K flows round a heater of 10 W. */
    private static final String DUCT = """
            vars.inlet = 20
            grid { cells = [16, 8], size = [2, 1] }
            materials { water { conductivity = 0.01, density = 2, specific-heat = 1 }, steel { conductivity = 1, density = 1, specific-heat = 1 } }
            regions = [{ material = water }, { material = steel, power = 10, box { min = [0.75, 0.25], max = [1.25, 0.625] } }]
            flow { velocity = [1, 0], material = water }
            boundaries { inlet { face = x-min, temperature = ${vars.inlet} }, outlet.face = x-max }
            """;

    @TempDir
    Path folder;

    /** Far down a channel with walls at 0, the bulk temperature decays as exp(−Nu x/Pe), where Pe = U H/α and H = 1. */
    @Test
    void graetzFlowInAChannelHasItsNusseltNumber() throws IOException {
        SolvedCase channel = solved("""
                grid { cells = [60, 24], size = [120, 1] }
                materials.f { conductivity = 1, density = 1, specific-heat = 1 }
                regions = [{ material = f }]
                flow.velocity = ["500 * 6 * y * (1 - y)", 0]
                boundaries { inlet { face = x-min, temperature = 1 }, low { face = y-min, temperature = 0 }, high { face = y-max, temperature = 0 } }
                probes { near = [60, 0.5], far = [100, 0.5] }
                """);

        double nusselt = 500 * Math.log(channel.get("probes.near") / channel.get("probes.far")) / 40;
        assertThat(nusselt).isCloseTo(7.541, withinPercentage(1));
    }

    @Test
    void aConfinedFlowCarriesOffThePowerWhateverTheZeroOfTheScale() throws IOException {
        SolvedCase celsius = solved(DUCT);
        SolvedCase kelvin = solved(DUCT, "vars.inlet=293.15");

        assertThat(celsius.get("heat-flow.outlet")).isCloseTo(-10, within(1e-4));
        assertThat(celsius.get("min.value")).isCloseTo(20, within(1e-6));
        assertThat(kelvin.get("heat-flow.outlet")).isCloseTo(celsius.get("heat-flow.outlet"), within(1e-7));
        assertThat(kelvin.get("max.value") - 273.15).isCloseTo(celsius.get("max.value"), within(1e-6));
    }

    @ParameterizedTest
    @ValueSource(strings = {"second-order", "explicit"})
    void aRunThatStartsFromTheSteadyStateOfItsFlowStaysThere(String scheme) throws IOException {
        SolvedCase run = solved(DUCT, "initial-temperature=steady", "time.end=0.1", "time.scheme=" + scheme);

        assertThat(run.get("max.value")).isCloseTo(solved(DUCT).get("max.value"), within(1e-5));
    }

    /** As given, the velocity has a divergence and runs through the steel. Balanced, it moves heat and makes none. */
    @Test
    void aConfinedStirringKeepsTheHeatOfAClosedBox() throws IOException {
        SolvedCase box = solved(
                DUCT.replace("power = 10,", "").replaceAll("boundaries.*", ""),
                "flow.velocity=[\"sin(pi * x / 2) * y * t\", \"2 * t * sin(pi * y) * x\"]",
                "materials.steel.density=2",
                "initial-temperature=\"10 * x\"",
                "time.end=1",
                "time.tolerance=0.01");

        assertThat(box.get("mean")).isCloseTo(10, within(1e-8));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "flow.material=null                          | from water into steel in the cell at x = 0.8125",
                "flow.velocity=[\"step(1 - x)\", 0]          | no way out",
                "flow.velocity=[t, 1]                        | one factor in t",
                "flow.material=oil                           | unknown material"
            })
    void aFlowThatCannotBeIsRefused(String override, String words) {
        assertThatThrownBy(() -> solved(DUCT, override, "initial-temperature=20", "time.end=1"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(words);
    }

    /** Three bodies apart: two whose loads balance, and one that only evens out. The last has 3 J/K at 1 and 1 J/K at 5. */
    @Test
    void eachClosedBodyKeepsItsOwnHeat() throws IOException {
        String bodies = """
                grid { cells = [40], size = [8] }
                materials { a { conductivity = "1 + T", density = 1, specific-heat = 1 }, b { conductivity = 2, density = 3, specific-heat = 1 } }
                regions = [{ material = void }
                  { name = first, material = b, box { min = [0], max = [2] }, source = "cos(pi * x / 2)" }
                  { name = second, material = a, box { min = [3], max = [5] }, source = "4 - x", initial-temperature = 7 }
                  { name = third, material = b, box { min = [6], max = [7] } }, { material = a, box { min = [7], max = [8] }, initial-temperature = 5 }]
                initial-temperature = 1
                probes.end = [0]
                """;
        SolvedCase closed = solved(bodies);

        assertThat(closed.get("regions.first.mean")).isCloseTo(1, within(1e-9));
        assertThat(closed.get("probes.end")).isCloseTo(1 + 2 / (Math.PI * Math.PI), within(2e-3));
        assertThat(closed.get("regions.second.mean")).isCloseTo(7, within(1e-9));
        assertThat(closed.get("regions.third.mean")).isCloseTo(2, within(1e-7));
        assertThatThrownBy(() -> solved(bodies.replace("4 - x", "5.5 - x")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("a net 3 W");
    }

    /** Ice at −1 and water at 9, with a latent heat of 20: they hold 14 beyond ice at 0, so 0.7 is water. */
    @Test
    void aClosedBodyMayComeToRestHalfMelted() throws IOException {
        SolvedCase slush = solved("""
                grid { cells = [10], size = [1], periodic = [x] }
                materials.m { conductivity = 1, density = 1, specific-heat = 1, melting { temperature = 0, latent-heat = 20 } }
                regions = [{ material = m }]
                initial-temperature = "10 * step(x - 0.5) - 1"
                """);

        assertThat(slush.get("materials.m.melted")).isCloseTo(0.7, within(1e-3));
    }

    private SolvedCase solved(String text, String... overrides) throws IOException {
        return SolvedCase.here(Files.writeString(folder.resolve("case.conf"), text), overrides);
    }
}
