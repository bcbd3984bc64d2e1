package samovar.cli;

import samovar.runner.Runner;
import java.io.PrintWriter;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import samovar.cluster.SparkStarter;
import samovar.input.Case;
import samovar.output.Result;
import samovar.output.ResultFolder;
import samovar.output.TeaLeafFiles;
import samovar.physics.BadInputException;
import samovar.run.Observer;
import samovar.run.Observers;
import samovar.run.tealeaf.DeckReports;

@Command(
        name = "run",
        description = "Solve a case and write its results. Safe to repeat.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  samovar run conf/crooked-pipe.in --out pipe run.device=cpu",
            "  samovar run conf/crooked-pipe.in --master 'local-cluster[2,1,1024]'"
        })
final class RunCommand implements Runnable {
    @Spec
    private CommandSpec command;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "The folder for the results, as a path or a Hadoop URI. By default, results/NAME-HASH.")
    private @Nullable String location;

    @Option(names = "--overwrite", description = "Start afresh, replacing the results that DIR holds.")
    private boolean overwrite;

    @Mixin
    private CaseArguments arguments;

    @Override
    public void run() {
        PrintWriter err = command.commandLine().getErr();
        SparkStarter spark = arguments.spark();
        if (location == null && spark.isClusterMode()) {
            throw new BadInputException("in cluster mode the driver's own folder is lost when it ends;"
                    + " name one on shared storage with --out");
        }
        Configuration hadoop = spark.hadoopConf();
        Case input = arguments.read(hadoop, err);
        ResultFolder folder = ResultFolder.open(input, location, overwrite, hadoop);
        if (folder.finished().isPresent()) {
            err.println("This run is already finished. Add --overwrite to run it again.");
        }
        Result result = Runner.run(input, spark, folder, new Progress(input, err));
        Summaries.of(input.name(), result, folder.location())
                .forEach(command.commandLine().getOut()::println);
    }
}
