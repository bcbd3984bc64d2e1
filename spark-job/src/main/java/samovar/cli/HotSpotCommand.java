package samovar.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;
import samovar.hotspot.HotSpotRun;

@Command(
        name = "hotspot",
        description = "Run in HotSpot's place, with its flags and files, on the package in 3-D.",
        customSynopsis = "samovar hotspot -f FLOORPLAN -p TRACE [-NAME VALUE]... [--case FILE]",
        preprocessor = HotSpotCommand.AsTyped.class,
        footer = {
            "  -c FILE                    HotSpot's parameters. Each may also be a flag.",
            "  -f FILE                    The floorplan, unless there is a -grid_layer_file.",
            "  -p FILE                    The power trace.",
            "  -o FILE                    Write the blocks' temperatures after each row.",
            "  -steady_file FILE          Write them under the mean power, for every layer.",
            "  -grid_steady_file FILE     Write those on a grid of -grid_rows by -grid_cols.",
            "  -grid_transient_file FILE  Write that grid after each row.",
            "  -init_file FILE            Start from a steady file.",
            "  -materials_file FILE       Materials by name.",
            "  --case FILE                Write the equivalent case, for 'samovar run'.",
            "",
            "Examples:",
            "  samovar hotspot -f conf/processor.flp -p conf/processor.ptrace"
        })
final class HotSpotCommand implements Runnable {
    @Spec
    private CommandSpec command;

    private final List<String> words = new ArrayList<>();

    /** Takes the words before picocli does, which would read {@code -htc} as {@code -h -t -c}. */
    static final class AsTyped implements IParameterPreprocessor {
        @Override
        @SuppressWarnings("JdkObsolete")
        public boolean preprocess(
                Stack<String> arguments, CommandSpec command, ArgSpec argument, Map<String, Object> info) {
            boolean asksForHelp =
                    arguments.stream().anyMatch(word -> command.optionsMap().containsKey(word));
            while (!asksForHelp && !arguments.isEmpty()) {
                ((HotSpotCommand) command.userObject()).words.add(arguments.pop());
            }
            return false;
        }
    }

    @Override
    public void run() {
        PrintWriter out = command.commandLine().getOut();
        new HotSpotRun(words, command.commandLine().getErr()::println).run().ifPresent(out::print);
        out.flush();
    }
}
