package samovar.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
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

/** Cases of a species, against closed forms. */
class SpeciesTest {
    private static final String LAYERS = """
            grid { cells = [20], size = [0.002] }
            materials { a.diffusivity = "1e-5 cm2/s", b { diffusivity = 1e-11, solubility = 20 } }
            regions = [{ material = a }, { name = b, material = b, box { min = [0.001], max = [0.002] } }]
            boundaries { feed { face = x-min, concentration = "6 mmol/L" }, drain { face = x-max, concentration = 0 } }
            probes { inside = [0.0015], between = [0.001] }
            """;

    private static final String SLAB = """
            grid { cells = [64], size = [1] }
            materials.a { diffusivity = 1, solubility = 7 }
            regions = [{ material = a }]
            boundaries.feed { face = x-min, concentration = 2 }
            probes.end = [1]
            """;

    private static final String DISC = """
            grid { cells = [24, 24], size = [1, 1] }
            materials { a { diffusivity = 1, solubility = 2 }, b { diffusivity = 0.5, solubility = 10 } }
            regions = [
              { material = a, initial-concentration = 3 }
              { name = disc, material = b, sphere { center = [0.5, 0.5], radius = 0.3 }, initial-concentration = 1 }
            ]
            probes { within = [0.5, 0.79], without = [0.5, 0.81] }
            """;

    @TempDir
    Path folder;

    @Test
    void layersResistInSeriesAndTheConcentrationJumpsBetweenThem() throws IOException {
        SolvedCase run = solve(LAYERS);
        near(run, "flow.feed", 1e-6, 1e-6);
        near(run, "probes.inside", 50, 1e-6);
        near(run, "probes.between", 100, 1e-6);
        near(run, "max.value", 100, 1e-6);
        near(run, "max.at.0", 0.001, 1e-6);
        near(run, "regions.b.max", 100, 1e-6);
        near(run, "mean", (5.5 + 50) / 2, 1e-6);
        assertThat(run.result().toString()).doesNotContain("heat", "energy");
    }

    @Test
    void aBoundaryHasTheConcentrationOfItsOwnMaterial() throws IOException {
        near(solve(LAYERS, "boundaries.drain.concentration=60"), "flow.feed", (6 - 3) / 6e6, 1e-6);
        SolvedCase filmed = solve(
                LAYERS,
                "boundaries.drain.concentration=null",
                "boundaries.drain.convection={ h = 5e-8, ambient = 20 }",
                "contacts=[{ between = [a, b], conductance = 1e-6 }]");
        near(filmed, "flow.feed", (6 - 1) / (6e6 + 1e6 + 1e6), 1e-6);
    }

    @Test
    void aFirstOrderReactionGivesThielesProfile() throws IOException {
        SolvedCase run = solve(SLAB, "materials.a.reaction=4");
        near(run, "probes.end", 2 / Math.cosh(2), 0.05);
        near(run, "flow.feed", 2 * 2 * Math.tanh(2), 0.05);
        assertThat(run.get("mass-imbalance")).isLessThan(1e-8);
    }

    @Test
    void aSecondOrderReactionDecaysAsAHyperbola() throws IOException {
        SolvedCase run = solve(
                SLAB,
                "grid.cells=[2]",
                "boundaries=null",
                "materials.a.reaction=3 * c",
                "initial-concentration=2",
                "time.end=1");
        near(run, "mean", 2 / (1 + 3 * 2.0), 0.1);
    }

    /** With D = 1 + c / c₀, the flux is ∫ D dc. */
    @ParameterizedTest
    @ValueSource(doubles = {1e-15, 1, 1e25})
    void aDiffusivityFollowsTheConcentrationInAnyUnit(double unit) throws IOException {
        SolvedCase run = solve(
                SLAB,
                "materials.a.diffusivity=\"1 + c / " + unit + "\"",
                "boundaries.feed.concentration=" + 2 * unit,
                "boundaries.drain={ face = x-max, concentration = 0 }");
        near(run, "flow.feed", 4 * unit, 1e-4);
    }

    @Test
    void aFlowCarriesItsWholeConcentration() throws IOException {
        SolvedCase run = solve(SLAB, "flow.velocity=[5]", "boundaries.outlet.face=x-max");
        near(run, "flow.outlet", -5 * 2, 1e-4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"time.end=null", "time.end=5"})
    void aClosedBodyKeepsItsAmountAndSharesItBySolubility(String time) throws IOException {
        double disc = Math.PI * 0.3 * 0.3;
        double amount = disc + 3 * (1 - disc);
        double level = amount / (10 * disc + 2 * (1 - disc));
        SolvedCase run = solve(DISC, time);
        near(run, "mean", amount, 1e-5);
        for (String field : new String[] {"regions.disc.mean", "max.value", "probes.within"}) {
            near(run, field, 10 * level, 0.01);
        }
        near(run, "min.value", 2 * level, 0.01);
        near(run, "probes.without", 2 * level, 0.01);
    }

    @Test
    void anyLayoutGivesTheSameBitsAndFilesHaveTheSpeciesWords() throws IOException {
        Path file = write(
                DISC + "materials.b.reaction = \"2 / (1 + c)\", boundaries.feed { face = x-min, concentration = 1 }\n"
                        + "grid.cells = [64, 32], run.device = cpu, output.variables = [flux]");
        Path out = folder.resolve("out");
        assertThat(SolvedCase.of(file, out, "run.chunks=[2, 1]").bits())
                .isEqualTo(SolvedCase.here(file).bits());
        assertThat(out.resolve("fields.zarr/concentration/.zattrs")).content().contains("mol m-3");
        assertThat(out.resolve("fields.zarr/flux_y/.zattrs")).content().contains("mol m-2 s-1");
        assertThat(out.resolve("history.csv")).content().contains("flow_feed").doesNotContain("heat");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            materials.a.conductivity=1 | did you mean diffusivity?
            boundaries.feed.temperature=1 | did you mean concentration?
            initial-temperature=1 | did you mean initial-concentration?
            regions.b.power=1 | did you mean release?
            boundaries.feed.radiation.ambient=1 | is a key of heat
            boundaries.feed.concentration=-1 | 0 or more
            boundaries.feed.concentration=300 K | mol/m³
            materials.b.solubility=0 | above 0
            materials.b.diffusivity=1 + T | x, y, z, t, pi, c
            materials.b.reaction=-x | materials.b.reaction: found -0.001
            time.end=1 | initial-concentration is missing
            quantity=temperature | needs quantity = concentration
            study=thermal-impedance | a study of heat
            """)
    void aMistakeIsRefusedInTheSpeciesWords(String override, String message) {
        assertThatThrownBy(() -> solve(LAYERS, override))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    private SolvedCase solve(String text, String... overrides) throws IOException {
        return SolvedCase.here(write(text), overrides);
    }

    private Path write(String text) throws IOException {
        return Files.writeString(folder.resolve("species.conf"), "quantity = concentration\n" + text);
    }

    private static void near(SolvedCase run, String field, double value, double percent) {
        assertThat(run.get(field)).as(field).isCloseTo(value, withinPercentage(percent));
    }
}
