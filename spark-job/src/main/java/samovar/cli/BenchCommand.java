package samovar.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import samovar.bench.RepeatTimer;
import samovar.bench.StepTimer;
import samovar.device.Device;
import samovar.input.Case;
import samovar.input.Cases;
import samovar.physics.BadInputException;
import samovar.run.BenchRun;
import samovar.run.RunPlan;

@Command(
        name = "bench",
        description = "Measure a device's bandwidth, the kernels against it, and a Spark round.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  samovar bench",
            "  samovar bench --cells 134217728 run.device=gpu",
            "  samovar bench --case bench/transient.conf"
        })
final class BenchCommand implements Runnable {
    private static final long LEAST_CELLS = 1 << 12;
    private static final long MOST_CELLS = Integer.MAX_VALUE;
    private static final int MOST_SECONDS = 60;

    @Spec
    private CommandSpec command;

    @Option(
            names = "--cells",
            paramLabel = "N",
            description = "The cells of the square and of the cube. By default, 16777216.")
    private long cells = 1 << 24;

    @Option(names = "--seconds", paramLabel = "S", description = "How long to repeat each kernel. By default, 1.")
    private double seconds = 1;

    @Option(
            names = "--case",
            paramLabel = "FILE",
            description = "Time the steps of a case instead, in one chunk. Any of its keys may be overridden.")
    private @Nullable String caseFile;

    @Parameters(paramLabel = "run.device=DEVICE", description = "auto, cpu, gpu or opencl.")
    private List<String> overrides = new ArrayList<>();

    @Mixin
    private SparkArguments spark;

    @Override
    public void run() {
        if (cells < LEAST_CELLS || cells > MOST_CELLS) {
            throw new BadInputException(
                    "--cells " + cells + ": from " + LEAST_CELLS + " to " + MOST_CELLS + " are accepted");
        }
        if (!(seconds >= 0 && seconds <= MOST_SECONDS)) {
            throw new BadInputException("--seconds " + seconds + ": from 0 to " + MOST_SECONDS + " are accepted");
        }
        BenchReport report = new BenchReport(command.commandLine().getOut());
        if (caseFile != null) {
            Case input = Cases.read(caseFile, overrides, spark.starter().hadoopConf());
            Device device = RunPlan.device(input).open();
            RunPlan.of(input, device);
            report.starting(device.kind(), device.name(), 1);
            StepTimer.run(
                    input.problem(),
                    RunPlan.solver(input),
                    device,
                    step -> report.step(step, input.problem().grid().shape()));
            return;
        }
        BenchRun.run(cells, new RepeatTimer(seconds), Cases.device(overrides), spark.starter(), report);
    }
}
