package samovar.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import samovar.input.sweep.Sweep;
import samovar.input.sweep.SweepReader;
import samovar.output.RunRecord;
import samovar.run.Observer;
import samovar.run.Runner;

class PercentilesTest {
    /** The mean is half of an end's temperature, which is uniform from 0 to 200, or 400. A sample's share is 1/16. */
    @Test
    void eachCombinationOfTheOtherKeysHasItsOwn(@TempDir Path folder) throws IOException {
        Path rod = Files.writeString(folder.resolve("rod.conf"), """
                grid { cells = [2], size = [1] }, run.device = cpu
                materials.clay.conductivity = 1
                regions = [{ material = clay }]
                boundaries { cold { face = x-min, temperature = 0 }, hot { face = x-max, temperature = "vars.gain * vars.hot" } }
                sweep.grid.vars.gain = [1, 2]
                sweep.random { samples = 16, vars.hot { distribution = uniform, min = 0, max = 200 } }
                """);
        Sweep sweep = new SweepReader(rod.toString(), List.of(), new Configuration()).read();
        List<List<String>> lines = Percentiles.of(
                sweep,
                new SweepTable(
                        sweep, point -> CaseResult.of(Runner.runHere(point.input(), RunRecord.NONE, Observer.NONE))));

        List<String> header = lines.get(0);
        assertThat(header).startsWith("vars_gain", "result", "samples", "mean", "deviation");
        assertThat(lines)
                .filteredOn(line -> line.get(1).equals("mean"))
                .hasSize(2)
                .allSatisfy(line -> {
                    double gain = Double.parseDouble(line.get(0));
                    assertThat(line.get(2)).isEqualTo("16");
                    assertThat(Double.parseDouble(line.get(4)) / gain).isCloseTo(100 / Math.sqrt(12), within(1.0));
                    for (int rank : new int[] {5, 50, 95}) {
                        assertThat(Double.parseDouble(line.get(header.indexOf("p" + rank))) / gain)
                                .isCloseTo(rank, within(100 / 32.0));
                    }
                });
    }
}
