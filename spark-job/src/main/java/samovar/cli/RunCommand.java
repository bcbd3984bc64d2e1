package samovar.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import samovar.api.Job;
import samovar.api.Outcome;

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
        Job job = arguments.job().overwrite(overwrite);
        if (location != null) {
            job.out(location);
        }
        Outcome outcome;
        try (ProgressBar bar = new ProgressBar(command.commandLine().getErr())) {
            outcome = job.listener(bar).runOnOwnSpark(arguments.sparkSettings());
        }
        Summaries.of(outcome).forEach(command.commandLine().getOut()::println);
    }
}
