package samovar.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static samovar.run.FaultyFileSystem.HADOOP;
import static samovar.run.FaultyFileSystem.uri;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IORunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import samovar.input.Case;
import samovar.input.Cases;
import samovar.input.sweep.Sweep;
import samovar.input.sweep.SweepReader;
import samovar.output.ResultFolder;
import samovar.output.SweepFolder;
import samovar.run.FaultyFileSystem.Fault;
import samovar.tealeaf.report.DeckReports;

/** Fails each read, write, rename and delete of a command in turn, where a rename cannot replace a file. */
class StorageFaultTest {
    private static final String BAR = """
            grid { cells = [6], size = [1] }
            materials.bar { conductivity = 1, density = 1, specific-heat = 1 }
            regions = [{ material = bar }]
            initial-temperature = 0
            boundaries.hot { face = x-min, temperature = 1 }
            time { end = 1, step = 0.5, scheme = backward-euler }
            output.every = 1
            run { device = cpu, snapshot-steps = 1 }
            """;

    private static final String DECK = "pipe.in x_cells=8 y_cells=8 end_step=2 visit_frequency=1 run.snapshot-steps=1";

    /** A frame's blocks, a deck's dumps, and the files that make snapshots whole. */
    private static final String COMPUTED = "fields.zarr/temperature/\\d.*|tea.*vtk|.*manifest.json";

    private final Random random = new Random(12);

    @TempDir
    Path folder;

    private Path out;
    private Path bar;

    @BeforeEach
    void writeCase() throws IOException {
        out = folder.resolve("out");
        bar = Files.writeString(folder.resolve("bar.conf"), BAR);
    }

    @AfterEach
    void mendTheFileSystem() {
        FaultyFileSystem.mend();
    }

    @Test
    void aFreshRunLosesNothingAndTheSameCommandEndsWithTheSameBits() throws IOException {
        // A case is read before anything is written, so one reading serves the faults that come after it.
        FaultyFileSystem.mend();
        Case input = bar();
        List<String> reads = FaultyFileSystem.mend();
        assertThat(reads).contains("open bar.conf");
        for (int call = 0; call < reads.size(); call++) {
            FaultyFileSystem.failAt(call, Fault.ERROR, () -> {});
            assertThat(catchThrowable(this::bar)).hasMessageContaining("injected");
        }

        assertThat(failEachCall(() -> run(input, false, Observer.NONE), this::requireNothingLost))
                .contains("rename .fields.zarr%2F.zmetadata.samovar-old");
    }

    @Test
    void soDoesAResume() throws IOException {
        Case input = bar("output.formats=[]");
        cutOffAtItsEnd(input);
        assertThat(failEachCall(() -> run(input, false, Observer.NONE), this::requireNothingLost))
                .contains("open manifest.json", "rename ._run.json.samovar-old");
    }

    @Test
    void soDoesADeckWithItsLogAndDumps() throws IOException {
        Case input = TestRun.of(DECK, out).input();
        assertThat(failEachCall(() -> run(input, false, Observer.NONE), this::requireNothingLost))
                .contains("write tea.out", "rename .tea.visit.samovar-old");
    }

    @Test
    void anOverwriteLeavesNothingOfTheOldRun() throws IOException {
        cutOffAtItsEnd(bar("time.end=1.5", "output.formats=[zarr,vtk]"));
        Case input = bar("output.formats=[]", "run.snapshot-steps=9");
        assertThat(failEachCall(() -> run(input, true, Observer.NONE), before -> {}))
                .contains("delete fields-vtk");
    }

    @Test
    void aSweepKeepsItsMarkerAndItsTable() throws IOException {
        Sweep sweep = new SweepReader(bar.toString(), List.of("sweep.grid.time.end=[1]"), HADOOP).read();
        IOConsumer<String> command = table -> {
            SweepFolder results = SweepFolder.open(sweep, uri(out), false, HADOOP);
            results.begin();
            results.finish(table, "", "the page of " + table);
        };
        command.accept("old");
        FaultyFileSystem.mend();
        command.accept("new");
        int calls = FaultyFileSystem.mend().size();
        for (int call = 0; call < calls; call++) {
            for (Fault fault : Fault.values()) {
                command.accept("old");
                FaultyFileSystem.failAt(call, fault, () -> {});
                assertThat(catchThrowable(() -> command.accept("new"))).hasMessageContaining("injected");
                FaultyFileSystem.mend();

                SweepFolder.open(sweep, uri(out), false, HADOOP).begin();
                assertThat(out.toFile().list()).containsExactlyInAnyOrder("_sweep.json", "sweep.csv", "report.html");
                assertThat(Files.readString(out.resolve("sweep.csv"))).isIn("old", "new");
            }
        }
    }

    @Test
    void manyFramesRewriteEachIndexOnlyAFewTimesAndAllAreListed() throws IOException {
        run(
                bar("time.step=0.025", "output.every=0.025", "output.formats=[zarr,vtk]", "run.snapshot-steps=99"),
                false,
                Observer.NONE);

        List<String> calls = FaultyFileSystem.mend();
        for (String index : List.of(".zmetadata", "fields.pvd")) {
            assertThat(Collections.frequency(calls, "rename " + index)).isBetween(1, 20);
        }
        assertThat(out.resolve("fields.zarr/time/.zarray")).content().contains("[ 41 ]");
        assertThat(out.resolve("fields.pvd")).content().contains("frame_000040");
    }

    /**
     * Runs the command from the folder's present state once for each of its calls, with that call failing, and then again
     * undisturbed. A rename gets both kinds of fault; any other call gets one, by lot.
     *
     * @param check takes what had been computed at the time of the fault
     * @return the calls
     */
    private List<String> failEachCall(IORunnable command, IOConsumer<Set<String>> check) throws IOException {
        Path start = Files.createDirectories(folder.resolve("start"));
        if (Files.exists(out)) {
            FileUtils.copyDirectory(out.toFile(), start.toFile());
        }
        FaultyFileSystem.mend();
        command.run();
        List<String> calls = FaultyFileSystem.mend();
        Map<String, String> bits = new TestRun(List.of(), out).bits();
        for (int call = 0; call < calls.size(); call++) {
            boolean isRename = calls.get(call).startsWith("rename");
            for (Fault fault : isRename ? List.of(Fault.values()) : List.of(Fault.values()[random.nextInt(2)])) {
                FileUtils.deleteDirectory(out.toFile());
                FileUtils.copyDirectory(start.toFile(), out.toFile());
                Set<String> computed = new TreeSet<>();
                FaultyFileSystem.failAt(call, fault, () -> computed.addAll(computed()));
                Throwable failure = catchThrowable(command::run);
                FaultyFileSystem.mend();
                try {
                    if (failure != null) {
                        assertThat(failure).hasMessageContaining("injected");
                        check.accept(computed);
                    }
                    command.run();
                    assertThat(new TestRun(List.of(), out).bits()).isEqualTo(bits);
                } catch (AssertionError | RuntimeException e) {
                    throw new AssertionError(fault + " at call " + call + ", " + calls.get(call) + ": " + e, e);
                }
            }
        }
        return calls;
    }

    private void requireNothingLost(Set<String> computed) {
        assertThat(computed()).containsAll(computed);
    }

    private Set<String> computed() {
        if (!Files.exists(out)) {
            return Set.of();
        }
        try (Stream<Path> files = Files.walk(out)) {
            return new TreeSet<>(files.map(file -> out.relativize(file).toString())
                    .filter(name -> name.matches(COMPUTED))
                    .toList());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void cutOffAtItsEnd(Case input) {
        Observer failing = new Observer() {
            @Override
            public void finished(RunState last) {
                throw new IllegalStateException("cut off");
            }
        };
        assertThat(catchThrowable(() -> run(input, false, failing))).hasMessage("cut off");
    }

    private Case bar(String... overrides) {
        return Cases.read(uri(bar), List.of(overrides), HADOOP);
    }

    private void run(Case input, boolean overwrite, Observer observer) {
        ResultFolder results = ResultFolder.open(input, uri(out), overwrite, HADOOP);
        Runner.runHere(input, results, DeckReports.before(observer, input, results));
    }
}
