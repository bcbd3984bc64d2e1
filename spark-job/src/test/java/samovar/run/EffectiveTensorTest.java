package samovar.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The periodic method, against closed forms. */
class EffectiveTensorTest {
    private static final String STUDY = """
            study = effective-conductivity, effective.method = periodic, run.device = cpu
            grid { cells = [16, 16], size = [1, 1] }
            materials { m.conductivity = 1, n.conductivity = 10 }
            regions = [{ material = m }]
            """;

    @TempDir
    Path folder;

    @Test
    void aSlantedLaminateConvergesToTheRotatedTensor() throws IOException {
        double[] misses = new double[2];
        for (int n = 0; n < 2; n++) {
            int cells = 16 << n;
            SolvedCase run =
                    solve(law("1 + 9 * step(mod(x + y + 0.001, 1) - 0.5)"), "grid.cells=[" + cells + "," + cells + "]");
            misses[n] = 5.5 - run.get("effective.principal.1.value");
            assertThat(run.get("effective.principal.2.value")).isCloseTo(20 / 11.0, within(1e-9));
            assertThat(run.get("effective.principal.2.axis.0")).isCloseTo(Math.sqrt(0.5), within(1e-9));
            assertThat(run.get("effective.principal.2.axis.1")).isCloseTo(Math.sqrt(0.5), within(1e-9));
            assertThat(run.get("effective.tensor.0.1"))
                    .isEqualTo(run.get("effective.tensor.1.0"))
                    .isNegative();
        }
        assertThat(misses[0] / misses[1]).isCloseTo(2, within(1e-6));
    }

    @Test
    void aCheckerboardTendsToTheGeometricMean() throws IOException {
        String board = law("1 + 3 * step((x - 0.5) * (y - 0.5))");
        double coarse = 2 - solve(board).get("effective.tensor.0.0");
        double fine = 2 - solve(board, "grid.cells=[32, 32]").get("effective.tensor.1.1");
        assertThat(fine).isBetween(0.0, Math.min(0.03, coarse / 2));
    }

    /** Rayleigh's series for a square array of cylinders. The hole lies across both seams. */
    @Test
    void holesInCutCellsGiveRayleighsConductivity() throws IOException {
        SolvedCase run = solve(
                "regions=[{ material = m }, { material = void, sphere { center = [0.1, 0.93], radius = 0.3 } }]",
                "grid.cells=[32, 32]");
        double share = Math.PI * 0.09;
        assertThat(run.get("effective.tensor.0.0"))
                .isCloseTo(1 - 2 * share / (1 + share - 0.3058 * Math.pow(share, 4)), withinPercentage(0.3));
        assertThat(run.get("effective.tensor.0.1")).isCloseTo(0, within(1e-3));
    }

    @Test
    void contactsResistAcrossLayersAndTheSeam() throws IOException {
        SolvedCase run = solve(
                "regions=[{ material = m }, { material = n, box { min = [0, 0, 0], max = [0.5, 2, 3] } }]",
                "contacts=[{ between = [m, n], conductance = 4 }]",
                "grid={ cells = [4, 1, 2], size = [1, 2, 3] }");
        assertThat(run.get("effective.tensor.0.0")).isCloseTo(1 / (0.55 + 0.5), within(1e-9));
        assertThat(run.get("effective.tensor.1.1")).isCloseTo(5.5, within(1e-9));
        assertThat(run.get("effective.tensor.2.2")).isCloseTo(5.5, within(1e-9));
        assertThat(run.get("effective.tensor.2.0")).isCloseTo(0, within(1e-9));
    }

    /** Each of the four is a staircase of 32 unit resistances, which passes a period on both axes. */
    @Test
    void separateChannelsConductAlongThemselvesAlone() throws IOException {
        SolvedCase run = solve(law("step(1.5 - mod(16 * (x + y) + 0.1, 4))"));
        assertThat(run.get("effective.tensor.0.0")).isCloseTo(4 / 32.0, within(1e-9));
        assertThat(run.get("effective.tensor.0.1")).isCloseTo(-4 / 32.0, within(1e-9));
        assertThat(run.get("effective.principal.2.value")).isZero();
    }

    @Test
    void aPartLongerThanAPeriodThatMissesItsOwnCopyDoesNotPercolate() throws IOException {
        SolvedCase run = solve("""
                regions=[{ material = void }, { material = m, box { min = [-0.25, 0], max = [0.5, 0.125] } },
                { material = m, box { min = [0.375, 0], max = [0.5, 0.5] } }, { material = m, box { min = [0.375, 0.375], max = [1.125, 0.5] } }]""");
        assertThat(run.result().at("/effective/tensor")).hasToString("[[0.0,0.0],[0.0,0.0]]");
        assertThat(run.result().at("/effective/percolates")).hasToString("{\"x\":false,\"y\":false}");
    }

    @Test
    void aSampleWithWallsOrSomeAxesIsRefused() {
        assertThatThrownBy(() -> solve("grid.periodic=[x]")).hasMessageContaining("every axis");
        assertThatThrownBy(() -> solve("effective.axes=[x]")).hasMessageContaining("the whole tensor");
    }

    private static String law(String formula) {
        return "materials.m.conductivity=\"" + formula + "\"";
    }

    private SolvedCase solve(String... overrides) throws IOException {
        return SolvedCase.here(Files.writeString(folder.resolve("cell.conf"), STUDY), overrides);
    }
}
