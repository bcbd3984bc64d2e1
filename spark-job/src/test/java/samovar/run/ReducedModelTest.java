package samovar.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.math3.complex.Complex;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import samovar.CsvRows;
import samovar.cluster.SharedSpark;
import samovar.input.Case;
import samovar.input.Cases;
import samovar.output.ResultFolder;
import samovar.physics.BadInputException;
import samovar.physics.Step;
import samovar.physics.heat.HeatProblem;
import samovar.physics.reduced.TraceProblem;

class ReducedModelTest {
    /** A slab that is heated evenly and held at one face. Its heat capacity and its L/k are both 1. */
    private static final String SLAB = """
            grid { cells = [400], size = [1] }
            materials.m { conductivity = 1, density = 1, specific-heat = 1 }
            regions = [{ name = "=a b", material = m, power = 3 }]
            boundaries.sink { face = x-min, temperature = 25 }
            study = thermal-impedance
            """;

    /** Two heaters in a plate with a notch. */
    private static final String PLATE = """
            grid { cells = [16, 8], size = [0.016, 0.008] }
            materials.m { conductivity = 50, density = 2000, specific-heat = 800 }
            regions = [
              { material = m }
              { material = void, box { min = [0.006, 0], max = [0.008, 0.003] } }
              { name = a, box { min = [0, 0], max = [0.006, 0.002] }, power = ${vars.trace} { column = a } }
              { name = b, box { min = [0.0085, 0], max = [0.016, 0.002] }, power = ${vars.trace} { column = b } }
              { name = top, box { min = [0, 0.006], max = [0.016, 0.008] } }
            ]
            vars.trace { table = watts.csv, interpolation = hold }
            boundaries.air { face = y-max, convection { h = 5000, ambient = 300 } }
            probes.p = [0.007, 0.005]
            initial-temperature = 305
            output.formats = []
            """;

    private static final Configuration HADOOP = new Configuration();

    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    /** With rows of random watts, 0.01 s apart. */
    private Path plate(int rows) throws IOException {
        Random random = new Random(rows);
        write(
                "watts.csv",
                IntStream.range(0, rows)
                        .mapToObj(row -> row / 100.0 + "," + random.nextInt(4000) + "," + random.nextInt(4000))
                        .collect(Collectors.joining("\n", "time,a,b\n", "\n")));
        return write("plate.conf", PLATE + "time.end = " + rows / 100.0);
    }

    /** Runs with no Spark, and returns the folder. */
    private Path run(Path file, String out, String... overrides) {
        Case input = Cases.read(
                file.toString(),
                Stream.concat(Stream.of("run.device=cpu"), Stream.of(overrides)).toList(),
                HADOOP);
        Runner.runHere(input, ResultFolder.open(input, folder.resolve(out).toString(), false, HADOOP), Observer.NONE);
        return folder.resolve(out);
    }

    private static double number(Map<String, String> row, String column) {
        return Double.parseDouble(Objects.requireNonNull(row.get(column), column));
    }

    /** The slab's Zth: Σ 2/m⁴ (1 − exp(−m² t)), with m = π/2, 3π/2 and so on. */
    private static double slabImpedance(double time) {
        return IntStream.range(0, 2000)
                .mapToDouble(n -> Math.pow((n + 0.5) * Math.PI, 2))
                .map(rate -> -2 / (rate * rate) * Math.expm1(-rate * time))
                .sum();
    }

    @Test
    void aSlabHasItsImpedanceInTheTableAndInBothNetworks() throws IOException {
        Path out = run(write("slab.conf", SLAB), "slab");
        List<Map<String, String>> curve = CsvRows.of(out.resolve("impedance.csv"));
        List<Map<String, String>> stages = CsvRows.of(out.resolve("impedance-networks.csv"));
        assertThat(number(curve.get(0), "zth_=a_b_=a_b")).isLessThan(0.01 / 3);
        assertThat(number(curve.get(curve.size() - 1), "zth_=a_b_=a_b")).isCloseTo(1 / 3.0, withinPercentage(0.01));
        for (Map<String, String> row : curve) {
            double time = number(row, "time");
            double foster = 0;
            Complex fosterAt = Complex.ZERO;
            Complex cauerAt = Complex.ZERO;
            Complex s = new Complex(0, 1 / time);
            for (int n = stages.size() - 1; n >= 0; n--) {
                double resistance = number(stages.get(n), "foster_=a_b_resistance");
                double constant = resistance * number(stages.get(n), "foster_=a_b_capacitance");
                foster -= resistance * Math.expm1(-time / constant);
                fosterAt = fosterAt.add(s.multiply(constant).add(1).reciprocal().multiply(resistance));
                cauerAt = cauerAt.add(number(stages.get(n), "cauer_=a_b_resistance"))
                        .reciprocal()
                        .add(s.multiply(number(stages.get(n), "cauer_=a_b_capacitance")))
                        .reciprocal();
            }
            assertThat(number(row, "zth_=a_b_=a_b")).isCloseTo(slabImpedance(time), withinPercentage(0.1));
            assertThat(foster).isCloseTo(slabImpedance(time), withinPercentage(0.3));
            assertThat(cauerAt.divide(fosterAt).subtract(1).abs()).isLessThan(1e-12);
        }
        assertThat(out.resolve("impedance.cir"))
                .content()
                .contains(".subckt cauer_p1__a_b n0 ambient")
                .doesNotContain("=a");
    }

    @Test
    void resistancesAreSymmetricAndAreTheRisesOfSteadySolves() throws IOException {
        Path plate = plate(2);
        String[] steady = {"time=null", "regions.a.power=0", "regions.b.power=1000", "materials.m.density=null"};
        SolvedCase study = SolvedCase.here(plate, ArrayUtils.add(steady, "study=thermal-impedance"));
        SolvedCase heated = SolvedCase.here(plate, steady);
        for (String from : List.of("a", "b")) {
            assertThat(1000 * study.get("impedance.resistance." + from + ".b"))
                    .isCloseTo(heated.get("regions." + from + ".mean") - 300, withinPercentage(1e-5));
        }
        assertThat(study.get("impedance.resistance.a.b")).isEqualTo(study.get("impedance.resistance.b.a"));
        assertThat(study.get("max.value")).isEqualTo(heated.get("max.value"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            materials.m.conductivity="1 + T"                       | needs a linear case
            'regions=[{ material = m, power = 1 }]'                | both a name and a power
            'regions=[{ material = m }, { material = void, box { min = [0.4], max = [0.5] } }, { name = a, power = 0, box { min = [0.6], max = [1] } }]' | nothing cools it
            """)
    void aCaseWithNoImpedanceIsRefused(String override, String complaint) throws IOException {
        Path slab = write("slab.conf", SLAB);
        assertThatThrownBy(() -> SolvedCase.here(slab, override))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(complaint);
    }

    @ParameterizedTest
    @CsvSource({"hold, 305", "linear, steady"})
    void everyRowOfATraceAgreesWithTheFullModel(String interpolation, String start) throws IOException {
        Path plate = plate(40);
        String[] both = {"vars.trace.interpolation=" + interpolation, "initial-temperature=" + start};
        Path reduced = run(plate, "reduced", ArrayUtils.add(both, "time.model=reduced"));
        Path full = run(plate, "full", ArrayUtils.addAll(both, "time.step=0.0025"));
        List<Map<String, String>> rows = CsvRows.of(reduced.resolve("history.csv"));
        List<Map<String, String>> steps = CsvRows.of(full.resolve("history.csv"));
        double rise = steps.stream()
                .mapToDouble(step -> number(step, "max_value") - 300)
                .max()
                .orElseThrow();
        assertThat(rows).hasSize(40);
        for (int n = 0; n < rows.size(); n++) {
            Map<String, String> step = steps.get(4 * n + 3);
            assertThat(number(rows.get(n), "step")).isEqualTo(n + 1);
            assertThat(number(rows.get(n), "time")).isCloseTo(number(step, "time"), within(1e-12));
            for (String column : List.of("regions_a_mean", "regions_b_max", "regions_top_mean", "probes_p", "mean")) {
                assertThat(number(rows.get(n), column))
                        .as("%s in row %d", column, n)
                        .isCloseTo(number(step, column), within(2e-3 * rise));
            }
        }
        SolvedCase result = new SolvedCase(
                new ObjectMapper().readTree(reduced.resolve("result.json").toFile()));
        assertThat(result.get("peak.value")).isCloseTo(300 + rise, within(2e-3 * rise));
        assertThat(result.get("energy-imbalance")).isLessThan(1e-9);
    }

    /** Each row heats a few of eight blocks, so the hottest point of each wanders, and a few rows are like no other. The first rows are held to the full model, and the rest to the whole field of the reduced one. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void everyMaximumOfRandomPowersIsThatOfTheWholeField(int seed) throws IOException {
        Random random = new Random(seed);
        int count = 600;
        StringBuilder watts = new StringBuilder("time,b0,b1,b2,b3,b4,b5,b6,b7\n");
        StringBuilder blocks = new StringBuilder();
        for (int row = 0; row < count; row++) {
            watts.append(row / 100.0);
            random.doubles(8).forEach(draw -> watts.append(',').append(4000 * Math.pow(draw, 6)));
            watts.append('\n');
        }
        for (int n = 0; n < 8; n++) {
            blocks.append(
                    "{ name = b%d, box { min = [%de-3, %de-3], max = [%de-3, %de-3] }, power = ${vars.trace} { column = b%1$d } }\n"
                            .formatted(n, n % 4 * 4, n / 4 * 3, n % 4 * 4 + 4, n / 4 * 3 + 3));
        }
        write("watts.csv", watts.toString());
        String round = seed == 1
                ? ""
                : "{ name = pin, material = pin, sphere { center = [0.008, 0.0045], radius = 0.002 } }\n";
        Path chip = write("chip.conf", PLATE + "regions = [{ material = m }\n" + round + blocks + """
        { name = top, box { min = [0, 0.006], max = [0.016, 0.008] } }]
        materials.pin { conductivity = 200, density = 2000, specific-heat = 800 }
        boundaries.lamp { face = x-min, flux = 1e5 }
        time.end = 6
        """);

        List<Map<String, String>> rows =
                CsvRows.of(run(chip, "reduced", "time.model=reduced").resolve("history.csv"));
        List<Map<String, String>> steps = CsvRows.of(
                run(chip, "full", "time.step=0.00125", "time.end=0.16").resolve("history.csv"));

        Case input = Cases.read(chip.toString(), List.of("run.device=cpu", "time.model=reduced"), HADOOP);
        input = input.solving(((TraceProblem) input.problem()).rowByRow());
        Runner.runHere(
                input, ResultFolder.open(input, folder.resolve("fields").toString(), false, HADOOP), Observer.NONE);
        List<Map<String, String>> fields = CsvRows.of(folder.resolve("fields/history.csv"));

        double rise = steps.stream()
                .mapToDouble(step -> number(step, "max_value") - 305)
                .max()
                .orElseThrow();
        List<String> maxima = rows.get(0).keySet().stream()
                .filter(name -> name.endsWith("_max") || name.equals("max_value"))
                .toList();
        assertThat(maxima).hasSize(9 + seed);
        for (int n = 0; n < count; n++) {
            for (String column : maxima) {
                assertThat(number(rows.get(n), column))
                        .as("%s in row %d", column, n)
                        .isCloseTo(number(n < 16 ? steps.get(8 * n + 7) : fields.get(n), column), within(1e-3 * rise));
            }
        }
    }

    @Test
    void onlyALongTraceOfALinearCaseIsReducedUnasked() throws IOException {
        String plate = plate(1200).toString();
        assertThat(Cases.read(plate, List.of(), HADOOP).problem()).isInstanceOf(TraceProblem.class);
        for (String override : List.of(
                "time.end=5",
                "time.model=full",
                "time.step=0.01",
                "output.every=1",
                "materials.m.conductivity=T",
                "boundaries.air.convection.ambient=\"300 + t\"")) {
            assertThat(Cases.read(plate, List.of(override), HADOOP).problem())
                    .as(override)
                    .isInstanceOf(HeatProblem.class);
        }
        assertThatThrownBy(() -> Cases.read(plate, List.of("time.model=reduced", "materials.m.conductivity=T"), HADOOP))
                .hasMessageContaining("nothing that varies with T");
    }

    @Test
    void anInsulatedBodyKeepsEveryJouleOfALongTrace() throws IOException {
        SolvedCase warmed = SolvedCase.here(plate(1200), "boundaries=null");
        double joules = CsvRows.of(folder.resolve("watts.csv")).stream()
                .mapToDouble(row -> 0.01 * (number(row, "a") + number(row, "b")))
                .sum();
        assertThat(warmed.get("reduced.error")).isLessThan(1e-3);
        assertThat((warmed.get("mean") - 305) * 1.6e6 * 122e-6).isCloseTo(joules, withinPercentage(1e-7));
    }

    @Test
    void aPeakInALongGapBetweenRowsIsFound() throws IOException {
        Path plate = plate(1);
        write("watts.csv", "time,a,b\n0,1e6,0\n0.001,1e6,0\n0.002,1e6,0\n0.003,0,0\n");
        double full =
                SolvedCase.here(plate, "time.end=20", "initial-temperature=300").get("regions.top.peak") - 300;
        assertThat(SolvedCase.here(plate, "time.end=20", "initial-temperature=300", "time.model=reduced")
                                .get("regions.top.peak")
                        - 300)
                .isCloseTo(full, withinPercentage(1));
    }

    @Test
    void theBitsAreTheSameInChunksAndAcrossAResume() throws IOException {
        Path plate = plate(1200);
        String whole = Files.readString(run(plate, "whole").resolve("history.csv"));
        Case input = Cases.read(plate.toString(), List.of("run.device=cpu", "run.snapshot-steps=300"), HADOOP);
        ResultFolder cut = ResultFolder.open(input, folder.resolve("cut").toString(), false, HADOOP);
        assertThatThrownBy(() -> Runner.run(input, SharedSpark.local(), cut, new Observer() {
                    @Override
                    public void stepTaken(Step step, StepCost cost) {
                        if (step.number() > 700) {
                            throw new IllegalStateException("cut short");
                        }
                    }
                }))
                .hasMessage("cut short");
        Path resumed = run(plate, "cut", "run.chunks=[3,2]");
        assertThat(resumed.resolve("result.json")).content().contains("resumed-from");
        assertThat(resumed.resolve("history.csv")).content().isEqualTo(whole);

        String[] study = {"time=null", "regions.a.power=1", "regions.b.power=1", "study=thermal-impedance"};
        assertThat(run(plate, "parts", ArrayUtils.add(study, "run.chunks=[3,2]"))
                        .resolve("impedance.npz"))
                .hasSameBinaryContentAs(run(plate, "one", study).resolve("impedance.npz"));
    }
}
