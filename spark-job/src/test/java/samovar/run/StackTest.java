package samovar.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import samovar.physics.BadInputException;

class StackTest {
    private static final String STACK = """
            grid { cells = [4, 2, 6], size = ["20 mm", "10 mm", "3 mm"] }
            layers = [
              { name = die, material = silicon, thickness = "1 mm", floorplan = die.flp, power = die.ptrace }
              { name = lid, material = Copper, thickness = "2 mm", size = [0.02, 0.01] }
            ]
            boundaries.water { face = z-max, convection { h = 10000, ambient = 0 } }
            """;
    private static final String PLAN = "# two cores\nleft\t0.005\t0.01\t0\t0\nright\t0.005\t0.01\t0.005\t0\n";

    @TempDir
    Path folder;

    @BeforeEach
    void writeTheFiles() throws IOException {
        write("stack.conf", STACK);
        write("die.flp", PLAN);
        write("die.ptrace", "right left\n1 10\n3 30\n");
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }

    private SolvedCase solve(String... overrides) {
        return SolvedCase.here(folder.resolve("stack.conf"), overrides);
    }

    @Test
    void aSteadyStackIsCentredAndTakesTheMeanOfItsTrace() {
        SolvedCase stack = solve();
        assertThat(stack.get("heat-flow.water")).isCloseTo(-22, within(1e-7));
        assertThat(stack.get("materials.silicon.fraction")).isCloseTo(1 / 6.0, within(1e-12));
        assertThat(stack.get("regions.left.mean")).isGreaterThan(stack.get("regions.right.mean"));
        // The lid's mean lies half way up it, and only a centred die gives mirrored powers mirrored temperatures.
        assertThat(stack.get("regions.lid.mean")).isCloseTo(22 / 2e-4 * (1e-4 + 0.001 / 401), within(1e-6));
        assertThat(solve("layers.die.power={ left = 2, right = 20 }").get("regions.right.mean"))
                .isCloseTo(stack.get("regions.left.mean"), within(1e-7));
    }

    @Test
    void aStackWithCellsNeedsNoSize() {
        SolvedCase stack = solve("grid=null", "grid.cells=[8, 4, 5]");
        assertThat(stack.get("regions.lid.mean")).isCloseTo(22 / 2e-4 * (1e-4 + 0.001 / 401), withinPercentage(0.5));
        assertThat(stack.get("materials.silicon.fraction")).isCloseTo(1 / 6.0, within(1e-12));
    }

    @Test
    void aTransientStackHoldsEachRowForItsInterval() {
        SolvedCase warmed =
                solve("boundaries=null", "initial-temperature=0", "time.end=0.2", "layers.die.interval=0.1");
        double stored =
                2330 * 712 * 1e-7 * warmed.get("regions.die.mean") + 8933 * 385 * 4e-7 * warmed.get("regions.lid.mean");
        assertThat(stored).isCloseTo(4.4, within(1e-6));
    }

    @Test
    void blocksMayHaveMaterialsAndLayersMayShareAFloorplan() throws IOException {
        write("via.flp", "left 0.01 0.01 0 0 1e6 0.5\nright 0.01 0.01 0.01 0 1e6 0.5\n");
        SolvedCase stack = solve("layers.lid.floorplan=via.flp");
        assertThat(stack.get("regions.lid.mean")).isCloseTo(22 / 2e-4 * (1e-4 + 0.001 * 0.5), within(1e-5));
        assertThat(stack.get("regions.die_left.mean")).isGreaterThan(stack.get("regions.lid_left.mean"));
    }

    @Test
    void aFirstRegionWithNoShapeFillsTheSpaceAroundTheLayers() {
        assertThat(solve("regions=[{ material = alumina }]").get("materials.alumina.fraction"))
                .isCloseTo(1 / 6.0, within(1e-12));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFFleft  0.005 0.01 0 0 # hot\r\n\r\nright 5e-3\t0.01 0.005 0\r\n",
                "My die\nname;width;height;x;y\nleft;0,005;0,01;0;0\nright;0,005;0,01;0,005;0\n",
                "left, 0.005, 0.01, 1, 2\nright, 0.005, 0.01, 1.005, 2"
            })
    void aFloorplanMayBeSavedInOtherWays(String text) throws IOException {
        double clean = solve().get("regions.left.mean");
        write("die.flp", text);
        assertThat(solve().get("regions.left.mean")).isEqualTo(clean);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            die.flp    | left 0.005 0.01 0 0/right 0.005 0.01 0.005       | line 2 has 4 values
            die.flp    | left 0.005 0.01 0 0//right 0.005 wide 0.005 0    | line 3, column 3 has 'wide'
            die.flp    | left 0.005 0.01 0 0/right -0.005 0.01 0.005 0    | line 2, column 2 has '-0.005', but must be above 0
            die.flp    | left 0.005 0.01 0 0/left 0.005 0.01 0.005 0      | line 2, column 1 has 'left', as line 1 has
            die.flp    | left 0.005 0.01 0 0/right 0.005 0.01 0.004 0     | 'right' in line 2 overlaps 'left' in line 1
            die.flp    | name x y width height/left 0 0 0.005 0.01        | line 1, column 2 has 'x'
            die.ptrace | left right/1 2/3                                 | line 3 has 1 cells
            die.ptrace | left right/1 2/3 nan                             | line 3, column 2 has 'nan'
            die.ptrace | left rigth/1 2                                   | no column 'right'
            die.ptrace | left right cache/1 2 3                           | has the column 'cache'
            """)
    void aBadFileIsRefusedWithItsLine(String file, String lines, String complaint) throws IOException {
        write(file, lines.replace('/', '\n'));
        assertThatThrownBy(this::solve).isInstanceOf(BadInputException.class).hasMessageContainingAll(file, complaint);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            time.end=1                     | layers.die.interval is missing
            layers.die.size=[0.008, 0.01]  | the block 'right' in line 3
            layers.die.power={ lift = 1 }  | no such block
            layers.lid.material=coper      | copper
            layers.lud.thickness=1         | no layer is named 'lud'
            regions.left.power=1           | no region is named 'left'
            """)
    void aBadLayerIsRefused(String override, String complaint) {
        assertThatThrownBy(() -> solve(override))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(complaint);
    }
}
