package samovar.input.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import samovar.physics.BadInputException;
import samovar.physics.heat.HeatProblem;
import samovar.physics.model.Quantity;

class SweepReaderTest {
    private static final String ROD = """
            vars { hot = 100, k = 2 }
            grid { cells = [8], size = [1] }
            materials.clay.conductivity = ${vars.k}
            regions = [{ name = core, material = clay, power = 0 }]
            boundaries { cold { face = x-min, temperature = 0 }, hot { face = x-max, temperature = ${vars.hot} } }
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [8, 1.5, -2]                                  | 8 1.5 -2
            { from = 0.1, to = 0.3, step = 0.1 }          | 0.1 0.2 0.3
            { from = 10, to = 1, step = -4 }              | 10 6 2
            { from = 0, to = 1, count = 3 }               | 0 0.5 1
            { from = 0.001, to = 1, count = 4, scale = log } | 0.001 0.01 0.1 1
            """)
    void listsAndRangesGiveTheValuesThatOneWouldType(String values, String expected) throws IOException {
        assertThat(column(read("sweep.grid.vars.hot = " + values), "vars.hot")).containsExactly(expected.split(" "));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "regions.core.power (mW),vars.hot [°F]\n500,68\n1500,212\n",
                "regions.core.power;vars.hot\nkW;[K]\n0,0005;293,15\n0,0015;373,15\n",
                "regions.core.power/mW,\"vars.hot, degC\"\n500,20\n1.5 W,100\n"
            })
    void aTablesUnitsAreConvertedAndItsResultsAreInTheCasesUnits(String text) throws IOException {
        Files.writeString(folder.resolve("rows.csv"), text);
        Sweep sweep = read("sweep.table = rows.csv, units.temperature = celsius");
        assertThat(column(sweep, "regions.core.power")).containsExactly("0.5", "1.5");
        assertThat(column(sweep, "vars.hot")).containsExactly("20", "100");
        assertThat(powers(sweep)).containsExactly(0.5, 1.5);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            regions.core.power (furlongs)/1 | 'furlongs' is no known unit
            regions.core.power (mm)/1       | a unit of power
            regions.core.power (mW)/2*3     | a column in mW takes numbers
            regions.core.power (mW)/W/1     | give one unit
            vars.hot/(3)                    | may mean a negative number
            grid.size (s)/[1]               | a unit of length
            """)
    void aTablesUnitIsNeverIgnored(String lines, String cause) throws IOException {
        Files.writeString(folder.resolve("rows.csv"), lines.replace('/', '\n'));
        assertThatThrownBy(() -> read("sweep.table = rows.csv")).hasMessageContainingAll("rows.csv", cause);
    }

    @Test
    void aMaterialNamedWIsNoRowOfUnits() throws IOException {
        Files.writeString(folder.resolve("rows.csv"), "regions.core.material\nW\nclay\n");
        assertThat(read("materials.W.conductivity = 170, sweep.table = rows.csv")
                        .cases())
                .hasSize(2);
    }

    @Test
    void aRangeMayHaveUnitsAndItsStepIsADifference() throws IOException {
        assertThat(powers(read("sweep.grid.regions.core.power { from = 500 mW, to = 1 W, step = 0.25 W }")))
                .containsExactly(0.5, 0.75, 1.0);
        assertThat(column(
                        read(
                                "units.temperature = celsius, sweep.grid.vars.hot { from = 20 °C, to = 104 °F, step = 10 K }"),
                        "vars.hot"))
                .containsExactly("20", "30", "40");
        assertThatThrownBy(() -> read("sweep.grid.regions.core.power { from = 1 W, to = 2, count = 2 }"))
                .hasMessageContaining("a unit that converts to that of the first value");
    }

    @Test
    void aSweptVariableReachesTheFormulasThatNameIt() throws IOException {
        String named = "regions.core.power=vars.k * vars.x0^2";
        assertThat(powers(read("sweep.grid.vars.x0 = [-1, 3]", named))).containsExactly(2.0, 18.0);
        assertThat(powers(read("vars.x0 = -3, sweep.grid.regions.core.power = [${vars.x0}\"^2\", \"vars.k\"]")))
                .containsExactly(9.0, 2.0);
        assertThatThrownBy(() -> read("sweep.grid.\"vars.x1\" = [1]")).hasMessageContaining("does not know the key");
        assertThat(read("sweep.grid.vars.x0 = [1]", "regions.core.power=vars.x0 * vars.a", "vars.a=1")
                        .hash())
                .isNotEqualTo(read("sweep.grid.vars.x0 = [1]", "regions.core.power=vars.x0 * vars.a", "vars.a=2")
                        .hash());
    }

    @Test
    void theFirstKeyVariesSlowestAndAnOverrideWinsInEitherSpelling() throws IOException {
        Sweep sweep = read(
                "sweep.grid { \"vars.k\" = [7] \n \"regions.core.power\" = [5, 6] }", "sweep.grid.\"vars.k\"=[1, 2]");
        assertThat(sweep.points().stream().map(Point::label))
                .hasSize(4)
                .startsWith("regions.core.power=5, vars.k=1", "regions.core.power=5, vars.k=2");
        assertThat(column(read("sweep.grid.\"vars.k\" = [7]", "sweep.grid.vars.k=[1, 2]"), "vars.k"))
                .containsExactly("1", "2");
        assertThat(column(read("sweep.grid.\"vars.k\" = [7, 8] \n sweep.grid.\"vars.hot\" = [1, 2]"), "vars.k"))
                .containsExactly("7", "7", "8", "8");
    }

    @Test
    void addingValuesKeepsTheSweepsIdentityAndItsCasesNames() throws IOException {
        Sweep few = read("sweep.grid.vars.hot = [2]");
        Sweep more = read("sweep.grid.vars.hot = [1, 2.0]", "run.chunks=[2]");
        assertThat(more.hash()).isEqualTo(few.hash());
        assertThat(more.points().get(1).name())
                .isEqualTo(few.points().get(0).name())
                .isNotEqualTo(more.points().get(0).name());
        assertThat(read("sweep.grid.vars.hot = [2]", "vars.k=3").hash()).isNotEqualTo(few.hash());
    }

    @Test
    void anOverrideOfASweptKeyCountsOnlyIfARowLeavesThatKeyEmpty() throws IOException {
        Sweep idle = read("sweep.grid.vars.hot = [2]", "vars.hot=5");
        assertThat(idle.hash()).isEqualTo(read("sweep.grid.vars.hot = [2]").hash());
        assertThat(idle.notices()).singleElement().asString().contains("has no effect");

        Files.writeString(folder.resolve("rows.csv"), "vars.hot,vars.k\n1,1\n,2\n");
        Sweep active = read("sweep.table = rows.csv", "vars.hot=5");
        assertThat(active.hash()).isNotEqualTo(read("sweep.table = rows.csv").hash());
        assertThat(active.notices()).isEmpty();
    }

    @Test
    void aSweptKeyThatChangesNothingIsPointedOut() throws IOException {
        assertThat(read("sweep.grid.vars.k = [1, 2, 3]", "materials.clay.conductivity=4")
                        .notices())
                .singleElement()
                .asString()
                .contains("of the 3 rows, 2 would only repeat");
    }

    @Test
    void keysAndMaterialsMayBeInAnyLetterCaseUnlessNamesDifferOnlyInThat() throws IOException {
        Files.writeString(folder.resolve("rows.csv"), "Regions.Core.Material,VARS.TOUT\nCLAY,3\n");
        String more = "boundaries.cold.temperature = ${vars.Tout} \n sweep.table = rows.csv \n";
        assertThat(read(more).keys()).containsExactly("regions.core.material", "vars.Tout");
        assertThatThrownBy(() -> read(more + "materials.Clay.conductivity = 1"))
                .hasMessageContaining("unknown material 'CLAY'");
        assertThatThrownBy(() -> read(more + "vars.tout = 1")).hasMessageContaining("does not know the key");
    }

    @Test
    void casesThatReadOneTableHoldOneCopyOfIt() throws IOException {
        Files.writeString(folder.resolve("load.csv"), "time,a,b\n0,1,2\n");
        List<Quantity> powers = read("""
                        materials.clay { density = 1, specific-heat = 1 }, time.end = 1, initial-temperature = 0
                        sweep.grid.regions.core.power.column = [a, b]
                        sweep.grid.vars.k = [1, 2]
                        """, "regions.core.power={ table = load.csv }").cases().stream()
                .map(input ->
                        ((HeatProblem) input.problem()).model().regions().get(0).power())
                .toList();
        assertThat(powers.get(0)).isSameAs(powers.get(1)).isNotSameAs(powers.get(2));
    }

    @Test
    void aSweepMayFillASubstitutionThatTheCaseLeavesOpen() throws IOException {
        assertThat(read("probes.p = [${vars.at}] \n sweep.grid.vars.at = [0.2, 0.4]")
                        .cases())
                .hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "vars.k,tags.note\n1.5,\"a; b\"\n,007\n",
                "\uFEFFMy cases, 2nd try\r\n\r\nvars.k;tags.note\r\n1,5;\"a; b\"\r\n;\r\n;007\r\n",
                "VARS.K,tags.note\n1.5,\"a; b\"\n,007\n",
                "tags.note\tvars.k\t\na; b\t1.50\t\n007\t\t"
            })
    void aTableReadsTheSameHoweverItWasSaved(String text) throws IOException {
        Files.writeString(folder.resolve("rows.csv"), text);
        Sweep sweep = read("sweep.table = rows.csv");
        assertThat(column(sweep, "vars.k")).containsExactly("1.5", "");
        assertThat(column(sweep, "tags.note")).containsExactly("a; b", "007");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            sweep.grid.vars.hott = [1]                       | rod.conf:6: the case does not know the key 'vars.hott'; did you mean hot?
            sweep.grid.materials.clai.conductivity = [1]     | did you mean clay?
            sweep.grid.regions.kore.power = [1]              | rod.conf:6: no region is named 'kore'
            sweep.grid.grid.cels = [[4]]                     | rod.conf:6: unknown key 'grid.cels'
            sweep.grid.vars.k = [1, -1]                      | case with vars.k=-1
            sweep.grid.vars.k = []                           | at least one value
            sweep.grid.vars.k = 3                            | a list in brackets
            sweep.grid.vars.k { from = 1, to = 2, step = 0 } | a step that leads from 1 to 2
            sweep.grid.vars.k { from = 1, to = 1e300, step = 1 } | at most 10000 values
            sweep.grid.vars { k { from = 1, to = 101, step = 1 }, hot = ${sweep.grid.vars.k} } | has 10201 cases, but may have at most 10000
            sweep.grid.remarks = [fine]                      | with 'tags.'
            sweep.grid { "vars.k" = [1], "Vars.K" = [2] }    | 'vars.k' is swept twice
            sweep.grid {}                                    | the sweep is empty
            sweep.gird {}                                    | did you mean grid?
            sweep.table = none.csv                           | none.csv: no such file
            vars.other = 1                                   | nothing to sweep
            """)
    void aBadSweepIsRefusedWithItsCause(String line, String message) {
        assertThatThrownBy(() -> read(line))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    /** The quartiles come from each distribution's formula. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            uniform, min = 10, max = 30                          | 15      | 25
            log-uniform, min = 1, max = 10000                    | 10      | 1000
            triangular, min = 0, mode = 0, max = 1               | 0.13397 | 0.5
            normal, mean = 10, deviation = 2                     | 8.65102 | 11.34898
            normal, mean = 0, deviation = 1, min = 0             | 0.31864 | 1.15035
            log-normal, mean = 1.6487213, deviation = 2.1611974  | 0.50942 | 1.96303
            uniform, min = "1 °C", max = "278.15 K"              | 2       | 4
            """)
    void eachMethodPutsAQuarterOfItsSamplesBeyondEachQuartile(String distribution, double low, double high)
            throws IOException {
        for (String method : List.of("sobol", "latin-hypercube")) {
            Sweep sweep = read("units.temperature = celsius, sweep.random { samples = 8, method = " + method
                    + ", vars.hot { distribution = " + distribution + " } }");
            List<Double> values =
                    column(sweep, "vars.hot").stream().map(Double::valueOf).toList();
            assertThat(values).filteredOn(value -> value < low).hasSize(2);
            assertThat(values).filteredOn(value -> value > high).hasSize(2);
        }
    }

    @Test
    void aSeedFixesTheSamplesAndMoreOfSobolsBeginWithTheSame() throws IOException {
        String random = "sweep.random { samples = 4, seed = 7, vars.k { distribution = uniform, min = 1, max = 2 } }";
        List<String> first = column(read(random), "vars.k");
        assertThat(column(read(random, "sweep.random.samples=8"), "vars.k").subList(0, 4))
                .isEqualTo(first);
        assertThat(column(read(random, "sweep.random.seed=8"), "vars.k")).doesNotContainAnyElementsOf(first);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            seed = 1                                                          | keys to draw
            count = 9                                                         | samples, method and seed
            vars.k { mean = 1, deviation = 1 }                                | distribution = normal
            vars.k { distribution = normel }                                  | did you mean normal?
            vars.k { distribution = normal, mean = 1 }                        | deviation is missing
            vars.k { distribution = uniform, min = 2, max = 1 }               | above min
            vars.k { distribution = log-uniform, min = 0, max = 1 }           | above 0
            vars.k { distribution = normal, mean = 1, deviation = 1, min = 9 } | a millionth
            vars.j { distribution = uniform, min = 1, max = 2 }               | does not know the key
            """)
    void aBadDrawIsRefusedWithItsCause(String keys, String message) {
        aBadSweepIsRefusedWithItsCause("sweep.random { " + keys + " }", message);
    }

    private Sweep read(String more, String... overrides) throws IOException {
        Path file = Files.writeString(folder.resolve("rod.conf"), ROD + more);
        return new SweepReader(file.toString(), List.of(overrides), new Configuration()).read();
    }

    private static List<Double> powers(Sweep sweep) {
        return sweep.cases().stream()
                .map(input ->
                        ((HeatProblem) input.problem()).model().regions().get(0).power())
                .map(power -> ((Quantity.Constant) power).value())
                .toList();
    }

    private static List<String> column(Sweep sweep, String key) {
        return sweep.points().stream().map(point -> point.valueOf(key)).toList();
    }
}
