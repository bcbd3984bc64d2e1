package samovar.cli;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.api.java.JavaSparkContext;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;
import samovar.cluster.YarnApplication;
import samovar.run.Termination;
import samovar.storage.Resources;

/** The command line, as the launcher and {@code spark-submit} start it. */
@Command(
        name = "samovar",
        description = "Solves heat and diffusion problems on structured grids, as an Apache Spark job.",
        synopsisSubcommandLabel = "COMMAND",
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        sortOptions = false,
        footerHeading = "%nExamples:%n",
        footer = {
            "  samovar run conf/crooked-pipe.in",
            "  samovar run --help",
            "",
            "Exit status: 0 done; 2 bad input; 3 no convergence or a failed self-check;",
            "4 a finished sweep with failed cases; 1 anything else."
        })
public final class Main {
    private static final List<Class<?>> COMMANDS = List.of(
            RunCommand.class,
            SweepCommand.class,
            CheckCommand.class,
            HotSpotCommand.class,
            TeaLeafCommand.class,
            JacobiCommand.class,
            DevicesCommand.class,
            BenchCommand.class);

    private Main() {}

    public static void main(String[] arguments) {
        Preloading.start();
        FailureHandler failures = new FailureHandler();
        CommandLine command = commandLine(failures, Optional::empty, arguments);
        int status;
        try (Termination unused = new Termination()) {
            status = command.execute(arguments);
        } catch (OutOfMemoryError e) {
            status = failures.report(e, command.getErr());
        }
        if (YarnApplication.isHere()) {
            String diagnostics = "Samovar's exit status is " + status + ". " + failures.reason();
            // Only this status may be the cluster's fault. Spark attempts a driver that throws again, and keeps its
            // words.
            if (status == CommandLine.ExitCode.SOFTWARE) {
                throw new IllegalStateException(diagnostics);
            }
            YarnApplication.conclude(status == CommandLine.ExitCode.OK, diagnostics);
        }
        // YARN counts a driver that calls exit as failed, whatever its status.
        if (status != CommandLine.ExitCode.OK) {
            System.exit(status);
        }
    }

    /** Its commands run on the {@code offered} Spark, unless their arguments ask for another. Setting a command up takes
     * time, so if the arguments begin with one, it has no other. */
    static CommandLine commandLine(
            FailureHandler failures, Supplier<Optional<JavaSparkContext>> offered, String... arguments) {
        CommandLine.IFactory factory = new CommandLine.IFactory() {
            @Override
            public <K> K create(Class<K> type) throws Exception {
                return type == SparkArguments.class
                        ? type.cast(new SparkArguments(offered))
                        : CommandLine.defaultFactory().create(type);
            }
        };
        CommandLine main = new CommandLine(new Main(), factory);
        COMMANDS.stream()
                .filter(type -> arguments.length > 0
                        && type.getAnnotation(Command.class).name().equals(arguments[0]))
                .findFirst()
                .<List<Class<?>>>map(List::of)
                .orElse(COMMANDS)
                .forEach(main::addSubcommand);
        return main.setExpandAtFiles(false)
                .setParameterExceptionHandler(failures)
                .setExecutionExceptionHandler(failures);
    }

    /** The version in the jar's manifest. */
    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"Samovar " + Resources.version()};
        }
    }
}
