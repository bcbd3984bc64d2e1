package samovar.cli;

import java.io.PrintWriter;
import java.util.Collections;
import java.util.Comparator;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import samovar.cluster.SparkStarter;
import samovar.input.Case;
import samovar.input.settings.Refinement;
import samovar.input.sweep.Sweep;
import samovar.output.report.CheckPage;
import samovar.run.CellCheck;
import samovar.run.NumberText;
import samovar.run.Preview;
import samovar.run.RunPlan;

@Command(
        name = "check",
        description = "Validate a case or its sweep, and print its grid, layout and memory. Starts no Spark.",
        footerHeading = "%nExample:%n",
        footer = "  samovar check conf/wall.conf 'run.chunks=[3,2]'")
final class CheckCommand implements Runnable {
    @Spec
    private CommandSpec command;

    @Mixin
    private CaseArguments arguments;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Write DIR/check.html, a page that shows the materials, boundaries and grid.")
    private @Nullable String folder;

    @Override
    public void run() {
        SparkStarter spark = arguments.spark();
        Configuration hadoop = spark.hadoopConf();
        PrintWriter err = command.commandLine().getErr();
        Optional<Sweep> sweep = arguments.readSweep(hadoop, err);
        Case input = sweep.map(CheckCommand::largest).orElseGet(() -> arguments.read(hadoop, err));
        Optional<CheckPage> page = Optional.ofNullable(folder).map(given -> new CheckPage(given, hadoop));
        RunPlan plan = RunPlan.of(input, spark);
        boolean visited = CellCheck.ifCheap(input);
        Summaries.of(input.name(), plan, visited).forEach(command.commandLine().getOut()::println);
        Optional.ofNullable(input.refinement())
                .filter(Refinement::isAutomatic)
                .map(grids -> Summaries.row(
                        "accuracy",
                        NumberText.number(grids.accuracy()) + "; the cells above are doubled until it is met"))
                .ifPresent(command.commandLine().getOut()::println);
        sweep.map(all -> Summaries.row(
                        "sweep",
                        all.points().size() + " cases over " + String.join(", ", all.keys())
                                + "; above is the largest"))
                .ifPresent(command.commandLine().getOut()::println);
        page.map(wanted -> Summaries.row("page", wanted.write(input, Preview.of(input))))
                .ifPresent(command.commandLine().getOut()::println);
    }

    private static Case largest(Sweep sweep) {
        return Collections.max(
                sweep.cases(),
                Comparator.comparingLong(
                        input -> input.problem().grid().shape().cells().product()));
    }
}
