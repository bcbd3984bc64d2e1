package samovar.output.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import samovar.cluster.SharedSpark;
import samovar.grid.Axis;
import samovar.grid.Side;
import samovar.input.Case;
import samovar.input.Cases;
import samovar.output.ResultFolder;
import samovar.output.voxel.Voxels;
import samovar.physics.BadInputException;
import samovar.run.Observer;
import samovar.run.Preview;
import samovar.run.Runner;

class ViewerTest {
    private static final Configuration HADOOP = new Configuration();
    private static final String GLUE = "</script><b>glue";

    /** Two blocks with a film between them, far thinner than a pixel. Each of the three drops 10 K. */
    private static final String STACK = """
            grid { edges.x = [0, 0.5, 1], edges.y = [0, 0.5, 1], edges.z = [0, 0.25, 0.5, 0.5001, 0.75, 1] }
            materials { low.conductivity = 0.5, "%1$s".conductivity = 1e-4, high.conductivity = 0.4999 }
            regions = [
              { material = low }
              { material = high, box { min = [0, 0, 0.5], max = [1, 1, 1] } }
              { material = "%1$s", box { min = [0, 0, 0.5], max = [1, 1, 0.5001] } }
            ]
            boundaries { foot { face = z-min, temperature = 0 }, top { face = z-max, temperature = 30 } }
            run.device = cpu
            output.formats = []
            """.formatted(GLUE);

    /** `seen` lists what the pointer reads, without repeats, on its way up the middle of a view. */
    private static final String HELPERS = """
            const pause = () => new Promise(go => setTimeout(go, 20));
            while (!$("part-pointer").textContent) await pause();
            const [flat, solid] = ["#part-flat .u-over", "#part-solid canvas"].map(one => document.querySelector(one));
            const point = (view, type, up) => {
              const { left, width, bottom } = view.getBoundingClientRect();
              view.dispatchEvent(new PointerEvent(type, { clientX: left + width / 2 + 9, clientY: bottom - up - 0.5 }));
            };
            const seen = (view) => [...new Set(Array.from({ length: view.clientHeight }, (_, up) => {
              point(view, "pointermove", up);
              return $("part-pointer").querySelector("b")?.textContent;
            }))].filter(Boolean).join("; ");
            const drawn = () => new Promise(go => requestAnimationFrame(() => requestAnimationFrame(go)));
            const set = (id, value) => {
              $(id).value = value;
              $(id).dispatchEvent(new Event("input", { bubbles: true }));
              return drawn();
            };
            """;

    @TempDir
    Path folder;

    private Case read(String text, String... overrides) throws IOException {
        return Cases.read(Files.writeString(folder.resolve("part.conf"), text).toString(), List.of(overrides), HADOOP);
    }

    @Test
    void theCheckPageShowsAFilmAndItsBoundariesAsThePartIsSlicedAndTurned() throws IOException {
        Case input = read(STACK);
        Path page = Path.of(new CheckPage(folder.toString(), HADOOP).write(input, Preview.of(input)));
        assertThat(Browser.visit(page, HELPERS + """
                console.log(seen(flat));
                console.log(seen(solid));
                point(solid, "pointerdown", 100);
                point(solid, "pointermove", 200);
                point(solid, "pointerup", 200);
                await drawn();
                console.log(seen(solid));
                await set("part-axis", 2);
                await set("part-slice", 2);
                console.log($("part-place").textContent, seen(flat));
                """, folder))
                .containsExactly(
                        "low, boundary foot; low; " + GLUE + "; high; high, boundary top",
                        "low; " + GLUE + "; high; high, boundary top",
                        "low, boundary foot; low; " + GLUE + "; high",
                        "0.5 to 0.5001 m " + GLUE);
    }

    @Test
    void theReportShowsTheTemperatureOfEachLayerInAFolderThatCheckHasUsed() throws IOException {
        Case input = read(STACK);
        String out = folder.resolve("out").toString();
        new CheckPage(out, HADOOP).write(input, Preview.of(input));
        Runner.run(input, SharedSpark.local(), ResultFolder.open(input, out, false, HADOOP), Observer.NONE);
        assertThat(Browser.visit(Path.of(out, Page.NAME), HELPERS + "console.log(seen(flat))", folder))
                .containsExactly("2.5, low; 7.5, low; 15, " + GLUE + "; 22.5, high; 27.5, high");
    }

    @Test
    void checkReplacesItsOwnPageAndNoOther() throws IOException {
        Case input = read(STACK);
        for (int time = 0; time < 2; time++) {
            new CheckPage(folder.toString(), HADOOP).write(input, Preview.of(input));
        }
        Path page = Files.writeString(folder.resolve(CheckPage.NAME), "<!doctype html>mine");
        assertThatThrownBy(() -> new CheckPage(folder.toString(), HADOOP))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("not Samovar's");
        assertThatThrownBy(() -> new CheckPage(page.toString(), HADOOP).write(input, Preview.of(input)))
                .isInstanceOf(BadInputException.class);
        assertThat(page).hasContent("<!doctype html>mine");
    }

    /** The first grid is visited in two chunks, and the second on fewer lines. */
    @ParameterizedTest
    @ValueSource(strings = {"[1000, 1200]", "[40000000, 1]"})
    void aFilmOfOneCellKeepsItsPlaceAndThicknessInAGridOfManyMore(String cells) throws IOException {
        Voxels voxels = Preview.of(read("""
                grid { cells = %s, size = [1, 1] }
                materials { block.conductivity = 1, film.conductivity = 2 }
                regions = [{ material = block }, { material = film, box { min = [0.317, 0], max = [0.318, 1] } }]
                boundaries.end { face = x-max, temperature = 0 }
                """.formatted(cells)));
        double[] edges = voxels.axis(Axis.X)
                .edges(voxels.problem().grid().spacing(Axis.X))
                .toArray();
        int[] film = IntStream.range(0, edges.length - 1)
                .filter(voxel -> voxels.label(voxel) == 2)
                .toArray();
        assertThat(voxels.length()).isLessThanOrEqualTo(1 << 19);
        assertThat(edges[film[0]]).isCloseTo(0.317, within(1e-12));
        assertThat(edges[film[film.length - 1] + 1]).isCloseTo(0.318, within(1e-12));
        assertThat(voxels.boundary(edges.length - 2, Side.high(Axis.X))).isEqualTo(1);
    }

    @Test
    void aCurvedCoatingThinnerThanAVoxelHasNoGap() throws IOException {
        Voxels voxels = Preview.of(read("""
                grid { cells = [1500, 1500], size = [1, 1] }
                materials { core.conductivity = 1, coat.conductivity = 2 }
                regions = [
                  { material = void }
                  { material = coat, sphere { center = [0.5, 0.5], radius = 0.4012 } }
                  { material = core, sphere { center = [0.5, 0.5], radius = 0.4 } }
                ]
                boundaries.air { face = exposed, temperature = 0 }
                """));
        int core = 1 + voxels.problem().legend().materials().indexOf("core");
        assertThat(IntStream.range(1, voxels.length())
                        .filter(voxel -> voxels.label(voxel) == core)
                        .map(voxel -> voxels.label(voxel - 1))
                        .distinct())
                .containsExactlyInAnyOrder(1, 2);
    }
}
