package samovar.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.spark.TaskContext;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import samovar.cluster.SharedSpark;
import samovar.input.Case;
import samovar.output.picture.Units;
import samovar.physics.BadInputException;
import samovar.physics.Variable;
import samovar.run.Observer;
import samovar.run.Runner;
import samovar.storage.Location;
import samovar.zarr.ArrayWriter;
import samovar.zarr.ArrayWriter.Elements;

class FieldFilesTest {
    @TempDir
    Path folder;

    private Path out;

    /** Like the disks of separate machines: tasks find nothing of what the driver writes. */
    public static final class Unshared extends RawLocalFileSystem {
        @Override
        public URI getUri() {
            return URI.create("unshared:///");
        }

        @Override
        public File pathToFile(org.apache.hadoop.fs.Path path) {
            return new File(path.toUri().getPath() + (TaskContext.get() == null ? "" : "-elsewhere"));
        }
    }

    @BeforeEach
    void nameTheFolder() {
        out = folder.resolve("out: 100% [a]");
    }

    @Test
    void theStoreHasTheSameBytesOnAnyLayoutAndHoldsTheSolversValues() throws IOException {
        RecordedRun one = RecordedRun.run(plate(), out);
        Map<String, String> bytes = RecordedRun.digests(out.resolve("fields.zarr"));
        RecordedRun.run(plate("run.chunks=[3,2]"), out);

        assertThat(RecordedRun.digests(out.resolve("fields.zarr"))).isEqualTo(bytes);
        assertThat(storedTemperature(one.input(), 3)).isEqualTo(one.last(Variable.TEMPERATURE));
        assertThat(one.last(Variable.TEMPERATURE))
                .contains(one.result().json().at("/min/value").asDouble());
    }

    @Test
    void aFrameThatIsWrittenAgainChangesNothing() throws IOException {
        Case input = plate("run.chunks=[2,1]");
        Path again = folder.resolve("again");
        Location root = location(again);
        var writers = new ZarrFields(input, root, Runnable::run)
                .andThen(new VtkFields(input.output().variables(), root, Runnable::run));
        RecordedRun.run(input, out, writers.andThen(writers));

        assertThat(RecordedRun.digests(out)).containsAllEntriesOf(RecordedRun.digests(again));
        assertThat(RecordedRun.digests(again)).containsKeys("fields.pvd", "fields.zarr/temperature/3.0.0");
    }

    @Test
    void aWriteThatFailsEndsTheRunAndLeavesTheEarlierFrames() throws IOException {
        Case input = plate("run.chunks=[2,1]");
        File obstacle = out.resolve("fields.zarr/material/2.0.0/in the way").toFile();

        assertThatThrownBy(() -> RecordedRun.run(input, out, frame -> obstacle.mkdirs()))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageStartingWith("cannot write " + obstacle.getParent());
        ObjectMapper json = new ObjectMapper();
        assertThat(json.readTree(out.resolve("fields.zarr/.zmetadata").toFile())
                        .at("/metadata/temperature~1.zarray/shape"))
                .hasToString("[2,23,37]");
        assertThat(storedTemperature(input, 0)).containsOnly(0, Double.NaN);
        assertThat(out.resolve("fields.pvd")).content().contains("frame_000001").doesNotContain("frame_000002");
        assertThat(out.resolve("result.json")).content().contains("failed", "cannot write");
        assertThat(RecordedRun.digests(out).keySet()).noneMatch(name -> name.endsWith(".part"));
    }

    @Test
    void overwritingRemovesOurFieldsAndNoOneElses() throws IOException {
        Files.createDirectories(out.resolve("fields.zarr"));
        assertThatThrownBy(() -> RecordedRun.run(plate(), out)).hasMessageContaining("fields.zarr without");

        Files.delete(out.resolve("fields.zarr"));
        RecordedRun.run(plate(), out);
        Files.writeString(out.resolve("fields.txt"), "mine");
        RecordedRun.run(plate("output.formats=[]"), out);

        assertThat(out.toFile().list())
                .filteredOn(name -> name.startsWith("fields"))
                .containsExactly("fields.txt");
    }

    @Test
    void aRunStartsFromAnothersLastFrameButMayNotReplaceIt() throws IOException {
        RecordedRun first = RecordedRun.run(plate(), out);
        Case next = RecordedRun.read(
                folder.resolve("next.conf"),
                RecordedRun.PLATE + "initial-temperature { file = \"./" + out.getFileName() + "/fields.zarr\" }",
                "run.chunks=[2,2]",
                "time.end=0.05");

        // Each run subtracts a reference of its own and adds it back: two roundings, at no more than the wall's 100.
        assertThat(RecordedRun.run(next, folder.resolve("next")).frame(0, Variable.TEMPERATURE))
                .containsExactly(first.last(Variable.TEMPERATURE), within(Math.ulp(100.0)));
        assertThatThrownBy(() -> RecordedRun.run(next, out))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("holds an input");
    }

    @Test
    void theStoreAndThePicturesClaimAScaleOnlyIfTheCaseHasOne() throws IOException {
        assertLabelled("K or °C", plate());
        String sky = "boundaries.hole.radiation={emissivity=0.5, ambient=20}";
        assertLabelled("K", plate("initial-temperature=50", sky, "units.temperature=kelvin"));
        assertLabelled("°C", plate("initial-temperature=50", sky, "units.temperature=celsius"));
    }

    @Test
    void aFolderThatTheExecutorsDoNotSeeIsRefusedAndNothingIsLeft() throws IOException {
        Configuration hadoop = new Configuration();
        hadoop.set("fs.unshared.impl", Unshared.class.getName());
        Case input = plate();
        ResultFolder unshared = ResultFolder.open(input, "unshared://" + folder.resolve("apart"), false, hadoop);

        assertThatThrownBy(() -> Runner.run(input, SharedSpark.local(), unshared, Observer.NONE))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("shared storage");
        assertThat(List.of(folder.toFile().list())).containsExactly("plate.conf");
    }

    private void assertLabelled(String units, Case input) throws IOException {
        RecordedRun.run(input, out);
        assertThat(new ObjectMapper()
                        .readTree(out.resolve("fields.zarr/temperature/.zattrs").toFile())
                        .path("units")
                        .asText())
                .isEqualTo(units);
        assertThat(Units.of(input.problem()).quantity()).isEqualTo("temperature (" + units + ")");
    }

    private Case plate(String... overrides) throws IOException {
        return RecordedRun.read(folder.resolve("plate.conf"), RecordedRun.PLATE, overrides);
    }

    /** The plate is one block. */
    private double[] storedTemperature(Case input, int frame) throws IOException {
        double[] values = new double[input.problem().grid().shape().box().length()];
        new ArrayWriter(location(out).child("fields.zarr/temperature"), List.of(), List.of(), Elements.DOUBLES)
                .read(List.of(frame, 0, 0), values);
        return values;
    }

    private static Location location(Path folder) throws IOException {
        return new Location(new org.apache.hadoop.fs.Path(folder.toString()), new Configuration());
    }
}
