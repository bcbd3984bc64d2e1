package samovar.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import samovar.cluster.Cluster;
import samovar.cluster.ClusterChunks;
import samovar.cluster.SharedSpark;
import samovar.cluster.SparkStarter;
import samovar.input.Case;
import samovar.input.Cases;
import samovar.output.Result;
import samovar.output.ResultFolder;
import samovar.physics.BadInputException;
import samovar.physics.Step;
import samovar.solver.ConvergenceException;
import samovar.solver.SolveProgress;
import samovar.tealeaf.report.DeckReports;

class RunnerTest {
    private static final Configuration HADOOP = new Configuration();

    /** Half of the 4 x 2 plate holds ρe = 2 and half ρe = 6, and no heat leaves. */
    private static final String DECK = """
            *tea
            state 1 density=2 energy=1
            state 2 density=1 energy=6 geometry=rectangle xmin=0 xmax=2 ymin=0 ymax=2
            x_cells=40
            y_cells=20
            xmin=0
            xmax=4
            ymin=0
            ymax=2
            initial_timestep=0.125
            end_step=3
            tl_eps=1e-10
            *endtea
            """;

    private final Recorder recorder = new Recorder();

    @TempDir
    Path folder;

    private Path out;

    @BeforeEach
    void writeDeck() throws IOException {
        Files.writeString(folder.resolve("plate.in"), DECK);
        out = folder.resolve("my results");
    }

    @Test
    void aRunWritesItsResultAndNothingElse() throws IOException {
        run(false, "run.chunks=[2,1]");

        JsonNode result = stored();
        assertThat(out.toFile().list())
                .containsExactlyInAnyOrder("_run.json", "result.json", "history.csv", "report.html", "tea.out");
        assertThat(result.path("format").asInt()).isEqualTo(1);
        assertThat(result.path("status").asText()).isEqualTo("ok");
        assertThat(result.path("steps").asInt()).isEqualTo(3);
        assertThat(result.path("time").asDouble()).isEqualTo(0.375);
        assertThat(result.path("iterations").asInt())
                .isEqualTo(recorder.steps.stream().mapToInt(Step::iterations).sum());
        assertThat(result.path("device").asText()).isEqualTo("cpu");
        assertThat(result.path("chunks")).hasToString("[2,1]");
        assertThat(result.path("mean").asDouble()).isCloseTo(4, withinPercentage(1e-7));
        assertThat(result.path("energy-imbalance").asDouble(Double.NaN))
                .isCloseTo(Math.abs(result.path("mean").asDouble() - 4) / 4, within(1e-15));
        assertThat(result.at("/seconds/total").asDouble())
                .isGreaterThan(result.at("/seconds/solve").asDouble());
    }

    @Test
    void theLayoutChangesNoAnswer() {
        ObjectNode one = (ObjectNode) run(false).json();
        ObjectNode six = (ObjectNode) run(true, "run.chunks=[3,2]").json();

        assertThat(one.path("chunks")).hasToString("[1,1]");
        assertThat(six.path("chunks")).hasToString("[3,2]");
        List<String> free = List.of("chunks", "seconds");
        assertThat(six.remove(free)).hasToString(one.remove(free).toString());
    }

    @Test
    void stepsInBatchesEqualStepsLedFromTheDriverWhichReportTheirSolves() {
        Recorder led = new Recorder();
        Map<String, Object> batched = integrator(recorder, Duration.ofDays(1));

        assertThat(integrator(led, Duration.ZERO)).isEqualTo(batched);
        assertThat(led.steps).isEqualTo(recorder.steps).extracting(Step::number).containsExactly(1, 2, 3);
        assertThat(led.solving).containsOnly(1, 2, 3);
        assertThat(recorder.solving).isEmpty();
    }

    @Test
    void aBatchStopsForEachObserverAtItsOwnStepOrTime() {
        Looker byStep = new Looker(now -> Trigger.everySteps(4, now));
        Looker byTime = new Looker(now -> Trigger.atTime(now.time() + 0.3));
        Map<String, Object> watched =
                integrator(new Observers(List.of(byStep, byTime)), Duration.ofDays(1), "end_step=9");

        assertThat(byStep.seen.keySet()).containsExactly(4, 8);
        assertThat(byTime.seen.keySet()).containsExactly(3, 6, 9);
        assertThat(byTime.seen.get(3)).isEqualTo(integrator(Observer.NONE, Duration.ofDays(1)));
        assertThat(watched).isEqualTo(integrator(Observer.NONE, Duration.ofDays(1), "end_step=9"));
    }

    @Test
    void aFinishedRunIsReadBackAndNotRunAgain() {
        String first = run(false).json().toString();

        assertThat(run(false, "run.chunks=[2,2]").json()).hasToString(first);
        assertThat(recorder.steps).hasSize(3);
    }

    @Test
    void aRunKilledWhileWritingItsResultStartsAgain() throws IOException {
        run(false);
        Files.writeString(out.resolve("result.json"), "{ \"format\": 1, \"status\": \"ok\", \"ste");

        assertThat(run(false).isOk()).isTrue();
        assertThat(recorder.steps).hasSize(6);
    }

    @Test
    void aFailedRunSaysWhyAndFailsAgainWhenRepeated() throws IOException {
        for (int attempt = 0; attempt < 2; attempt++) {
            assertThatThrownBy(() -> run(false, "solver.max-iterations=1")).isInstanceOf(ConvergenceException.class);
            assertThat(stored().path("status").asText()).isEqualTo("failed");
            assertThat(stored().path("error").asText()).contains("iteration limit");
            assertThat(stored().has("mean")).isFalse();
        }
    }

    @Test
    void anotherRunsFolderIsRefusedUnlessOverwrittenWhichSparesTheUsersFiles() throws IOException {
        run(false);
        Files.writeString(out.resolve("notes.txt"), "mine");

        assertThatThrownBy(() -> run(false, "end_step=1"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("--overwrite");
        assertThat(stored().path("steps").asInt()).isEqualTo(3);
        run(true, "end_step=1");
        assertThat(stored().path("steps").asInt()).isEqualTo(1);
        assertThat(out.resolve("notes.txt")).hasContent("mine");
    }

    @Test
    void aFolderOfOtherFilesIsRefusedAndAStrangeResultIsNeverOverwritten() throws IOException {
        Files.writeString(Files.createDirectory(out).resolve("notes.txt"), "mine");
        assertThatThrownBy(() -> run(false)).isInstanceOf(BadInputException.class);

        Files.writeString(out.resolve("result.json"), "mine");
        assertThatThrownBy(() -> run(true)).isInstanceOf(BadInputException.class);
        assertThat(out.resolve("result.json")).hasContent("mine");
    }

    @Test
    void aFolderOfALaterFormatIsRefused() throws IOException {
        Files.writeString(Files.createDirectory(out).resolve("_run.json"), "{\"format\": 2}");
        assertThatThrownBy(() -> run(false))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("format 2");
    }

    @Test
    void aFolderThatCannotBeMadeIsRefusedBeforeAnyStep() {
        out = folder.resolve("plate.in").resolve("below");
        assertThatThrownBy(() -> run(false)).isInstanceOf(BadInputException.class);
        assertThat(recorder.steps).isEmpty();
    }

    @Test
    void theDefaultFolderFollowsTheCaseButNotItsLayout() {
        String plain = ResultFolder.open(read(), null, false, HADOOP).location();

        assertThat(plain).matches("results/plate-[0-9a-f]{8}");
        assertThat(ResultFolder.open(read("run.chunks=[2,1]"), null, false, HADOOP)
                        .location())
                .isEqualTo(plain);
        assertThat(ResultFolder.open(read("end_step=1"), null, false, HADOOP).location())
                .isNotEqualTo(plain);
    }

    @Test
    void aGridTooBigIsRefusedAndLeavesTheOldResult() throws IOException {
        run(false);
        assertThatThrownBy(() -> run(true, "x_cells=46000", "y_cells=46000", "run.chunks=[2,2]"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("46000 x 46000");
        assertThat(stored().path("status").asText()).isEqualTo("ok");
    }

    @Test
    void thePreviewGivesEachExecutorAChunkAndRefusesWhatTheirHeapsCannotHold() {
        SparkStarter four = new SparkStarter("local-cluster[4,1,1024]", Map.of());
        RunPlan plan = RunPlan.of(read("x_cells=4000", "y_cells=4000"), four);

        assertThat(plan.chunks()).containsExactly(2, 2);
        assertThat(plan.bytesNeeded()).isBetween(2000L * 2000 * 40, 1L << 30);
        assertThatThrownBy(() -> RunPlan.of(read("x_cells=12000", "y_cells=12000"), four))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("there is 1.0 GiB");
    }

    /** The CPU keeps seven single-precision fields in one Java array: 2³¹ values hold 16,000² cells, but not 22,000². */
    @Test
    void thePreviewCutsAGridThatPassesTheDevicesArraysUnlessTheLayoutIsGiven() {
        SparkStarter one = new SparkStarter("local-cluster[1,1,100000]", Map.of());
        assertThat(RunPlan.of(read("x_cells=16000", "y_cells=16000"), one).chunks())
                .containsExactly(1, 1);
        assertThat(RunPlan.of(read("x_cells=24000", "y_cells=24000"), one).chunks())
                .containsExactly(1, 2);
        assertThatThrownBy(() -> RunPlan.of(read("x_cells=24000", "y_cells=24000", "run.chunks=[1,1]"), one))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("run.chunks = [1, 1]");
        assertThatThrownBy(() -> RunPlan.of(read("x_cells=990000", "y_cells=990000"), one))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("990000 x 990000");
    }

    private Map<String, Object> integrator(Observer observer, Duration longStep, String... overrides) {
        Case input = read(overrides);
        Cluster cluster = Cluster.survey(SharedSpark.local(), input.run().device());
        try (ClusterChunks chunks = cluster.load(RunPlan.of(input, cluster).decomposition(), input.problem()::load)) {
            return new TimeLoop(chunks, observer, longStep)
                    .finish(input.problem().start(RunPlan.solver(input)))
                    .results()
                    .tree();
        }
    }

    private Case read(String... overrides) {
        List<String> all = new ArrayList<>(List.of("run.device=cpu"));
        all.addAll(List.of(overrides));
        return Cases.read(folder.resolve("plate.in").toString(), all, HADOOP);
    }

    private Result run(boolean overwrite, String... overrides) {
        Case input = read(overrides);
        ResultFolder results = ResultFolder.open(input, out.toString(), overwrite, HADOOP);
        return Runner.run(input, SharedSpark.local(), results, DeckReports.before(recorder, input, results));
    }

    private JsonNode stored() throws IOException {
        return new ObjectMapper().readTree(out.resolve("result.json").toFile());
    }

    private record Looker(Function<RunClock, Trigger> rule, Map<Integer, Map<String, Object>> seen)
            implements Observer {
        Looker(Function<RunClock, Trigger> rule) {
            this(rule, new TreeMap<>());
        }

        @Override
        public Trigger nextTrigger(RunClock now) {
            return rule.apply(now);
        }

        @Override
        public void triggered(RunState state) {
            seen.put(state.now().steps(), state.results().tree());
        }
    }

    private static final class Recorder implements Observer {
        final List<Step> steps = new ArrayList<>();
        final List<Integer> solving = new ArrayList<>();

        @Override
        public void solving(int step, SolveProgress solve) {
            solving.add(step);
        }

        @Override
        public void stepTaken(Step step, StepCost cost) {
            steps.add(step);
        }
    }
}
