package samovar.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import samovar.cluster.SharedSpark;

/** A command that has ended, as its user sees it. */
record FinishedCommand(int status, String out, String err) {
    /** A hot quarter in an insulated plate. Its energy stays at 25 · 2 · 8 + 75 · 4 · 1. */
    static final String PLATE = """
            *tea
            state 1 density=4.0 energy=1.0
            state 2 density=2.0 energy=8.0 geometry=rectangle xmin=0.0 xmax=5.0 ymin=0.0 ymax=5.0
            x_cells=80
            y_cells=60
            xmin=0.0
            ymin=0.0
            xmax=10.0
            ymax=10.0
            initial_timestep=0.5
            end_step=2
            tl_eps=1e-13
            *endtea
            """;

    static final double PLATE_ENERGY = 700;

    /** Runs a command in this JVM: on the tests' Spark, unless it has {@code --master} or {@code --conf}. */
    static FinishedCommand samovar(Object... arguments) {
        return run(() -> Optional.of(SharedSpark.local()), arguments);
    }

    /** The same as the launcher runs it, which by default starts no Spark. */
    static FinishedCommand withNoSession(Object... arguments) {
        return run(Optional::empty, arguments);
    }

    private static FinishedCommand run(Supplier<Optional<JavaSparkContext>> session, Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] words = Stream.of(arguments).map(String::valueOf).toArray(String[]::new);
        int status = Main.commandLine(new FailureHandler(), session, words)
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(words);
        return new FinishedCommand(status, out.toString(), err.toString());
    }

    static Path plateIn(Path folder) throws IOException {
        return Files.writeString(folder.resolve("plate.in"), PLATE);
    }

    static JsonNode resultIn(Path folder) throws IOException {
        return new ObjectMapper().readTree(folder.resolve("result.json").toFile());
    }
}
