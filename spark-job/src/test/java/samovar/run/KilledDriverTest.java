package samovar.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import samovar.cluster.SharedSpark;
import samovar.device.select.DeviceChoice;

/** The command line in a JVM of its own, killed and run again. */
@Timeout(400)
class KilledDriverTest {
    private static final String RUN =
            "pipe.in output.formats=[zarr] output.every=0.25 tl_eps=1e-3 end_step=24 run.snapshot-steps=2";

    @TempDir
    Path folder;

    private Process driver;

    @AfterEach
    void endTheDriver() {
        if (driver != null) {
            driver.destroyForcibly();
        }
    }

    /** The soak does the same to drivers with executors, on the CPU. */
    @Test
    void theSameCommandCarriesOnAfterKillsAtRandomMomentsAndInASnapshot() throws Exception {
        DeviceChoice device = TestRun.isPresent(DeviceChoice.OPENCL) ? DeviceChoice.OPENCL : DeviceChoice.CPU;
        TestRun trial = TestRun.of(RUN, folder.resolve("out")).with("run.device=" + device.label());
        Random random = new Random(device.ordinal());

        start(trial.with("run.chunks=[2,1]"));
        await(() -> newestWhole(trial) >= 1);
        Thread.sleep(random.nextInt(500));
        kill();

        int before = newestWhole(trial);
        start(trial.with("run.chunks=[3,2]"));
        await(() -> newestWhole(trial) > before);
        int whole = newestWhole(trial);
        await(() -> trial.snapshots().stream().anyMatch(snapshot -> number(snapshot) > whole));
        kill();

        assertThat(trial.with("run.chunks=[1,2]")
                        .runHere(Observer.NONE)
                        .path("resumed-from")
                        .asInt())
                .isGreaterThanOrEqualTo(4);
        assertThat(trial.bits()).isEqualTo(undisturbed(trial));
    }

    @Test
    void sigtermTakesALastSnapshotAndSaysHowToContinue() throws Exception {
        TestRun trial = TestRun.of(
                "pipe.in output.formats=[zarr] tl_eps=1e-3 end_step=200 run.chunks=[2,1]", folder.resolve("out"));
        start(trial);
        await(() -> Files.exists(trial.out().resolve("tea.out")));
        driver.destroy();

        assertThat(driver.waitFor(60, TimeUnit.SECONDS)).isTrue();
        assertThat(driver.exitValue()).isEqualTo(143);
        assertThat(log())
                .contains("stopped by a signal", "run the same command again")
                .doesNotContain("Exception");
        assertThat(trial.result().path("status").asText()).isEqualTo("failed");
        int reached = trial.result().path("steps").asInt();
        assertThat(trial.runHere(Observer.NONE).path("resumed-from").asInt()).isEqualTo(reached);
        assertThat(trial.bits()).isEqualTo(undisturbed(trial));
    }

    private void start(TestRun trial) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + Path.of(System.getProperty("samovar.root"), "conf", "jvm.options"),
                SharedSpark.QUICK_START,
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                "samovar.cli.Main",
                "run",
                "--out=" + trial.out(),
                "--master=local[2]"));
        command.addAll(trial.arguments());
        driver = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
    }

    private void kill() throws InterruptedException {

        assertThat(driver.destroyForcibly().waitFor()).isEqualTo(137);
    }

    private void await(BooleanSupplier condition) throws IOException, InterruptedException {
        while (!condition.getAsBoolean()) {
            if (driver.waitFor(2, TimeUnit.MILLISECONDS)) {
                throw new AssertionError("the driver ended early: " + log());
            }
        }
    }

    private String log() throws IOException {
        return Files.readString(folder.resolve("log"));
    }

    private Map<String, String> undisturbed(TestRun trial) throws IOException {
        TestRun calm = trial.in(folder.resolve("calm"));
        calm.runHere(Observer.NONE);
        return calm.bits();
    }

    private static int newestWhole(TestRun trial) {
        return trial.snapshots().stream()
                .filter(snapshot -> Files.exists(snapshot.resolve("manifest.json")))
                .mapToInt(KilledDriverTest::number)
                .max()
                .orElse(0);
    }

    private static int number(Path snapshot) {
        return Integer.parseInt(snapshot.getFileName().toString().substring(0, 9));
    }
}
