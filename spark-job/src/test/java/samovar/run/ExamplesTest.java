package samovar.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the cases in conf/ to what can be worked out by hand. */
class ExamplesTest {
    @TempDir
    Path out;

    @Test
    void theProcessorShedsItsAveragePowerAndPeaksInTheBusyCore() {
        SolvedCase chip = example("processor");
        double watts = 43.5;
        double lid = 35 + watts / (3000 * 0.03 * 0.03);
        // The core's greatest flux, held for ever and spreading nowhere, through the die, the paste and the lid.
        double unspread = 36 / (0.005 * 0.004) * (0.0005 / 130 + 1 / 80_000.0 + 0.002 / 400);

        // The lid takes seconds to warm, and the trace lasts 0.08.
        assertThat(chip.get("heat-flow.sink")).isCloseTo(-watts, withinPercentage(1));
        assertThat(chip.get("regions.core0.peak"))
                .isEqualTo(chip.get("peak.value"))
                .isBetween(lid + watts / (80_000 * 0.01 * 0.01), lid + unspread);
        assertThat(chip.get("peak.time")).isBetween(0.04, 0.0501);
    }

    @Test
    void theStackShedsTheMeanOfItsTraceThroughItsLid() {
        SolvedCase chip = example("chip", "grid.cells=[9, 9, 6]", "grid.size=[0.03, 0.03, 0.00255]");
        assertThat(chip.get("regions.lid.mean"))
                .isCloseTo(35 + 43.5 / (0.03 * 0.03) * (1 / 3000.0 + 0.001 / 401), within(1e-6));
    }

    @Test
    void theHeatSinkFollowsTheFinEquation() {
        SolvedCase sink = example("heat-sink");
        double h = 40;
        double k = 200;
        double thickness = 0.002;
        double m = Math.sqrt(2 * h * (0.04 + thickness) / (k * thickness * 0.04));
        double fin = k * thickness * 0.04 * m * Math.tanh(m * (0.03 + thickness / 2));
        double conductance = 5 * fin + h * (0.03 + 4 * 0.005) * 0.04;

        assertThat(sink.get("heat-flow.air")).isCloseTo(-15, within(1e-6));
        assertThat(sink.get("regions.base.mean") - 25).isCloseTo(15 / conductance, withinPercentage(2));
    }

    @Test
    void theWallLosesMoreThanParallelPathsAndLessThanIsothermalLayers() {
        double surfaces = 0.13 + 0.04;
        double parallel = 1.8 / (surfaces + 0.2 / 0.8 + 0.12 / 0.035) + 0.2 / (surfaces + 0.32 / 2.3);
        double layers = 1 / (surfaces / 2 + 0.2 / (1.8 * 0.8 + 0.2 * 2.3) + 0.12 / (1.8 * 0.035 + 0.2 * 2.3));

        assertThat(example("wall").get("heat-flow.inside")).isBetween(30 * parallel, 30 * layers);
        assertThat(example("wall", "regions.slab.box.max=[0.2, 1.1]", "materials.concrete.conductivity=0.8")
                        .get("heat-flow.inside"))
                .isCloseTo(30 * 2 / (surfaces + 0.2 / 0.8 + 0.12 / 0.035), withinPercentage(1e-5));
    }

    @Test
    void theQuenchedBlockCoolsAsTheProductOfThreeSlabs() {
        SolvedCase block = example("quench");
        double across = slab(0.03, 0) * slab(0.05, 0);

        assertThat(block.get("probes.core")).isCloseTo(60 + 790 * slab(0.02, 0) * across, within(0.5));
        assertThat(block.get("probes.skin")).isCloseTo(60 + 790 * slab(0.02, 1) * across, within(0.5));
    }

    @Test
    void theChannelCarriesOffItsHeatAtTheNusseltNumberOfLaminarFlow() {
        SolvedCase channel = example("heated-channel");
        double bulk = 20 + 5000 * 0.045 / (4.18e6 * 0.004 * 0.002);

        assertThat(channel.get("heat-flow.inlet") + channel.get("heat-flow.outlet"))
                .isCloseTo(-5000 * 0.06, withinPercentage(0.1));
        // With one wall insulated, Nu = 70/13 on twice the gap.
        assertThat(channel.get("probes.hot-plate") - bulk)
                .isCloseTo(5000 * 0.004 / (0.6 * 70 / 13), withinPercentage(2));
    }

    @Test
    void theBusbarGivesOffItsPowerAndResistsALittleMoreThanItsSlices() {
        SolvedCase bar = example("busbar");
        // A hole of half the width adds 4π / √27 − π/2 − ½ squares to the slices' five.
        double squares = 4.5 + 4 * Math.PI / Math.sqrt(27) - Math.PI / 2;
        double slices = squares / 0.002 / 58e6 * (1 + 0.00393 * (bar.get("mean") - 20));

        assertThat(bar.get("electric.voltage.in") / 400).isBetween(slices, 1.05 * slices);
        assertThat(bar.get("heat-flow.in") + bar.get("heat-flow.out") + bar.get("heat-flow.air"))
                .isCloseTo(-bar.get("electric.power"), withinPercentage(1e-5));
    }

    /** The share of its first excess that a slab of the block's steel has left after 60 s, from centre (0) to face (1). */
    private static double slab(double halfWidth, double position) {
        double biot = 1500 * halfWidth / 30;
        double fourier = 30 / (7850.0 * 650) * 60 / (halfWidth * halfWidth);
        double sum = 0;
        for (int n = 0; n < 20; n++) {
            // The root of μ tan μ = Bi on this branch.
            double mu = n * Math.PI + 1;
            for (int i = 0; i < 100; i++) {
                mu = n * Math.PI + Math.atan(biot / mu);
            }
            sum += 4
                    * Math.sin(mu)
                    / (2 * mu + Math.sin(2 * mu))
                    * Math.exp(-mu * mu * fourier)
                    * Math.cos(mu * position);
        }
        return sum;
    }

    private SolvedCase example(String name, String... overrides) {
        return SolvedCase.of(Path.of("../conf", name + ".conf"), out, overrides);
    }
}
