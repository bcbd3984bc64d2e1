package samovar.cli;

import java.io.PrintWriter;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import samovar.api.Job;

/** The arguments of a command that writes a folder of results. */
final class JobArguments {
    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "The folder for the results, as a path or a Hadoop URI. By default, results/NAME-HASH.")
    private @Nullable String location;

    @Option(names = "--overwrite", description = "Start afresh, replacing the results that DIR holds.")
    private boolean overwrite;

    @Mixin
    private CaseArguments arguments;

    /** Runs the job in one of its two ways, which takes Spark's settings, and shows its progress. */
    <T> T run(BiFunction<Job, Map<String, String>, T> way, PrintWriter err) {
        Job job = arguments.job().overwrite(overwrite);
        if (location != null) {
            job.out(location);
        }
        try (ProgressBar bar = new ProgressBar(err)) {
            return way.apply(job.listener(bar), arguments.sparkSettings());
        }
    }
}
