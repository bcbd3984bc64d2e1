package samovar.input.hocon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static samovar.input.formula.FormulaTest.at;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import samovar.input.Case;
import samovar.input.Cases;
import samovar.physics.BadInputException;
import samovar.physics.heat.HeatProblem;
import samovar.physics.model.HeatModel;
import samovar.physics.model.TemperatureScale;

class CaseUnitsTest {
    private static final Configuration HADOOP = new Configuration();
    private static final String ROD = """
            grid { cells = [4], size = [1] }
            materials.m { conductivity = 1, density = 1, specific-heat = 1 }
            regions = [{ name = all, material = m }]
            boundaries.end.face = x-max
            initial-temperature = 300
            time.end = 10
            """;
    private static final String SKY = "boundaries.end.radiation { emissivity = 1, ambient = 300 }\n";

    @TempDir
    Path folder;

    @BeforeEach
    void writeTables() throws IOException {
        Files.writeString(folder.resolve("f.csv"), "time (s),air (°F)\n0,68\n");
        Files.writeString(folder.resolve("c.csv"), "time (s),air (°C)\n0,20\n");
        Files.writeString(folder.resolve("dip.csv"), "time,air\n0,300\n1.1,20\n1.2,300\n");
        Files.writeString(folder.resolve("k.csv"), "Temperature (K),k (W/mK)\n250,10\n350,20\n");
        Files.writeString(folder.resolve("epoch.csv"), "time,power\n1700000000,0\n1700000000.1,10\n");
        Files.writeString(folder.resolve("past.csv"), "time,power\n-2,0\n-1,10\n");
    }

    private Case read(String text, String... overrides) throws IOException {
        return Cases.read(Files.writeString(folder.resolve("rod.conf"), text).toString(), List.of(overrides), HADOOP);
    }

    private HeatModel model(String text, String... overrides) throws IOException {
        return ((HeatProblem) read(text, overrides).problem()).model();
    }

    @Test
    void everyKeyThatHasADimensionTakesAUnit() throws IOException {
        String text = """
                units.temperature = celsius
                grid { cells = [4, 2, 2], spacing = <0.0003|0.3 mm>, origin = [<-0.01|-1 cm>, 0, 0]
                       edges.y = [0, <0.0254|1 in>], segments.z = [{ length = <0.000002|2 µm>, cells = 2 }] }
                materials.a { conductivity = [<148|1.48 W/cmK>, 1, 1], density = <2330|2.33 g/cm3>, specific-heat = <700|0.7 J/gK> }
                materials.b.conductivity = 1
                contacts = [{ between = [a, b], conductance = <80000|8 W/cm2K> }]
                regions = [
                  { material = a, power = <0.5|500 mW>, source = <1e9|1 W/mm3>, initial-temperature = <20|68 °F> }
                  { name = b, box { min = [<-0.01|-10 mm>, 0, 0], max = [0, <0.001|1mm>, 1] } }
                  { name = s, sphere { center = [0, <0.002|2 mm>, 0], radius = <0.003|3 mm> } }
                  { name = c, cylinder { center = [0, 0, 0], radius = <0.003|3 mm>, length = <0.004|4 mm> } }
                ]
                boundaries.a { face = x-min, temperature = <26.85|300 K> }
                boundaries.b { face = x-max, flux = <1e4|1 W/cm2>, convection { h = <3000|3 kW/m2K>, ambient = <20|20 degC> }
                               radiation { emissivity = <0.9|90 %>, ambient = <-270.15|3 K> } }
                flow { velocity = [<0.005|5 mm/s>, 0, 0], sound-speed = <1500|1.5 km/s>, artificial-viscosity = <2000|2 kPa> }
                time { end = <300|5 min>, max-step = <0.5|500 ms>, min-step = <1e-9|1 ns> }
                output.every = <60|1 min>
                probes.p = [<-0.0095|-9.5 mm>, 0, 0]
                """;
        Case bare = read(text.replaceAll("<(.*?)\\|(.*?)>", "$1"));
        Case withUnits = read(text.replaceAll("<(.*?)\\|(.*?)>", "\"$2\""));
        assertThat(withUnits.problem()).usingRecursiveComparison().isEqualTo(bare.problem());
        assertThat(withUnits.output()).isEqualTo(bare.output());
        assertThat(model(ROD, "time.step=10 ms").timing().step()).isEqualTo(0.01);
        assertThat(model(ROD, "grid.size=[2 mm]").grid())
                .isEqualTo(model(ROD, "grid.size=[0.002]").grid());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            time.end = 5 mm                                | time.end is '5 mm', but must be a number, alone or with a unit of time
            time.end = -5 min                              | a positive number
            grid.size = [3 furlongs]                       | no known unit
            grid.cells = [4 mm]                            | a whole number
            materials.m.conductivity = "5 W/m2K"           | a unit of conductivity, such as W/(m K)
            materials.m.density = "-1 g/cc"                | above 0
            materials.m.density { table = k.csv }    | cannot vary with time or temperature
            materials.m.density = "700 + T"          | 'T' at character 7
            boundaries.end.flux { table = k.csv }          | this key cannot vary with T
            boundaries.end.flux { table = dip.csv, by = T } | this key cannot vary with T
            boundaries.end.flux { table = f.csv }          | '°F' does not fit. Give a unit of heat flux
            boundaries.end.flux { table = epoch.csv }      | wholly outside the run, 0 to 10 s. Set
            boundaries.end.flux { table = past.csv }       | wholly outside the run
            units.temperature = fahrenheit                 | one of celsius, kelvin
            units.temperature = celsius, initial-temperature = -300 | -273.15 °C or more
            units.temperature = celsius, initial-temperature = "20 + (5 K)" | a temperature or a difference
            """)
    void aUnitOrATableThatDoesNotFitIsRefused(String line, String cause) {
        assertThatThrownBy(() -> read(ROD + line))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("rod.conf:7: ", cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            true  | boundaries.end.radiation.ambient = 20
            true  | boundaries.end.radiation.ambient = "20 °C"
            true  | boundaries.end.radiation.ambient = "20 + 80 * t"
            true  | boundaries.end.radiation.ambient { table = dip.csv }
            true  | boundaries.end.convection { h = 1, ambient = 199 }
            true  | initial-temperature = "20 + 10 * x"
            true  | regions += { initial-temperature = 0 }
            false | initial-temperature = 20, boundaries.end.temperature { table = f.csv }
            false | initial-temperature = 20, boundaries.end.temperature = "300 K"
            false | initial-temperature = 20, materials.m.conductivity { table = k.csv }
            false | boundaries.end.temperature { table = c.csv }
            false | initial-temperature = "20 °C", boundaries.end.temperature = "300 K"
            """)
    void aScaleThatIsInDoubtMustBeStated(boolean radiates, String line) throws IOException {
        String text = ROD + (radiates ? SKY : "") + line;
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("units.temperature");
        assertThat(model(text, "units.temperature=celsius").scale()).isEqualTo(TemperatureScale.CELSIUS);
        assertThat(model(text, "units.temperature=Kelvin").scale()).isEqualTo(TemperatureScale.KELVIN);
    }

    @Test
    void aScaleThatIsPlainNeedNotBeStated() throws IOException {
        assertThat(model(ROD).scale()).isEqualTo(TemperatureScale.UNSTATED);
        assertThat(model(ROD + SKY, "boundaries.end.radiation.ambient=3 K").scale())
                .isEqualTo(TemperatureScale.KELVIN);
        assertThat(model(ROD, "initial-temperature=20", "boundaries.end.temperature={table=c.csv}")
                        .scale())
                .isEqualTo(TemperatureScale.CELSIUS);
    }

    @ParameterizedTest
    @CsvSource({"null, 15", "kelvin, 15", "celsius, 20"})
    void aDataSheetGivesAConductivityOfTInTheCasesScaleEvenIfTheCaseIsSteady(String scale, double at300)
            throws IOException {
        HeatModel model = model(
                ROD + "materials.m.conductivity { table = k.csv }, boundaries.end.temperature = 300",
                "time.end=null",
                "units.temperature=" + scale);
        assertThat(at(model.materials().get(0).conductivity().get(0), 0, false)).isEqualTo(at300);
    }

    @Test
    void startMovesATableIntoTheRun() throws IOException {
        assertThat(model(ROD, "regions.all.power={table=epoch.csv, start=1700000000}")
                        .regions()
                        .get(0)
                        .power()
                        .kinks())
                .containsExactly(0.0, 0.1);
    }

    @Test
    void aScaleEntersTheIdentityUnlessItOnlyConfirmsWhatTheCaseImplies() throws IOException {
        assertThat(read(ROD + SKY, "units.temperature=kelvin").hash())
                .isEqualTo(read(ROD + SKY).hash())
                .isNotEqualTo(read(ROD + SKY, "units.temperature=celsius").hash());
        String warm = ROD + "initial-temperature = 20 °C";
        assertThat(read(warm, "units.temperature=celsius").hash())
                .isEqualTo(read(warm).hash())
                .isNotEqualTo(read(warm, "units.temperature=kelvin").hash());
    }

    @Test
    void onlyATableThatIsConvertedChangesTheIdentityOfItsRun() throws IOException {
        String cold = ROD + "units.temperature = celsius\n";
        assertThat(read(cold, "boundaries.end.temperature={table=c.csv}").resolved())
                .doesNotContain("converted");
        assertThat(read(cold, "boundaries.end.temperature={table=f.csv}").resolved())
                .contains("converted");
    }
}
