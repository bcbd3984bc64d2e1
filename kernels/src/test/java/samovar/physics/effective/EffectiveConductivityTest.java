package samovar.physics.effective;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static samovar.grid.Axis.X;
import static samovar.grid.Axis.Y;
import static samovar.grid.Axis.Z;
import static samovar.physics.effective.Specimen.cubes;
import static samovar.physics.model.Material.VOID;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import samovar.device.aparapi.OpenClDeviceTest;
import samovar.device.cpu.CpuDevice;
import samovar.grid.Axis;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.grid.Spacing;
import samovar.physics.BadInputException;
import samovar.physics.effective.Specimen.Outcome;
import samovar.physics.model.Origin;
import samovar.physics.model.Points;
import samovar.physics.model.Quantity;

class EffectiveConductivityTest {
    @Test
    void aUniformBlockHasItsOwnConductivityAlongEachAxisWhateverItsCells() {
        Grid grid = new Grid(
                List.of(
                        new Spacing.Uniform(5, -1, 1),
                        new Spacing.Graded(2, 2.1, 2.4, 3, 4.5),
                        new Spacing.Uniform(1, 0, 0.3)),
                Set.of());
        Outcome outcome = new Specimen(grid, cell -> 0).material(1, 10, 100).study();
        for (Axis axis : Axis.ALL) {
            assertClose(outcome.conductivity(axis), Math.pow(10, axis.ordinal()), 1e-12);
            assertClose(outcome.get("effective", "tortuosity", axis.label()), 1, 1e-12);
        }
    }

    @Test
    void layersGiveTheHarmonicMeanAcrossAndTheArithmeticMeanAlongAtHighContrastToo() {
        for (double contrast : new double[] {10, 1e6, 1e7}) {
            Outcome outcome = new Specimen(cubes(Set.of(), 48, 20, 9), cell -> cell.x() / 6 % 2)
                    .isotropic(contrast, 1)
                    .study();
            assertClose(outcome.conductivity(X), 2 / (1 + 1 / contrast), 1e-9);
            assertClose(outcome.conductivity(Y), (1 + contrast) / 2, 1e-9);
        }
    }

    @Test
    void contactsAddTheirResistanceOnAGradedLine() {
        Grid grid = new Grid(List.of(new Spacing.Graded(0, 0.1, 0.3, 0.4, 1, 2)), Set.of());
        Outcome outcome = new Specimen(grid, cell -> cell.x() < 2 ? 0 : cell.x() < 4 ? 1 : 2)
                .isotropic(3, 7, 0.5)
                .contact(0, 1, 4)
                .study();
        double expected = 2 / (0.3 / 3 + 1.0 / 4 + 0.7 / 7 + 1 / 0.5);
        assertClose(outcome.conductivity(X), expected, 1e-10);
        assertClose(outcome.get("materials", "1", "fraction"), 0.35, 1e-14);
        assertClose(outcome.get("effective", "tortuosity", "x"), (0.3 * 3 + 0.7 * 7 + 0.5) / 2 / expected, 1e-10);
    }

    /** Obnosov (1999): a square of conductivity c that fills a quarter of the cell gives √((1 + 3c) / (3 + c)). */
    @Test
    void aSquareInclusionHasItsClosedForm() {
        for (double c : new double[] {0, 10, 1e6}) {
            Outcome outcome = new Specimen(
                            cubes(Set.of(), 256, 256),
                            cell -> (cell.x() + 64) / 128 == 1 && (cell.y() + 64) / 128 == 1 ? 1 : 0)
                    .isotropic(1, c)
                    .study();
            assertClose(outcome.conductivity(X), Math.sqrt((1 + 3 * c) / (3 + c)), 1e-3);
            assertClose(outcome.conductivity(Y), outcome.conductivity(X), 1e-9);
        }
    }

    @Test
    void aWindingChannelIsAsResistantAsItIsLongWhateverDeadEndsAndPoresLieBesideIt() {
        List<String> rows = List.of(
                "##.###.#..##",
                ".#.#.#.#.#..",
                ".#.#.#...#.#",
                ".#.#.#####.#",
                ".###.#...#..",
                "..#..#.#.###",
                "#.#.........");
        Outcome outcome = new Specimen(
                        cubes(Set.of(), 12, 7), cell -> rows.get(cell.y()).charAt(cell.x()) == '#' ? 0 : VOID)
                .isotropic(5)
                .study(new CpuDevice(1), new Index(3, 2, 1), List.of(X));
        // Twelve cells along x, and 4 + 4 + 3 + 2 more up and down.
        double expected = 5.0 / (12 + 13) * 12 / 7;
        double porosity = String.join("", rows).replace(".", "").length() / 84.0;
        assertClose(outcome.conductivity(X), expected, 1e-10);
        assertClose(outcome.get("effective", "tortuosity", "x"), 5 * porosity / expected, 1e-10);
        assertThat(outcome.get("effective", "percolates")).isEqualTo(Map.of("x", true));
    }

    @Test
    void anAxisThatIsBlockedGivesZeroWithNoSolve() {
        for (Specimen specimen : List.of(
                new Specimen(cubes(Set.of(), 16, 8), cell -> cell.x() == 5 ? VOID : 0).isotropic(2),
                new Specimen(cubes(Set.of(X), 16, 8), cell -> cell.x() == 5 ? 1 : 0).isotropic(2, 0))) {
            Outcome outcome = specimen.study();
            assertThat(outcome.conductivity(X)).isZero();
            assertThat(outcome.steps().get(0).iterations()).isZero();
            assertThat(outcome.get("effective", "percolates")).isEqualTo(Map.of("x", false, "y", true));
            assertThat(((Map<?, ?>) outcome.get("effective", "tortuosity")).containsKey("x"))
                    .isTrue();
            assertThat(outcome.get("effective", "tortuosity", "x")).isNull();
            assertClose(outcome.conductivity(Y), 2 * 15.0 / 16, 1e-12);
        }
    }

    @Test
    void aPathMayCrossThePeriodicSides() {
        List<String> rows = List.of("###...", "......", "..####");
        for (boolean periodic : new boolean[] {true, false}) {
            Outcome outcome = new Specimen(
                            cubes(periodic ? Set.of(X, Y) : Set.of(X), 6, 3),
                            cell -> rows.get(cell.y()).charAt(cell.x()) == '#' ? 0 : VOID)
                    .isotropic(1)
                    .study();
            assertClose(outcome.conductivity(X), periodic ? 1.0 / 7 * 6 / 3 : 0, 1e-10);
            assertThat(outcome.conductivity(Y)).isZero();
        }
    }

    @Property(tries = 15, seed = "11")
    void randomSamplesAgreeWithEliminationOfTheirNetwork(@ForAll long seed) {
        Random random = new Random(seed);
        double[] conductivity = {1, Math.pow(10, random.nextInt(7)), 0};
        double solid = random.nextDouble(0.4, 1);
        int[] material = random.doubles(7 * 6 * 5)
                .mapToInt(x -> x < solid ? random.nextInt(2) : random.nextBoolean() ? VOID : 2)
                .toArray();
        Grid grid = cubes(random.nextBoolean() ? Set.of(X, Z) : Set.of(), 7, 6, 5);
        Outcome outcome = new Specimen(grid, cell -> material[(cell.z() * 6 + cell.y()) * 7 + cell.x()])
                .isotropic(conductivity)
                .study(new CpuDevice(1), new Index(2, 1, 2), Axis.ALL);
        double[] cells = Arrays.stream(material)
                .mapToDouble(m -> m == VOID ? 0 : conductivity[m])
                .toArray();
        for (Axis axis : Axis.ALL) {
            assertClose(outcome.conductivity(axis), Network.conductivity(grid.shape(), cells, axis), 1e-8);
        }
    }

    @Test
    void everyLayoutGivesTheSameBits() {
        Specimen specimen = porous();
        Outcome whole = specimen.study();
        assertThat((double) whole.get("energy-imbalance")).isLessThan(1e-7);
        for (Index chunks : List.of(new Index(3, 1, 1), new Index(2, 2, 3))) {
            assertThat(specimen.study(new CpuDevice(2), chunks, Axis.ALL)).isEqualTo(whole);
        }
    }

    @Test
    void openClAgreesWithTheCpu() {
        Specimen specimen = porous();
        Outcome onCpu = specimen.study();
        Outcome onOpenCl = specimen.study(OpenClDeviceTest.openCl(), new Index(2, 1, 1), List.of(Z, X));
        assertClose(onOpenCl.conductivity(X), onCpu.conductivity(X), 1e-11);
        assertClose(onOpenCl.conductivity(Z), onCpu.conductivity(Z), 1e-11);
    }

    @Test
    void aConductivityThatDependsOnTemperatureIsRefused() {
        record Temperature(Origin origin) implements Quantity {
            @Override
            public boolean dependsOn(Variable variable) {
                return variable == Variable.TEMPERATURE;
            }

            @Override
            public double[] evaluate(Points points) {
                return points.temperature().clone();
            }
        }
        Specimen specimen = new Specimen(cubes(Set.of(), 4), cell -> 0)
                .material(Collections.nCopies(3, new Temperature(Specimen.HERE)));
        assertThatThrownBy(specimen::study)
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("test: sample", "depends on T");
    }

    private static Specimen porous() {
        Random random = new Random(2);
        return new Specimen(cubes(Set.of(Y), 22, 13, 10), cell -> random.nextInt(3) - 1).isotropic(1, 30);
    }

    private static void assertClose(Object actual, double expected, double relative) {
        assertThat((double) actual).isCloseTo(expected, withinPercentage(100 * relative));
    }
}
