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
import org.junit.jupiter.params.provider.ValueSource;
import samovar.physics.BadInputException;

/** Conductivities, specific heats and surface coefficients that follow T, and melting. */
class TemperatureLawsTest {
    private static final String BAR = """
            grid { cells = [20], size = [1] }
            materials.m { conductivity = 1, density = 1, specific-heat = 1 }
            regions = [{ material = m }]
            probes.end = [0]
            """;

    @TempDir
    Path folder;

    /** Neumann's front is at 2 λ √(α t), and λ = 0.289075 for these Stefan numbers: 0.2 behind it, and 0.05 ahead. */
    @ParameterizedTest
    @CsvSource({"70, 45, 100, 5", "30, 55, 100, 5", "70, 45, auto, 1"})
    void aFrontMeltsOrFreezesAsNeumannFound(double wall, double start, String step, double percent) throws IOException {
        SolvedCase wax = solved("""
                grid { cells = [100], size = [0.04] }
                materials.m { conductivity = 0.2, density = 800, specific-heat = 2000, melting { temperature = 50, latent-heat = "200 kJ/kg" } }
                boundaries.wall { face = x-min, temperature = %s }
                initial-temperature = %s
                time { end = 1000, step = %s }
                """.formatted(wall, start, step));

        double changed = wall > start ? wax.get("materials.m.melted") : 1 - wax.get("materials.m.melted");
        assertThat(0.04 * changed).isCloseTo(2 * 0.289075 * Math.sqrt(1.25e-7 * 1000), withinPercentage(percent));
        assertThat(wax.get("energy-imbalance")).isLessThan(1e-8);
    }

    /** With c = 2 + T, the enthalpy from 0 is 2T + T²/2, and the latent heat comes on top. */
    @Test
    void oneStepGivesABodyTheStateOfItsEnthalpyWhateverItPasses() throws IOException {
        Random random = new Random(16);
        Files.writeString(folder.resolve("c.csv"), "T,c\n0,2\n7,9\n100,102\n");
        for (int trial = 0; trial < 12; trial++) {
            double range = trial % 2 * random.nextDouble();
            double latent = Math.pow(10, 3 * random.nextDouble());
            double melted = Math.max(0, Math.min(1, 2 * random.nextDouble() - 0.5));
            double end = 5 + (melted - 0.5) * range + (melted == 0 || melted == 1 ? (melted - 0.5) * 6 : 0);
            SolvedCase body = solved("""
                    materials.m { specific-heat = %s, melting { temperature = 5, range = %s, latent-heat = %s } }
                    regions += { power = %s }
                    initial-temperature = 0
                    time { end = 1, step = 1, scheme = %s }
                    """.formatted(
                            trial % 3 == 0 ? "{ table = c.csv }" : "\"2 + T\"",
                            range,
                            latent,
                            2 * end + end * end / 2 + melted * latent,
                            trial % 4 < 2 ? "second-order" : "backward-euler"));

            assertThat(body.get("mean")).isCloseTo(end, within(1e-5));
            assertThat(body.get("materials.m.melted")).isCloseTo(melted, within(1e-4));
        }
    }

    /** The potential ∫ k dT, from 0 at the far wall, is the flux at this end. */
    @ParameterizedTest
    @CsvSource({
        "T^3, 4, 2",
        "T^3, 2.5e7, 100",
        "1 + 100 * step(T - 0.5), 10.6, 0.6",
        "1 / (1 + T)^2, 0.95, 19",
        "exp(T), 1.718281828459045, 1"
    })
    void aSteadyBarIsExactHoweverItsConductivityVaries(String k, double flux, double end) throws IOException {
        SolvedCase bar = solved(
                "materials.m.conductivity = \"%s\"\nboundaries { in { face = x-min, flux = %s }, out { face = x-max, temperature = 0 } }"
                        .formatted(k, flux));

        assertThat(bar.get("probes.end")).isCloseTo(end, withinPercentage(1e-4));
    }

    /** With k = T, a wall at t drives the wave T = t − x into material at 0. It holds t²/2. */
    @ParameterizedTest
    @ValueSource(strings = {"auto", "0.1"})
    void aFrontRunsIntoMaterialThatDoesNotConduct(String step) throws IOException {
        SolvedCase bar = solved("""
                materials.m.conductivity = T
                boundaries.hot { face = x-min, temperature = t }
                initial-temperature = 0
                time { end = 0.8, step = %s }
                """.formatted(step));

        assertThat(bar.get("mean")).isCloseTo(0.32, withinPercentage(step.equals("auto") ? 1 : 5));
        assertThat(bar.get("min.value")).isGreaterThan(-1e-4);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "convection { h = \"abs(T - 300)^0.25\", ambient = 300 }         | 32                 | 316",
                "convection { h = \"max(0, T - 373)^2\", ambient = 373 }         | 1e6                | 473",
                "convection { h = \"max(0, T - 400)^2\", ambient = 300 }         | 11000              | 410",
                "radiation { emissivity = \"T / 2000\", ambient = 200 }          | 28306.509099648    | 1000"
            })
    void aSurfaceSettlesWhereItsOwnCoefficientCarriesTheFlux(String cooling, double flux, double surface)
            throws IOException {
        SolvedCase bar = solved(
                "boundaries { in { face = x-max, flux = %s }, out { face = x-min, %s } }".formatted(flux, cooling));

        assertThat(bar.get("probes.end")).isCloseTo(surface, withinPercentage(1e-5));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "materials.m.specific-heat = \"1 + x * T\"                                     | let the density vary",
                "materials.m.specific-heat = \"T - 1\"                                         | found -1 at T = 0",
                "materials.m.melting { temperature = 1, range = -1, latent-heat = 1 }          | melting.range",
                "materials.m.melting { temperature = x, latent-heat = 1 }                      | melting.temperature",
                "materials.m.melting { temperature = 1 }                                       | latent-heat"
            })
    void aLawThatCannotHoldIsRefused(String line, String word) {
        assertThatThrownBy(() -> solved(line + "\ninitial-temperature = 0\ntime.end = 1"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(word);
    }

    private SolvedCase solved(String more) throws IOException {
        return SolvedCase.here(Files.writeString(folder.resolve("case.conf"), BAR + more));
    }
}
