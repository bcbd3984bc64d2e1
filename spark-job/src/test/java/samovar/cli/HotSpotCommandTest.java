package samovar.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HotSpotCommandTest {
    /** A package that is no wider than its die. Under even power it is one-dimensional. */
    private static final String COLUMN = """
            # thermal model parameters
            \t-s_spreader\t0.01
            \t-s_sink 0.01   # no overhang
            -t_sink 0.0002
            -t_spreader 0.0001
            -r_convec 2
            -c_convec 0
            -ambient 300
            -init_temp 300
            -sampling_intvl 0.05
            -htc 27132
            -model_type grid
            -grid_rows 8
            -grid_cols 8
            -grid_map_mode avg
            """;

    /** In K/W: convection, sink, spreader and interface, and a third of the die. */
    private static final double RESISTANCE = 2 + (0.0003 / 400 + 2e-5 / 4 + 0.00015 / 100 / 3) / 1e-4;

    @TempDir
    Path folder;

    @BeforeEach
    void writeTheFiles() throws IOException {
        write("column.config", COLUMN);
        write("die.flp", "south 0.01 0.005 0 0\nnorth 0.01 0.005 0 0.005\n");
        write("die.ptrace", "north\tsouth\n10\t10\n10\t10\n");
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }

    private List<String> lines(String name) throws IOException {
        return Files.readAllLines(folder.resolve(name));
    }

    /** A word with a dot and then a letter is a file in the folder. */
    private FinishedCommand hotspot(String words) {
        return FinishedCommand.samovar(
                Stream.of(("hotspot " + words + " -c column.config -f die.flp -p die.ptrace").split(" +"))
                        .map(word -> word.matches(".*\\.[a-z]+") ? folder.resolve(word) : word)
                        .toArray());
    }

    private static Map<String, Double> temperatures(List<String> lines) {
        Map<String, Double> named = new LinkedHashMap<>();
        lines.forEach(line -> named.put(line.split("\t", -1)[0], Double.valueOf(line.split("\t", -1)[1])));
        return named;
    }

    @Test
    void aColumnHasItsResistanceAndStaysAtItsOwnSteadyFile() throws IOException {
        assertThat(hotspot("-steady_file a.steady").err()).isEmpty();
        Map<String, Double> steady = temperatures(lines("a.steady"));
        assertThat(steady.keySet())
                .startsWith("south", "north", "iface_south", "iface_north", "hsp_south")
                .endsWith("inode_11")
                .hasSize(20);
        assertThat(steady.get("north")).isCloseTo(300 + 20 * RESISTANCE, within(0.007));

        assertThat(hotspot("-init_file a.steady -o a.ttrace").err()).isEmpty();
        String row = lines("a.steady").get(1).substring("north\t".length());
        assertThat(lines("a.ttrace")).containsExactly("north\tsouth", row + "\t" + row, row + "\t" + row);
    }

    @Test
    void aThinPackageWarmsAsALump() throws IOException {
        assertThat(hotspot("-o a.ttrace -k_interface 400  -k_chip 400 -grid_map_mode center")
                        .err())
                .isEmpty();
        double capacity = 1e-4 * (0.0003 * 3.55e6 + 2e-5 * 4e6 + 0.00015 * 1.75e6);
        assertThat(lines("a.ttrace")).hasSize(3);
        for (int row = 1; row <= 2; row++) {
            assertThat(Double.valueOf(lines("a.ttrace").get(row).split("\t", -1)[0]))
                    .isCloseTo(300 - 40 * Math.expm1(-0.05 * row / (2 * capacity)), within(0.1));
        }
    }

    @Test
    void aLayerFileAndTheSecondaryPathShareTheHeatAsResistancesDo() throws IOException {
        write("some.materials", "silicon\nsolid\n100\n1.75e6\n\nwater\nfluid\n0.6\n4.2e6\n8.9e-4\n");
        write("die.lcf", "# a die\n0\nY\nY\nsilicon\n1e-6\ndie.flp\n\n1\nN\nN\n4e6\n0.25\n2e-5\ndie.flp\n");
        String board =
                " -model_secondary 1 -r_convec_sec 1 -s_sub 0.01 -s_solder 0.01 -s_pcb 0.01 -t_pcb 1e-4 -t_sub 1e-4 -t_solder 1e-4";
        FinishedCommand run = hotspot("-grid_layer_file die.lcf -materials_file some.materials" + board);
        double up = 2 + (0.0003 / 400 + 2e-5 / 4) / 1e-4;
        double down = 1 + 1 / 3.0 + 0.06 + 0.5;
        assertThat(temperatures(run.out().lines().toList()))
                .as(run.err())
                .containsKeys("pcb_south", "layer_4_north", "inode_27")
                .hasEntrySatisfying(
                        "layer_3_south",
                        kelvin -> assertThat(kelvin).isCloseTo(300 + 20 / (1 / up + 1 / down), within(0.01)));
    }

    @Test
    void theGridFileStartsInTheNorthWestAndTheCaseGivesTheSameTemperatures() throws IOException {
        write("die.ptrace", "north\tsouth\n10\t0\n");
        assertThat(hotspot("-grid_rows 2 -grid_cols 3 -grid_steady_file a.grid -steady_file a.steady --case a.conf")
                        .err())
                .isEmpty();
        Map<String, Double> steady = temperatures(lines("a.steady"));
        assertThat(lines("a.grid")).hasSize(4 * 7).element(7).isEqualTo("Layer 1:");
        assertThat(temperatures(lines("a.grid").subList(1, 7)))
                .containsEntry("2", steady.get("north"))
                .containsEntry("3", steady.get("south"));

        FinishedCommand.samovar(
                "run", folder.resolve("a.conf"), "--out", folder.resolve("out"), "output.formats=[]", "run.device=cpu");
        assertThat(FinishedCommand.resultIn(folder.resolve("out"))
                        .at("/regions/north/mean")
                        .asDouble())
                .isCloseTo(steady.get("north"), within(0.006))
                .isGreaterThan(steady.get("south") + 1);
        assertThat(hotspot("--case a.conf -ambient 20").err()).contains("holds something else");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            -leakage_used 1                   |            |                            | -leakage_used is '1', but must be 0
            -use_microfluidic_cooling 1       |            |                            | does not model microfluidic cooling
            -r_convect 1                      |            |                            | -r_convec
            -s_spreader 0.005                 |            |                            | at least the side of the chip
            -o die.ptrace                     |            |                            | neither an input nor another output
            -o no/such.ttrace                 |            |                            | a folder that exists
            -material_sink gold               |            |                            | defined in a -materials_file
            -o a.ttrace                       | die.ptrace | north south/1 2/3 x        | line 3, column 2 has 'x'
            -o a.ttrace                       | die.ptrace | north/1                    | die.ptrace:1: no column is named 'south'
            -o a.ttrace                       | die.flp    | north 0.01 0.005 0         | line 1 has 4 values
            -c b.config                       | b.config   | -t_chip 1e-4//-k_chip fast | b.config:3: -k_chip is 'fast'
            -grid_layer_file a.lcf            | a.lcf      | 0/Y/maybe                  | a.lcf:3: whether it has power is 'maybe'
            -grid_layer_file a.lcf            | a.lcf      | 0/Y/Y/1e6/0.01             | a.lcf:5: the file ends
            -grid_layer_file a.lcf            | a.lcf      | 0/Y/Y/1e6/0.01/1e-4/c.csv  | a.lcf:7: its floorplan is 'c.csv'
            -o a.ttrace -init_file a.init     | a.init     | south 300/north hot        | a.init:2: north is 'hot'
            """)
    void badInputIsRefusedWithItsPlaceAndWritesNothing(
            String words, @Nullable String file, String text, String complaint) throws IOException {
        if (file != null) {
            write(file, text.replace('/', '\n'));
        }
        FinishedCommand refused = hotspot(words);
        assertThat(refused.status()).as(refused.err()).isEqualTo(2);
        assertThat(refused.err()).contains(complaint);
        assertThat(folder.resolve("a.ttrace")).doesNotExist();
    }

    @Test
    void hotSpotsFirstExampleIsWithinTwoAndAHalfKelvinOfItsGridModel() throws IOException {
        Path example =
                Path.of(System.getProperty("samovar.root")).normalize().resolveSibling("shared/cases/chip/hotspot");
        assumeTrue(Files.isDirectory(example), "HotSpot's example is not in " + example);
        FinishedCommand run = FinishedCommand.samovar(
                "hotspot",
                "-c",
                example.resolve("example.config"),
                "-f",
                example.resolve("ev6.flp"),
                "-p",
                example.resolve("gcc.ptrace"));
        Map<String, Double> ours = temperatures(run.out().lines().toList());
        Map<String, Double> theirs = temperatures(Files.readAllLines(example.resolve("gcc-grid64.steady")));
        assertThat(ours.keySet()).containsExactlyElementsOf(theirs.keySet());
        theirs.forEach((name, kelvin) -> assertThat(ours.get(name)).as(name).isCloseTo(kelvin, within(2.5)));
    }
}
