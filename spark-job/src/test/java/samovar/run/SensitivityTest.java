package samovar.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.typesafe.config.ConfigFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import samovar.input.Case;
import samovar.input.Cases;
import samovar.output.RunRecord;
import samovar.physics.BadInputException;
import samovar.physics.adjoint.SensitivityProblem;

class SensitivityTest {
    private static final String WALL = """
            vars { k = 2, h = 50, watts = 300, width = "100 mm", cells = 40, extra = 0 }
            grid { cells = [${vars.cells}], size = [${vars.width}] }
            materials.m { conductivity = ${vars.k}, density = 1, specific-heat = 1 }
            regions = [{ name = wall, material = m, power = ${vars.watts}, source = ${vars.extra} }]
            boundaries.air { face = x-max, convection { h = ${vars.h}, ambient = 0 } }
            sensitivity.of = ["regions.wall.mean"]
            """;

    /** With k(T), c(T), radiation, a contact, a box whose face moves, and a round hole. */
    private static final String PLATE = """
            grid { cells = [12, 8], size = [0.12, 0.08] }
            materials.a { conductivity = "vars.k * T / 300", density = 900, specific-heat = "vars.c + T" }
            materials.b { conductivity = 9, density = 2000, specific-heat = 700 }
            contacts = [{ between = [a, b], conductance = ${vars.contact} }]
            regions = [
              { material = a }
              { name = die, material = b, box { min = [0, 0], max = [${vars.edge}, 0.03] }, power = ${vars.watts} }
              { material = void, sphere { center = [0.083, 0.046], radius = ${vars.radius} } }
            ]
            boundaries.base { face = x-max, temperature = ${vars.cold} }
            boundaries.hole { face = exposed, radiation { emissivity = ${vars.emissivity}, ambient = 290 } }
            boundaries.top { face = y-max, convection { h = 20, ambient = 300 } }
            units.temperature = kelvin
            probes.corner = [0.021, 0.08]
            solver { tolerance = 1e-13, nonlinear-tolerance = 1e-12 }
            """;

    private static final String SAMPLE = """
            vars { k = 7, radius = 0.283, length = 1.1 }
            study = effective-conductivity
            grid { cells = [12, 11], size = [${vars.length}, 1], periodic = [y] }
            materials { a.conductivity = 1, b.conductivity = ${vars.k} }
            regions = [{ material = a }, { material = b, sphere { center = [0.52, 0.47], radius = ${vars.radius} } }]
            solver.tolerance = 1e-13
            sensitivity.of = [effective.conductivity.x, effective.conductivity.y]
            """;

    private static final String[] IN_TIME = {"time.end=200", "time.step=100", "initial-temperature=${vars.cold}"};

    @TempDir
    Path folder;

    @Test
    void aHeatedWallHasTheDerivativesOfItsFormula() throws IOException {
        JsonNode found = SolvedCase.here(write(WALL)).result().path("sensitivity");
        // The mean is P/h + P L/3k, and a source q adds q L to P. The count of cells is left out.
        Map<String, Double> expected = Map.of(
                "vars.k", -2.5, "vars.h", -0.12, "vars.watts", 0.11 / 3, "vars.width", 50.0, "vars.extra", 0.011 / 3);
        assertThat(found).hasSize(expected.size());
        found.forEach(one -> assertThat(one.path("value").asDouble()
                        / expected.get(one.path("to").asText()))
                .isCloseTo(1, within(5e-4)));
    }

    @Test
    void steadyDerivativesAreCentralDifferencesOnAnyLayout() throws IOException {
        Path file = write(PLATE + variables(1) + "sensitivity.of = [max, probes.corner, heat-flow.hole]");
        SolvedCase solved = agreesWithDifferences(file);
        assertThat(SolvedCase.here(file, "run.chunks=[2,2]").bits()).isEqualTo(solved.bits());
    }

    @Test
    void transientDerivativesAreCentralDifferencesOnAnyLayout() throws IOException {
        Path file = write(PLATE + variables(2)
                + "sensitivity { of = [regions.die.peak], to = [k, c, contact, emissivity, radius] }");
        SolvedCase solved = agreesWithDifferences(file, IN_TIME);
        assertThat(SolvedCase.here(file, ArrayUtils.add(IN_TIME, "run.chunks=[2,1]"))
                        .bits())
                .isEqualTo(solved.bits());
    }

    /** A body of 1 J/K that loses 1 W/K gets 1 W until w, so it ends at (exp(w) − 1) exp(−end). */
    @Test
    void stepsFollowTheEndAndAJumpOrRefuseThem() throws IOException {
        Path file = write("""
        vars { w = 0.73, end = 2 }
        grid { cells = [2], size = [1] }
        materials.m { conductivity = 1e6, density = 1, specific-heat = 1 }
        regions = [{ material = m, power = "step(vars.w^2 - t^2)" }]
        boundaries.air { face = x-max, convection { h = 1, ambient = 0 } }
        initial-temperature = 0
        time.end = ${vars.end}
        solver.tolerance = 1e-13
        sensitivity { of = [mean], to = [w, end] }
        """);
        SolvedCase automatic = SolvedCase.here(file);
        assertThat(automatic.get("sensitivity.0.value") / Math.exp(0.73 - 2)).isCloseTo(1, within(3e-4));
        assertThat(automatic.get("sensitivity.1.value") / Math.expm1(0.73) / Math.exp(-2))
                .isCloseTo(-1, within(3e-4));
        agreesWithDifferences(file, "time.step=0.25", "sensitivity.to=w");
        assertThatThrownBy(() -> SolvedCase.here(file, "time.step=0.25"))
                .hasMessageContaining("vars.end has no derivative under a fixed time.step");
    }

    @Test
    void anEffectiveConductivityHasDerivatives() throws IOException {
        agreesWithDifferences(write(SAMPLE));
    }

    @Test
    void fewCheckpointsGiveTheSameDerivatives() throws IOException {
        List<String> overrides = List.of(
                "time.end=0.01",
                "time.step=4e-4",
                "initial-temperature=0",
                "vars.cells=8",
                "sensitivity.to=k",
                "run.device=cpu");
        Case input = Cases.read(write(WALL).toString(), overrides, new Configuration());
        SensitivityProblem ample = (SensitivityProblem) input.problem();
        double[] slopes = Stream.of(ample, new SensitivityProblem(ample.base(), ample.outputs(), ample.variations(), 8))
                .mapToDouble(
                        problem -> new SolvedCase(Runner.runHere(input.solving(problem), RunRecord.NONE, Observer.NONE)
                                        .json())
                                .get("sensitivity.0.value"))
                .toArray();
        assertThat(slopes[1] / slopes[0]).isCloseTo(1, within(1e-7));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sensitivity.of=regions.wal.mean | did you mean regions.wall.mean?
            sensitivity.to=vars.hh | did you mean vars.h?
            sensitivity.to=vars.cells | vars.cells has no derivative
            flow.velocity=[1] | a flow
            """)
    void whatHasNoDerivativeIsRefusedByName(String override, String message) {
        assertThatThrownBy(() -> SolvedCase.here(write(WALL), override))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    private static String variables(long seed) {
        Random random = new Random(seed);
        return new TreeMap<>(Map.of(
                        "k",
                        3.0,
                        "c",
                        500.0,
                        "contact",
                        400.0,
                        "edge",
                        0.04,
                        "watts",
                        300.0,
                        "radius",
                        0.019,
                        "cold",
                        310.0,
                        "emissivity",
                        0.7))
                .entrySet().stream()
                        .map(usual -> "vars." + usual.getKey() + " = "
                                + usual.getValue() * (0.9 + 0.2 * random.nextDouble()) + "\n")
                        .collect(Collectors.joining());
    }

    private static SolvedCase agreesWithDifferences(Path file, String... overrides) {
        SolvedCase solved = SolvedCase.here(file, overrides);
        Map<String, SolvedCase> runs = new HashMap<>();
        assertThat(solved.result().path("sensitivity")).isNotEmpty();
        for (JsonNode one : solved.result().path("sensitivity")) {
            String variable = one.path("to").asText();
            double at = ConfigFactory.parseFile(file.toFile()).resolve().getDouble(variable);
            DoubleUnaryOperator output = value -> runs.computeIfAbsent(
                            variable + "=" + value,
                            override ->
                                    SolvedCase.here(file, ArrayUtils.addAll(overrides, override, "sensitivity=null")))
                    .get(one.path("of").asText());
            double difference = (output.applyAsDouble(1.0001 * at) - output.applyAsDouble(0.9999 * at)) / (2e-4 * at);
            assertThat(one.path("value").asDouble())
                    .as("%s", one)
                    .isCloseTo(difference, within(1e-5 * Math.abs(difference)));
        }
        return solved;
    }

    private Path write(String text) throws IOException {
        return Files.writeString(folder.resolve("case.conf"), text);
    }
}
