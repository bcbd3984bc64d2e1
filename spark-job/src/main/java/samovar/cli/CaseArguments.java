package samovar.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import samovar.cluster.SparkStarter;
import samovar.input.Case;
import samovar.input.Cases;
import samovar.physics.BadInputException;

/** The arguments that say which case is meant, and on which Spark. */
final class CaseArguments {
    @Parameters(
            index = "0",
            paramLabel = "CASE",
            description = "A HOCON case or a TeaLeaf deck (.in), as a path or a Hadoop URI.")
    private String location = "";

    @Parameters(
            index = "1..*",
            paramLabel = "key=value",
            description = "Overrides the case, as in run.device=gpu, run.chunks=[3,2] or solver.tolerance=1e-12.")
    private List<String> overrides = new ArrayList<>();

    @Option(
            names = "--master",
            paramLabel = "URL",
            description = "Spark's master. By default, all the cores of this machine.")
    private @Nullable String master;

    @Option(names = "--conf", paramLabel = "spark.key=value", description = "A Spark setting. May be repeated.")
    private Map<String, String> sparkSettings = new LinkedHashMap<>();

    /** The Spark that is asked for, not yet started. */
    SparkStarter spark() {
        sparkSettings.forEach((key, value) -> {
            if (!key.startsWith("spark.")) {
                throw new BadInputException("--conf " + key + "=" + value + ": only keys that start with spark. are"
                        + " accepted here. To override the case, leave out --conf");
            }
        });
        return new SparkStarter(master, sparkSettings);
    }

    /** Reads the case, and passes on its notices. */
    Case read(Configuration hadoop, PrintWriter err) {
        Case input = Cases.read(location, overrides, hadoop);
        input.notices().forEach(notice -> err.println("Note: " + notice));
        return input;
    }
}
