package samovar.input.hocon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import javax.imageio.ImageIO;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import samovar.grid.Axis;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.grid.Spacing;
import samovar.input.Case;
import samovar.input.Cases;
import samovar.physics.BadInputException;
import samovar.physics.heat.HeatProblem;
import samovar.physics.model.Boundary;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Material;
import samovar.physics.model.Quantity;
import samovar.physics.model.Solid;
import samovar.physics.model.Timing;

class HoconCaseTest {
    private static final Configuration HADOOP = new Configuration();
    private static final String PLATE = """
            vars.watts = 12
            grid { cells = [20, 10], size = [0.2, 0.1] }
            materials {
              steel { conductivity = 52, density = 7850, specific-heat = 460 }
              board { conductivity = [20, 0.3] }
            }
            regions = [
              { material = steel }
              { name = core, box { min = [0, 0], max = [0.02, 0.02] }, power = ${vars.watts} }
              { name = "u.1 <a>", sphere { center = [0.1, 0.05], radius = 0.02 } }
            ]
            boundaries {
              top { face = y-max, convection { h = 10, ambient = 20 } }
              base { face = y-min, temperature = 30 }
            }
            probes.corner = [0.2, 0.1]
            """;
    private static final String TIMED = PLATE + "time.end = 2, initial-temperature = 20\n";

    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    private Case read(String text, String... overrides) throws IOException {
        return Cases.read(write("plate.conf", text).toString(), List.of(overrides), HADOOP);
    }

    private HeatModel model(String text, String... overrides) throws IOException {
        return ((HeatProblem) read(text, overrides).problem()).model();
    }

    private void assertRefused(String text, String... expected) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(expected);
    }

    private static double constant(Quantity quantity) {
        return ((Quantity.Constant) quantity).value();
    }

    @Test
    void shapesAndProbesSpanTheAxisThatIsLeftOut() throws IOException {
        HeatModel model = model(PLATE);
        assertThat(model.regions().get(1).solid())
                .isEqualTo(new Solid.Cuboid(List.of(0.0, 0.0, 0.0), List.of(0.02, 0.02, 1.0)));
        assertThat(model.probes().get(0).at()).containsExactly(0.2, 0.1, 0.5);
        assertThat(model.timing()).isNull();
    }

    @Test
    void namesKeepTheirOrderUnderOverrides() throws IOException {
        HeatModel model = model(PLATE, "boundaries.top.flux=5", "materials.steel.conductivity=3");
        assertThat(model.boundaries()).extracting(Boundary::name).containsExactly("top", "base");
        assertThat(model.materials()).extracting(Material::name).containsExactly("steel", "board");
    }

    @Test
    void overridesComeBeforeSubstitutionsAndReachNamedRegions() throws IOException {
        assertThat(constant(model(PLATE, "vars.watts=7").regions().get(1).power()))
                .isEqualTo(7);
        HeatModel model = model(
                PLATE.replace("vars.watts = 12", ""),
                "regions.core.power=2 * 2.5",
                "regions.\"u.1 <a>\".source=${vars.q}",
                "vars.q=9");
        assertThat(constant(model.regions().get(1).power())).isEqualTo(5);
        assertThat(constant(model.regions().get(2).source())).isEqualTo(9);
    }

    @Test
    void axesMayBeGradedOrPeriodic() throws IOException {
        Grid grid = model(
                        PLATE,
                        "grid.size=null",
                        "grid.spacing=0.01",
                        "grid.origin=[0, -0.1]",
                        "grid.periodic=[x]",
                        "grid.segments.y=[{length=0.05, cells=5}, {length=0.15, cells=2}]")
                .grid();
        assertThat(grid.shape().cells()).isEqualTo(new Index(20, 7, 1));
        assertThat(grid.periodic()).isEqualTo(Set.of(Axis.X));
        assertThat(grid.spacing(Axis.X).edge(20)).isEqualTo(0.2);
        assertThat(grid.spacing(Axis.Y).edge(6)).isCloseTo(0.025, within(1e-15));
        assertThat(model(PLATE, "grid.edges.y=[0, 0.03, 0.1]")
                        .grid()
                        .spacing(Axis.Y)
                        .width(0))
                .isEqualTo(0.03);
    }

    @Test
    void anImageGivesTheCellsAndMustMatchThoseThatAreGiven() throws IOException {
        ImageIO.write(
                new BufferedImage(5, 3, BufferedImage.TYPE_BYTE_GRAY),
                "tiff",
                folder.resolve("scan.tif").toFile());
        String sample = """
                materials.rock.conductivity = 2
                regions = [{ image = scan.tif, labels { 0 = rock, 255 = void } }]
                study = effective-conductivity
                """;
        assertThat(read(sample).problem().grid().spacings())
                .containsExactly(new Spacing.Uniform(5, 0, 5), new Spacing.Uniform(3, 0, 3));
        assertThat(read(sample, "grid.spacing=[2, 2, 7]").problem().grid().spacing(Axis.Z))
                .isEqualTo(new Spacing.Uniform(1, 0, 7));
        assertRefused(sample + "grid.cells = [3, 5]", "plate.conf:2: regions[0].image");
    }

    @Test
    void timeHasItsDefaultsAndLandsOnOutputTimes() throws IOException {
        Timing timing = model(TIMED, "output.every=0.5").timing();
        assertThat(timing)
                .isEqualTo(new Timing(2, null, 1e-4, Timing.Scheme.SECOND_ORDER, 0.5, false, timing.origin()));
        assertThat(model(TIMED, "initial-temperature=steady").timing().fromSteadyState())
                .isTrue();
        assertThat(model(TIMED, "time.step=1", "time.end=null").timing()).isNull();
        assertThat(read(TIMED, "time.step=1", "time.tolerance=0.1").notices())
                .singleElement()
                .asString()
                .contains("no effect");
    }

    @Test
    void theIdentityIsOfWhatCanChangeTheAnswer() throws IOException {
        String hash = read(PLATE).hash();
        assertThat(read(
                                "\uFEFF# a note\r\n" + PLATE.replace("\n", "\r\n"),
                                "run.chunks=[2,2]",
                                "solver.tolerance=1e-10")
                        .hash())
                .isEqualTo(hash);
        assertThat(read("# a note\r" + PLATE.replace("\n", "\r")).hash()).isEqualTo(hash);
        assertThat(read(PLATE, "vars.watts=13").hash()).isNotEqualTo(hash);
        assertThat(read(PLATE, "run.device=cpu").hash()).isNotEqualTo(hash);
        assertThat(read(PLATE, "solver.nonlinear-tolerance=1e-3").hash()).isNotEqualTo(hash);
    }

    @Test
    void theIdentityIsOfAFilesContentsAndNotItsPlace() throws IOException {
        write("a.csv", "t,w\n0,1\n1,2\n");
        write("deep/b.csv", "t,w\n0,1\n1,2\n");
        write("deep/load.conf", "vars.watts { table = b.csv }");
        String hash = read(TIMED, "vars.watts={table=a.csv}").hash();
        assertThat(read(TIMED + "include \"deep/load\"").hash()).isEqualTo(hash);
        write("a.csv", "t,w\n0,1\n1,3\n");
        assertThat(read(TIMED, "vars.watts={table=a.csv}").hash()).isNotEqualTo(hash);
    }

    @Test
    void anIncludeIsRelativeToTheFileThatHasIt() throws IOException {
        write("lib/all.conf", "include required(file(\"watts.conf\"))");
        write("lib/watts.conf", "\nvars.watts = 3");
        Quantity power =
                model(PLATE + "include \"lib/all.conf\"").regions().get(1).power();
        assertThat(constant(power)).isEqualTo(3);
        assertThat(power.origin().place()).endsWith("lib/watts.conf:2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"url(\"%s\")", "classpath(\"core-default.xml\")"})
    void onlyFilesAreIncluded(String include) throws IOException {
        String readable = write("watts.conf", "vars.watts = 3").toUri().toString();
        assertRefused(PLATE + "include " + include.formatted(readable), "plate.conf:17", "nothing is fetched");
    }

    @Test
    void sizeAndNestingAreLimited() {
        assertRefused(PLATE + "vars.deep = " + "[".repeat(70) + "]".repeat(70), "nested 64 deep");
        assertRefused(PLATE + "vars.deep = " + "[".repeat(100_000), "nested 64 deep");
        assertRefused(PLATE + "include \"./plate.conf\"", "16 deep");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            materials.steel.conductivty = 5              | unknown key 'materials.steel.conductivty'; did you mean conductivity?
            boundarys.a = 1                              | did you mean boundaries?
            solver.tolerence = 1e-3                      | did you mean solver.tolerance?
            regions = [{ material = steal }]             | unknown material 'steal'; did you mean steel?
            regions = [{ name = a }]                     | no cell has a material
            regions = [{ material = void, power = 1 }]   | holds no heat
            regions = [{ material = steel, labels {} }]  | has no image
            regions = [{ material = steel }, {}]         | regions[1] has no effect
            regions += { name = core }                   | no earlier region has
            regions += { name = b, power = "x" }         | regions.b.power
            regions += { name = b, box {}, sphere {} }   | give only one of
            regions += { name = b, box { min = [1, 1], max = [2, 1] } } | above min
            grid.size = [1, 1, 1]                        | grid.size is '[1,1,1]', but must be a list of 2
            grid.cells = [20, 0.5]                       | grid.cells[1] is '0.5', but must be a whole number
            grid.spacing = 1                             | give only one of size, spacing
            grid.edges.y = [0, 0.2, 0.1]                 | above the edge before it, 0.2
            grid.edges.z = [0, 1]                        | unknown key 'grid.edges.z'
            grid.periodic = [z]                          | one of x, y
            materials.steel.conductivity = -5            | is '-5', but must be a finite number, 0 or more
            materials.steel.conductivity = "1 - 2"       | 0 or more
            materials.steel.conductivity = "0,5"         | decimal point
            materials.steel.conductivity = "2 x"         | materials.steel.conductivity
            materials.void.conductivity = 1              | built in
            contacts = [{ between = [steel, steel], conductance = 1 }] | two different materials
            probes.far = [0.3, 0]                        | inside the grid, where x runs from 0 to 0.2
            boundaries.base.flux = 1                     | cannot be combined
            boundaries.base.face = z-min                 | which has no z
            boundaries.top.flux = "sin(t)"               | the case is steady
            units.temperature = kelvin, boundaries.top.radiation { emissivity = 1, ambient = -5 } | kelvin
            boundaries.top.radiation { emissivity = 90, ambient = 5 }  | from 0 to 1
            boundaries.top.radiation { emissivity = 1 }  | boundaries.top.radiation.ambient is missing
            time.step = 1                                | without time.end the case is steady
            time { end = 1, step = 10 mm }               | a unit of time
            time { end = 1, growth = 1 }                 | a factor above 1
            flow { velocity = [1, 0], material = void }  | a material that a region paints
            effective.axes = [x]                         | needs study = effective-conductivity
            vars.watts = ${PATH}                         | environment variables are not read
            vars.watts = "2 * ${vars.k}"                 | name the variable alone
            vars.watts = 2 * 3                           | double quotes
            include "absent.conf"                        | no such file
            include "plate.conf"                         | in a circle
            """)
    void aBadLineIsRefusedWithItsPlaceAndCause(String line, String cause) {
        assertRefused(PLATE + line, "plate.conf:17: ", cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            grid.periodic = [y]                                 | plate.conf:13: boundaries.top.face is 'y-max'
            time.end = 1                                        | initial-temperature is missing
            time.end = 1, regions += { material = board }       | plate.conf:5: materials.board: density is missing
            boundaries = null, regions = [{ material = board }] | no steady state
            study = effective-conductivity                      | sets its own boundaries
            """)
    void partsThatDoNotFitTogetherAreRefused(String line, String message) {
        assertRefused(PLATE + line, message);
    }

    @Test
    void aBadOverrideIsQuoted() {
        assertThatThrownBy(() -> read(PLATE, "regions.cor.power=1"))
                .hasMessage("override 'regions.cor.power=1': no region is named 'cor'; did you mean core?");
        assertThatThrownBy(() -> read(PLATE, "regions.core.powr=1"))
                .hasMessage("override 'regions.core.powr=1': unknown key 'regions.core.powr'; did you mean power?");
        assertThatThrownBy(() -> read(PLATE, "tim.end=1"))
                .hasMessage("override 'tim.end=1': unknown key 'tim'; did you mean time?");
    }

    @Test
    void anOverrideOfAVariableThatIsNeitherSetNorUsedIsRefused() throws IOException {
        assertThatThrownBy(() -> read(PLATE, "vars.wats=1"))
                .hasMessage("override 'vars.wats=1': the case does not know the key 'vars.wats'; did you mean watts?");
        assertThatThrownBy(() -> read(PLATE, "vars.watt=1")).hasMessageContaining("does not know");

        String meant = read(PLATE, "boundaries.top.convection.h=7").hash();
        assertThat(read(PLATE, "vars.h=7", "boundaries.top.convection.h=${vars.h}")
                        .hash())
                .isEqualTo(meant);
        assertThat(read(PLATE + "vars.air.ambient = 20, boundaries.top.convection = ${vars.air}", "vars.air.h=7")
                        .hash())
                .isEqualTo(meant);
        assertThat(read(PLATE + "vars.spare = 1", "vars.spare=2").hash())
                .isEqualTo(read(PLATE).hash());
    }

    @Test
    void nullGivesACommonKeyItsDefaultAgain() throws IOException {
        String set = TIMED + "solver.tolerance = 1e-3, output { every = 1, formats = [png] }";
        assertThat(read(set, "solver.tolerance=null", "output.every=null", "output.formats=null")
                        .hash())
                .isEqualTo(read(TIMED).hash());
    }

    @Test
    void aGroupThatAnOverrideChangedHasBothPlaces() {
        assertThatThrownBy(() -> read(PLATE, "boundaries.top.face=null"))
                .hasMessageMatching(
                        "override 'boundaries.top.face=null' and \\S+:13: boundaries.top.face is missing.*");
    }
}
