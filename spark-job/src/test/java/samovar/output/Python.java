package samovar.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;

/** The Python that SAMOVAR_PYTHON names, or else the one on the PATH. */
public final class Python {
    private static final String PROGRAM = Objects.requireNonNullElse(System.getenv("SAMOVAR_PYTHON"), "python3");

    private Python() {}

    /** Skips the test unless Python has these modules. */
    public static void assumeModules(String... modules) throws InterruptedException {
        String finder = "import importlib.util as u, sys; sys.exit(not all(map(u.find_spec, sys.argv[1:])))";
        String reason = PROGRAM + " lacks one of " + Arrays.toString(modules) + "; name another with SAMOVAR_PYTHON";
        try {
            assumeTrue(
                    start(Stream.concat(Stream.of("-c", finder), Stream.of(modules)))
                                    .waitFor()
                            == 0,
                    reason);
        } catch (IOException e) {
            assumeTrue(false, PROGRAM + " cannot be started; name a Python with SAMOVAR_PYTHON");
        }
    }

    /** Runs a script of src/test/python, which must succeed and print nothing. */
    public static void check(String script, Object... arguments) throws IOException, InterruptedException {
        Path file = Path.of(System.getProperty("samovar.root"), "spark-job/src/test/python", script);
        Process python = start(Stream.concat(Stream.of(file), Stream.of(arguments)));
        assertThat(new String(python.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .isEmpty();
        assertThat(python.waitFor()).isZero();
    }

    private static Process start(Stream<?> arguments) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of(PROGRAM), arguments.map(String::valueOf))
                .toList());
        // The JVM's own signal library is of no use to Python.
        builder.environment().remove("LD_PRELOAD");
        return builder.redirectErrorStream(true).start();
    }
}
