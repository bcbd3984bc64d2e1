package samovar.api;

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
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import samovar.CsvRows;
import samovar.cluster.SharedSpark;
import samovar.output.Json;

class SweepTest {
    /** Steady, with a heat flow of 2 · vars.hot. */
    private static final String PLATE = """
            vars.hot = 100
            grid { cells = [40, 40], size = [1, 1] }
            materials.clay.conductivity = 2
            regions = [{ material = clay }]
            boundaries { cold { face = x-min, temperature = 0 }, hot { face = x-max, temperature = ${vars.hot} } }
            probes.middle = [0.5, 0.5]
            run.device = cpu
            """;

    private final JavaSparkContext spark = SharedSpark.local();

    @TempDir
    Path folder;

    @Test
    void eachRowHasTheBitsOfItsCaseRunAloneWhetherSmallOrOnTheCluster() throws IOException {
        SweepOutcome sweep = plate("out", "sweep.grid.vars.hot=[3, 7]", "sweep.grid.solver.tolerance=[1e-6]")
                .sweep(spark);
        SweepOutcome split = plate("split", "sweep.grid.vars.hot=[7]", "solver.tolerance=1e-6", "run.chunks=[2,1]")
                .sweep(spark);
        JsonNode alone = Json.reread(
                plate("alone", "vars.hot=7", "solver.tolerance=1e-6").run(spark).json());
        for (Map<String, String> row : List.of(rows(sweep).get(1), rows(split).get(0))) {
            assertThat(row)
                    .containsEntry("vars_hot", "7")
                    .containsEntry("heat_flow_hot", alone.at("/heat-flow/hot").asText())
                    .containsEntry("probes_middle", alone.at("/probes/middle").asText())
                    .containsEntry("max_at_x", alone.at("/max/at/0").asText());
        }
        assertThat(rows(split).get(0)).containsEntry("chunks_x", "2");
        Path first = folder.resolve("out").resolve(rows(sweep).get(0).get("case"));
        assertThat(first.resolve("result.json")).exists();
        assertThat(first.resolve("fields.zarr")).doesNotExist();
    }

    @Test
    void aSweepStoppedHalfWayFinishesWithoutRedoingACase() throws IOException {
        String values = "sweep.grid.vars.hot={ from = 1, to = 12, step = 1 }";
        Job stopped = plate("out", values);
        stopped.listener(new Listener() {
            @Override
            public void progress(Progress progress) {
                stopped.cancel();
            }
        });
        assertThatThrownBy(() -> stopped.sweep(spark)).isInstanceOf(CancellationException.class);
        assertThat(folder.resolve("out/_SUCCESS")).doesNotExist();
        List<String> before = finishedResults();
        assertThat(before).hasSizeBetween(1, 11);

        SweepOutcome sweep = plate("out", values).sweep(spark);
        assertThat(finishedResults())
                .as("results, with their timings")
                .hasSize(12)
                .containsAll(before);
        assertThat(rows(sweep))
                .hasSize(12)
                .allSatisfy(row ->
                        assertThat(number(row, "heat_flow_hot")).isCloseTo(2 * number(row, "vars_hot"), within(1e-7)));

        assertThat(rows(plate("out", "sweep.grid.vars.hot=[12, 13]").sweep(spark)))
                .hasSize(2);
        assertThat(finishedResults()).hasSize(13).containsAll(before);
    }

    @Test
    void failuresAreRowsUnderTheSameColumnsAndRunAgain() throws IOException {
        Files.writeString(folder.resolve("rows.csv"), """
                solver.max-iterations,materials.clay.conductivity,tags.note
                1,,=1+1
                ,{ file = missing.npy },
                ,3,007
                """);
        SweepOutcome sweep = plate("out", "sweep.table=rows.csv").sweep(spark);
        List<Map<String, String>> rows = rows(sweep);
        assertThat(sweep.failed()).isEqualTo(2);
        assertThat(rows).extracting(row -> row.get("status")).containsExactly("failed", "failed", "ok");
        assertThat(rows).extracting(row -> row.get("tags_note")).containsExactly("'=1+1", "", "007");
        assertThat(rows.get(0)).containsEntry("heat_flow_hot", "");
        assertThat(rows.get(0).get("error")).contains("no convergence");
        assertThat(rows.get(1).get("error")).contains("missing.npy");
        assertThat(number(rows.get(2), "heat_flow_hot")).isCloseTo(300, within(1e-6));
        assertThat(folder.resolve("out/_SUCCESS")).exists();

        Job again = plate("out", "sweep.table=rows.csv");
        again.sweep(spark);
        assertThat(again.notes()).contains("Running 1 of 3 cases; 1 already finished.");
    }

    @Test
    void noFaultOfOneCasesFileEndsTheSweep() throws IOException {
        zarr("sound", "[4, 4]", 16);
        // Its metadata is sound, so the damage shows only when the case is sized.
        zarr("cut", "[4, 4]", 7);
        // It can be read, but has three axes where the case has two.
        zarr("block", "[2, 2, 4]", 16);
        Files.writeString(folder.resolve("empty"), "");
        Path sample = Files.writeString(folder.resolve("sample.conf"), """
                vars.image = sound
                grid.spacing = [0.25, 0.25]
                materials.clay.conductivity = 2
                regions = [{ image = ${vars.image}, labels { 0 = clay, 1 = clay } }]
                boundaries { cold { face = y-min, temperature = 0 }, hot { face = y-max, temperature = 1 } }
                run.device = cpu
                """);
        Job job = Job.of(sample.toString()).out(folder.resolve("out").toString());

        List<Map<String, String>> rows = rows(job.overrides(List.of("sweep.grid.vars.image=[cut, block, empty, sound]"))
                .sweep(spark));

        assertThat(rows).extracting(row -> row.get("status")).containsExactly("failed", "failed", "failed", "ok");
        assertThat(rows.get(0).get("error")).contains("cut", "chunk");
        assertThat(rows.get(1).get("error")).contains("grid.spacing");
        assertThat(number(rows.get(3), "heat_flow_hot")).isCloseTo(2, within(1e-8));
        assertThatThrownBy(() -> job.overrides(List.of("sweep.grid.boundaries.hot.face=[y-max, z-max]"))
                        .sweep(spark))
                .as("a bad setting beside a sound file")
                .isInstanceOf(InvalidInputException.class);
    }

    /** Writes an uncompressed array of zeros in one chunk, which has so many bytes. */
    private void zarr(String name, String shape, int bytes) throws IOException {
        Path array = Files.createDirectory(folder.resolve(name));
        Files.writeString(array.resolve(".zarray"), """
                { "zarr_format": 2, "shape": %1$s, "chunks": %1$s, "dtype": "|u1", "order": "C",
                  "compressor": null, "filters": null, "fill_value": 0 }
                """.formatted(shape));
        Files.write(array.resolve("0" + ".0".repeat(shape.split(",").length - 1)), new byte[bytes]);
    }

    @Test
    void anotherSweepsFolderIsRefusedAndOverwritingSparesTheUsersFiles() throws IOException {
        Path old = folder.resolve("out")
                .resolve(rows(plate("out", "sweep.grid.vars.hot=[1]").sweep(spark))
                        .get(0)
                        .get("case"));
        Path notes = Files.writeString(old.resolve("notes.txt"), "mine");
        Job other = plate("out", "sweep.grid.vars.hot=[1]", "grid.cells=[8,8]");
        assertThatThrownBy(() -> other.sweep(spark))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("a different sweep");
        other.overwrite(true).sweep(spark);
        assertThat(finishedResults()).hasSize(1);
        assertThat(notes).hasContent("mine");
    }

    @Test
    void aDeckIsSweptThroughOverrides() throws IOException {
        SweepOutcome sweep = Job.of("../conf/crooked-pipe.in")
                .overrides(List.of("x_cells=20", "y_cells=20", "run.device=cpu", "sweep.grid.end_step=[1, 3]"))
                .out(folder.resolve("out").toString())
                .sweep(spark);
        assertThat(rows(sweep)).extracting(row -> row.get("steps")).containsExactly("1", "3");
        assertThat(rows(sweep))
                .allSatisfy(row -> assertThat(folder.resolve("out/" + row.get("case") + "/tea.out"))
                        .exists());
    }

    /** The wall is linear, so its loss is proportional to the difference between inside and outside. */
    @Test
    void theExampleWallLosesHeatInProportionToTheCold() throws IOException {
        List<Map<String, String>> rows = rows(Job.of("../conf/wall-sweep.conf")
                .overrides(List.of("grid.cells=[32,40]", "run.device=cpu"))
                .out(folder.resolve("out").toString())
                .sweep(spark));
        List<Double> conductances = rows.stream()
                .map(row -> number(row, "heat_flow_inside") / (20 - number(row, "vars_outside")))
                .toList();
        assertThat(conductances).hasSize(12);
        assertThat(conductances.subList(0, 3)).isSorted().doesNotHaveDuplicates();
        for (int n = 3; n < 12; n++) {
            assertThat(conductances.get(n)).isCloseTo(conductances.get(n % 3), within(1e-7));
        }
    }

    /** With the source −2T, T = sinh x / sinh 1, and 2 coth 1 enters at the hot end. */
    @Test
    void theGridStudyFindsSecondOrderAndTheExactAnswer() throws IOException {
        String[] study = {
            "study=grid-convergence",
            "grid.cells=[10,1]",
            "vars.hot=1",
            "regions=[{ material = clay, source = \"-2 * T\" }]"
        };
        JsonNode result = Json.reread(plate("out", study).run(spark).json());
        JsonNode flow = result.at("/convergence/heat-flow/hot");
        assertThat(flow.path("order").asDouble()).isCloseTo(2, within(0.02));
        assertThat(flow.path("extrapolated").asDouble()).isCloseTo(2 / Math.tanh(1), within(2e-5));
        assertThat(flow.path("error").asDouble()
                        / Math.abs(result.at("/heat-flow/hot").asDouble() - 2 / Math.tanh(1)))
                .isBetween(1.0, 1.5);
        assertThat(result.at("/convergence/probes/middle/extrapolated").asDouble())
                .isCloseTo(Math.sinh(0.5) / Math.sinh(1), within(2e-5));

        String[] swept = Stream.concat(Stream.of(study), Stream.of("sweep.grid.vars.hot=[1]"))
                .toArray(String[]::new);
        assertThat(rows(plate("swept", swept).sweep(spark)).get(0))
                .containsEntry(
                        "convergence_heat_flow_hot_order", flow.path("order").asText());
    }

    @Test
    void eachCaseOfASweepChoosesItsOwnGrid() throws IOException {
        String source = "regions=[{ material = clay, source = \"2 * pi^2 * sin(pi * x)\" }]";
        List<Map<String, String>> rows =
                rows(plate("out", "grid.cells=null", "vars.hot=0", source, "sweep.grid.grid.accuracy=[0.1, 5e-4]")
                        .sweep(spark));
        assertThat(rows.stream().map(row -> row.get("grid_cells_x"))).doesNotHaveDuplicates();
        for (Map<String, String> row : rows) {
            assertThat(Double.parseDouble(row.get("mean")))
                    .isCloseTo(2 / Math.PI, within(Double.parseDouble(row.get("convergence_mean_error"))));
        }
    }

    @Test
    void theGridStudyRefinesTheFittedGrid() throws IOException {
        String layer = "regions=[{ material = clay }, { material = paste, box { min = [0.5, 0], max = [0.61, 1] } }]";
        Job job = plate(
                "out", "study=grid-convergence", "materials.paste.conductivity=0.005", layer, "grid.cells=[10,1]");
        JsonNode flows = Json.reread(job.run(spark).json()).at("/convergence/heat-flow");
        double exact = 100 / (0.11 / 0.005 + 0.89 / 2);
        assertThat(flows.at("/hot/extrapolated").asDouble()).isCloseTo(exact, within(1e-5));
        assertThat(flows.at("/cold/extrapolated").asDouble()).isCloseTo(-exact, within(1e-5));
    }

    private Job plate(String out, String... overrides) throws IOException {
        return Job.of(Files.writeString(folder.resolve("plate.conf"), PLATE).toString())
                .overrides(List.of(overrides))
                .out(folder.resolve(out).toString());
    }

    private List<String> finishedResults() throws IOException {
        List<String> results = new ArrayList<>();
        try (Stream<Path> cases = Files.list(folder.resolve("out"))) {
            for (Path file : cases.map(one -> one.resolve("result.json"))
                    .filter(Files::exists)
                    .toList()) {
                results.add(Files.readString(file));
            }
        }
        return results.stream().filter(text -> text.contains("\"ok\"")).toList();
    }

    private static List<Map<String, String>> rows(SweepOutcome sweep) {
        return CsvRows.of(Path.of(sweep.table()));
    }

    private static double number(Map<String, String> row, String column) {
        return Double.parseDouble(row.get(column));
    }
}
