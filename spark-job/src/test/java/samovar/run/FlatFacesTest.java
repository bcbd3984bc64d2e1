package samovar.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import samovar.grid.Axis;

class FlatFacesTest {
    @TempDir
    Path folder;

    /** Each layer is painted to the far wall, and the next over it. They are from a thousandth of a cell thick. */
    @Test
    void aRandomLaminateHasTheResistanceOfItsLayersInSeries() throws IOException {
        Random random = new Random(15);
        for (int trial = 0; trial < 12; trial++) {
            int along = random.nextInt(2);
            StringBuilder text = new StringBuilder("regions = []\n");
            double depth = 0;
            double resistance = 0;
            for (int layer = 1 + random.nextInt(8); layer >= 0; layer--) {
                double thickness = Math.pow(10, -4 * random.nextDouble());
                double conductivity = Math.pow(10, 3 * random.nextDouble());
                text.append("materials.m%d.conductivity = %s%n".formatted(layer, conductivity));
                text.append("regions += { material = m%d, box { min = %s, max = [9, 9] } }%n"
                        .formatted(layer, point(along, depth, 0)));
                depth += thickness;
                resistance += thickness / conductivity;
            }
            text.append("grid { size = %s, cells = [%d, %d] }%n"
                    .formatted(point(along, depth, 1), 1 + random.nextInt(9), 1 + random.nextInt(9)));
            String axis = Axis.ALL.get(along).label();
            if (trial % 2 == 0) {
                text.append("boundaries.hot { face = %s-min, temperature = 1 }%n".formatted(axis));
                text.append("boundaries.cold { face = %s-max, temperature = 0 }%n".formatted(axis));
                assertThat(solved(text).get("heat-flow.hot")).isCloseTo(1 / resistance, withinPercentage(1e-6));
            } else {
                text.append("study = effective-conductivity\n");
                assertThat(solved(text).get("effective.conductivity." + axis))
                        .isCloseTo(depth / resistance, withinPercentage(1e-6));
            }
        }
    }

    @Test
    void theResultGivesTheCellsThatWereUsed() throws IOException {
        SolvedCase gap = solved("""
                grid { cells = [40], size = [0.004] }
                materials { copper.conductivity = 400, glue.conductivity = 0.2 }
                boundaries { hot { face = x-min, temperature = 1 }, cold { face = x-max, temperature = 0 } }
                regions = [{ material = glue }, { material = copper, box { min = [0], max = [0.002] } }
                  { material = copper, box { min = [0.00204], max = [0.004] } }]
                """);
        assertThat(gap.get("grid.cells.0")).isEqualTo(41);
        assertThat(gap.get("heat-flow.hot")).isCloseTo(1 / (0.00396 / 400 + 0.00004 / 0.2), withinPercentage(1e-6));
    }

    private SolvedCase solved(CharSequence text) throws IOException {
        return SolvedCase.here(Files.writeString(folder.resolve("case.conf"), text));
    }

    private static List<Double> point(int along, double position, double across) {
        return along == 0 ? List.of(position, across) : List.of(across, position);
    }
}
