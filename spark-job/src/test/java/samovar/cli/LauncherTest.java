package samovar.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import samovar.cluster.SharedSpark;

/** The real launcher, called through a link from a folder with a space in its name. */
class LauncherTest {
    private Path folder;
    private Path launcher;
    private String javaOptions = "";

    @BeforeEach
    void link(@TempDir Path temporary) throws IOException {
        folder = Files.createDirectory(temporary.resolve("my work"));
        launcher = Files.createSymbolicLink(
                folder.resolve("samovar"), Path.of(System.getProperty("samovar.root"), "samovar"));
    }

    @Test
    void listingTheDevicesPrintsNoWarning() throws IOException, InterruptedException {
        FinishedCommand devices = launch("devices");
        assertThat(devices.status()).as(devices.err()).isZero();
        assertThat(devices.err()).doesNotContain("WARNING");
    }

    @Test
    void sixChunksRunAcrossTwoExecutorsWithNoSparkInstalledAndUnderKryo() throws Exception {
        FinishedCommand.plateIn(folder);
        FinishedCommand run = launch(
                "run",
                "plate.in",
                "--out",
                "six",
                "--master",
                "local-cluster[2,1,1024]",
                "--conf=spark.executor.extraJavaOptions=" + SharedSpark.QUICK_START,
                "--conf=" + SharedSpark.KRYO,
                "run.chunks=[3,2]",
                "run.device=cpu");

        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.out()).startsWith("plate is solved.");
        assertThat(run.err()).doesNotContain("incubator", "INFO");
        JsonNode result = FinishedCommand.resultIn(folder.resolve("six"));
        assertThat(result.path("chunks")).hasToString("[3,2]");
        assertThat(result.at("/tealeaf/energy").asDouble()).isCloseTo(FinishedCommand.PLATE_ENERGY, within(1e-8));
    }

    @Test
    void aRunOffYarnLoadsNoneOfItsClasses() throws Exception {
        FinishedCommand.plateIn(folder);
        javaOptions = "-Xlog:class+load:file=classes.log";
        FinishedCommand run = launch("run", "plate.in", "run.device=cpu", "--master=local[2]");

        assertThat(run.status()).as(run.err()).isZero();
        assertThat(Files.readAllLines(folder.resolve("classes.log")))
                .anyMatch(line -> line.contains("org.apache.spark.SparkContext"))
                .noneMatch(line -> line.contains("org.apache.hadoop.yarn"));
    }

    @Test
    void aSmallRunThatAsksForNoSparkLoadsNeitherThatNorHadoopsSettingsNorOpenCl() throws Exception {
        FinishedCommand.plateIn(folder);
        javaOptions = "-Xlog:class+load:file=classes.log";
        FinishedCommand run = launch("run", "plate.in", "--out=plate", "run.chunks=[2,2]");

        assertThat(run.status()).as(run.err()).isZero();
        assertThat(FinishedCommand.resultIn(folder.resolve("plate"))
                        .at("/tealeaf/energy")
                        .asDouble())
                .isCloseTo(FinishedCommand.PLATE_ENERGY, within(1e-8));
        assertThat(Files.readString(folder.resolve("classes.log")))
                .contains("samovar.chunk.LocalChunks")
                .doesNotContain("spark.SparkConf ", "UserGroupInformation ", "log4j.core", "org.lwjgl");
    }

    @Test
    void theVersionIsAllThatIsOnStandardOutput() throws Exception {
        assertThat(launch("--version").out()).matches("Samovar \\d+\\.\\d+\\.\\d+\\S*\\R");
    }

    @Test
    void theExitStatusReachesTheShell() throws Exception {
        assertThat(launch("check", "absent.in").status()).isEqualTo(2);
    }

    private FinishedCommand launch(String... arguments) throws IOException, InterruptedException {
        Path out = folder.resolve("stdout");
        Path err = folder.resolve("stderr");
        ProcessBuilder command = new ProcessBuilder(launcher.toString())
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        command.command().addAll(List.of(arguments));
        command.environment().put("SAMOVAR_JAVA_OPTS", javaOptions);
        Process process = command.start();
        try {
            assertThat(process.waitFor(10, TimeUnit.MINUTES))
                    .as("ended in time")
                    .isTrue();
            return new FinishedCommand(process.exitValue(), Files.readString(out), Files.readString(err));
        } finally {
            process.destroy();
        }
    }
}
