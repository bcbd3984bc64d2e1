package samovar.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import samovar.cluster.SharedSpark;

class JobTest {
    /** In the steady state, the temperature rises evenly from 0 to vars.hot. */
    private static final String PLATE = """
            vars.hot = 100
            grid { cells = [40, 40], size = [1, 1] }
            materials.clay { conductivity = 2, density = 1, specific-heat = 1 }
            regions = [{ material = clay }]
            initial-temperature = 0
            boundaries { cold { face = x-min, temperature = 0 }, hot { face = x-max, temperature = ${vars.hot} } }
            run.device = cpu
            """;

    private final JavaSparkContext spark = SharedSpark.local();

    @TempDir
    Path folder;

    @AfterEach
    void theCallersSparkIsStillUsable() {
        assertThat(spark.parallelize(List.of(1, 2, 3)).count()).isEqualTo(3);
    }

    @Test
    void theOutcomeIsTheFoldersResultAndARepeatReturnsIt() throws IOException {
        Outcome first = plate("vars.hot=30").run(spark);
        JsonNode result = new ObjectMapper().readTree(first.json());
        assertThat(result.at("/heat-flow/hot").asDouble()).isCloseTo(60, within(1e-7));
        assertThat(Path.of(first.folder(), "result.json")).content().isEqualToIgnoringNewLines(first.json());

        Job again = plate("vars.hot=30");
        assertThat(again.run(spark).json()).isEqualTo(first.json());
        assertThat(again.notes()).singleElement().asString().contains("already finished");
    }

    @Test
    void badInputAndNoConvergenceAreToldApart() {
        assertThatThrownBy(() -> plate("grid.cels=[4,4]").run(spark))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("grid.cels");
        assertThatThrownBy(() -> plate("solver.preconditioner=none", "solver.max-iterations=2")
                        .run(spark))
                .isInstanceOf(NoAnswerException.class);
    }

    @Test
    void anotherThreadCancelsARunThatIsUnderWay() throws IOException {
        Job endless = plate("time.end=1000", "time.step=0.001");
        endless.listener(new Listener() {
            @Override
            public void progress(Progress progress) {
                if (progress.share() > 0) {
                    CompletableFuture.runAsync(endless::cancel);
                }
            }
        });
        assertThatThrownBy(() -> endless.run(spark)).isInstanceOf(CancellationException.class);
        assertThat(endless.progress().share()).isStrictlyBetween(0.0, 1.0);
        assertThat(Thread.interrupted()).isFalse();
    }

    @Test
    void aJobCancelledBeforehandWritesNothing() throws IOException {
        Job job = plate();
        job.cancel();
        assertThatThrownBy(() -> job.run(spark)).isInstanceOf(CancellationException.class);
        assertThat(folder.resolve("out")).doesNotExist();
    }

    private Job plate(String... overrides) throws IOException {
        return Job.of(Files.writeString(folder.resolve("plate.conf"), PLATE).toString())
                .overrides(List.of(overrides))
                .out(folder.resolve("out").toString());
    }
}
