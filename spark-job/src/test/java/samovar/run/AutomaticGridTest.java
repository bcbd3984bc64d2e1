package samovar.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import samovar.physics.BadInputException;

class AutomaticGridTest {
    private static final String PART = """
            materials.m { conductivity = 1, density = 1, specific-heat = 1 }
            regions = [{ material = void }, { material = m, power = 1, box { min = [1, 2], max = [3, 3] } }
              { material = void, box { min = [2.6, 2.6], max = [4, 4] } }]
            boundaries.foot { face = y-min, temperature = 0 }
            """;

    @TempDir
    Path folder;

    /** A case counts by its worst value. */
    @Test
    void theTrueErrorIsWithinTheStatedOneInNineteenOfTwentyClosedFormsAndWithinTwiceItInAll() throws IOException {
        Map<String, Double> shares = new TreeMap<>();
        for (ClosedForm form : ClosedForm.all()) {
            SolvedCase solved = SolvedCase.here(file(form.text()));
            assertThat(solved.get("grid.accuracy-reached")).as(form.name()).isLessThanOrEqualTo(0.01);
            form.exact()
                    .forEach((field, exact) -> shares.merge(
                            form.name(),
                            Math.abs(solved.get(field) - exact) / solved.get("convergence." + field + ".error"),
                            Math::max));
        }
        assertThat(shares)
                .hasSizeGreaterThanOrEqualTo(20)
                .allSatisfy((name, share) -> assertThat(share).as(name).isBetween(0.0, 2.0));
        assertThat(shares.values().stream().filter(share -> share > 1))
                .as("%s", shares)
                .hasSizeLessThanOrEqualTo(shares.size() / 20);
    }

    @Test
    void anAccuracyRefinesTheGivenCellsUntilItIsMet() throws IOException {
        ClosedForm form = ClosedForm.named("sine source");
        SolvedCase solved = SolvedCase.here(file(form.text()), "grid.cells=[5]", "grid.accuracy=1e-3");
        assertThat(solved.get("grid.cells.0"))
                .isEqualTo(5 << (solved.result().at("/convergence/mean/values").size() - 1));
        assertThat(solved.get("grid.accuracy-reached")).isBetween(2e-4, 1e-3);
        assertThat(solved.get("mean")).isCloseTo(2 / Math.PI, within(1e-3));
    }

    @Test
    void stepsTooLooseForTheAccuracyFailTheRun() {
        assertThatThrownBy(() -> SolvedCase.here(file(ClosedForm.named("lamp").text()), "time.tolerance=0.05"))
                .isInstanceOf(GridLimitException.class)
                .hasMessageContaining("lower time.tolerance");
    }

    @Test
    void aSingularValueIsReportedAndDoesNotHoldUpTheOthers() {
        JsonNode result = TestRun.of("lid.conf", folder).runHere(Observer.NONE);
        assertThat(result.at("/convergence/heat-flow/lid/singular").asBoolean()).isTrue();
        assertThat(result.at("/convergence/heat-flow/lid/error").isNull()).isTrue();
        assertThat(result.at("/convergence/heat-flow/floor/error").asDouble()).isBetween(1e-7, 1e-2);
        assertThat(result.at("/convergence/mean/values")).hasSizeBetween(4, 5);
    }

    @Test
    void whereMemoryEndsTheRunFailsWithItsAnswersAndMoreMemoryCarriesItOn() throws IOException {
        TestRun run = TestRun.of("lid.conf grid.accuracy=1e-3", folder.resolve("cut"));
        assertThatThrownBy(() -> Runner.runHere(run.input(), run.folder(false), Observer.NONE, 1))
                .hasMessageContaining("too big for the memory at hand")
                .satisfies(failure -> assertThat(Failure.of(failure).kind()).isEqualTo(Failure.Kind.NO_ANSWER));
        assertThat(run.result().path("status").asText()).isEqualTo("failed");
        assertThat(run.result().at("/convergence/probes/p/error").asDouble()).isPositive();
        assertThat(run.out().resolve("fields.zarr")).exists();

        TestRun whole = run.in(folder.resolve("whole"));
        whole.runHere(Observer.NONE);
        run.runHere(Observer.NONE);
        assertThat(run.bits()).isEqualTo(whole.bits());
    }

    @Test
    void aRunCutOffOnALaterGridCarriesOnThereWithTheSameBitsInOtherChunks() throws IOException {
        String line = "lid.conf initial-temperature=0 time.end=0.1 time.step=0.025 materials.m.density=1"
                + " materials.m.specific-heat=1 output.every=0.05 run.snapshot-steps=1";
        TestRun whole = TestRun.of(line, folder.resolve("whole"));
        whole.runHere(Observer.NONE);
        TestRun cut = whole.in(folder.resolve("cut"));
        List<List<Integer>> grids = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        Observer killer = new Observer() {
            @Override
            public void note(String line) {
                notes.add(line);
            }

            @Override
            public void starting(RunPlan plan) {
                grids.add(plan.cells());
            }

            @Override
            public Trigger nextTrigger(RunClock now) {
                return Trigger.everySteps(3, now);
            }

            @Override
            public void triggered(RunState state) {
                if (grids.size() == 2) {
                    throw new IllegalStateException("cut off");
                }
            }
        };
        assertThatThrownBy(() -> cut.runHere(killer)).hasMessage("cut off");
        cut.with("run.chunks=[2,2]").runHere(killer);
        assertThat(grids.get(2)).isEqualTo(grids.get(1));
        assertThat(notes).contains("Carrying on from the snapshot taken after step 2.");
        assertThat(cut.bits()).isEqualTo(whole.bits());
    }

    @Test
    void withoutASizeTheGridBoundsTheShapesThatHaveAMaterial() throws IOException {
        assertThat(corners(PART)).containsExactly(1.0, 3.0, 2.0, 3.0);
        assertThat(corners(PART + "grid.origin = [2, 2]")).containsExactly(2.0, 3.0, 2.0, 3.0);
    }

    @Test
    void aPartInAGridThatBoundsItIsExposedOnTheWallsToo() throws IOException {
        SolvedCase part = SolvedCase.here(
                file(PART),
                "boundaries.foot=null",
                "materials.m.conductivity=1e6",
                "boundaries.air={ face = exposed, convection { h = 1, ambient = 0 } }");
        assertThat(part.get("mean")).isCloseTo(1.0 / 6, within(1e-6));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            regions = [{ material = m }]                       | grid.size is missing
            grid.periodic = [x]                                | x is periodic, and needs its period
            regions += { material = m, cylinder { axis = x, center = [0, 2], radius = 1 } } | ends the grid along x
            probes.far = [4, 4]                                | inside the grid, where x runs from 1 to 3
            materials.m.conductivity = { file = k.npy }        | so the case must give grid.cells
            grid.accuracy = 5                                  | grid.accuracy is '5'
            grid.accuracy = 0.1, study = grid-convergence      | give one of them
            """)
    void aGridThatCannotBeChosenIsRefused(String line, String message) {
        assertThatThrownBy(() -> corners(PART + line))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "grid { cells = [5, 3], size = [3.5, 1], origin = [0, 2] }"})
    void aCaseThatStartsFromAResultTakesItsCells(String grid) throws IOException {
        SolvedCase steady = SolvedCase.of(file(PART + grid), folder.resolve("steady"), "run.chunks=[2,1]");
        SolvedCase later = SolvedCase.here(
                file(PART + grid),
                "time.end=1",
                "time.step=1",
                "initial-temperature.file=steady/fields.zarr/temperature");
        assertThat(later.result().at("/grid/cells")).isEqualTo(steady.result().at("/grid/cells"));
        assertThat(later.get("mean")).isCloseTo(steady.get("mean"), within(1e-8));
    }

    private List<Double> corners(String text) throws IOException {
        return new TestRun(List.of(file(text).toString()), folder)
                .input().problem().grid().spacings().stream()
                        .flatMap(spacing -> Stream.of(spacing.edge(0), spacing.edge(spacing.cells())))
                        .toList();
    }

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("case.conf"), text);
    }
}
