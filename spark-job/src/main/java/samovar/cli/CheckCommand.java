package samovar.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;
import samovar.cluster.SparkStarter;
import samovar.input.Case;
import samovar.run.CellCheck;
import samovar.run.Preview;

@Command(
        name = "check",
        description = "Validate a case and print its grid, layout and memory. Starts no Spark.",
        footerHeading = "%nExample:%n",
        footer = "  samovar check conf/wall.conf 'run.chunks=[3,2]'")
final class CheckCommand implements Runnable {
    @Spec
    private CommandSpec command;

    @Mixin
    private CaseArguments arguments;

    @Override
    public void run() {
        SparkStarter spark = arguments.spark();
        Case input = arguments.read(spark.hadoopConf(), command.commandLine().getErr());
        Preview preview = Preview.of(input, spark);
        boolean visited = CellCheck.ifCheap(input);
        Summaries.of(input.name(), preview, visited)
                .forEach(command.commandLine().getOut()::println);
    }
}
