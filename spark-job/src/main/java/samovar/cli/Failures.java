package samovar.cli;

import java.io.PrintWriter;
import java.io.UncheckedIOException;
import org.apache.spark.SparkException;
import picocli.CommandLine;
import picocli.CommandLine.IExecutionExceptionHandler;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;
import samovar.cluster.ClusterFault;
import samovar.device.DeviceException;
import samovar.physics.BadInputException;
import samovar.run.tealeaf.SelfCheckException;
import samovar.solver.ConvergenceException;

/** Turns whatever ends a command early into a plain message and an exit status. */
final class Failures implements IParameterExceptionHandler, IExecutionExceptionHandler {
    private static final int OTHER = 1;
    private static final int BAD_INPUT = 2;
    private static final int NO_ANSWER = 3;

    private static final String TRACE = "samovar.trace";

    private String reason = "";

    /** The message that was printed, or nothing. */
    String reason() {
        return reason;
    }

    @Override
    public int handleParseException(ParameterException failure, String[] arguments) {
        CommandLine command = failure.getCommandLine();
        PrintWriter err = command.getErr();
        reason = String.valueOf(failure.getMessage());
        err.println("samovar: " + reason);
        UnmatchedArgumentException.printSuggestions(failure, err);
        err.println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
        return BAD_INPUT;
    }

    @Override
    public int handleExecutionException(Exception failure, CommandLine command, ParseResult parsed) {
        return report(failure, command.getErr());
    }

    int report(Throwable failure, PrintWriter err) {
        reason = message(failure);
        err.println("samovar: " + reason);
        if (Boolean.getBoolean(TRACE)) {
            failure.printStackTrace(err);
        }
        err.flush();
        if (failure instanceof BadInputException) {
            return BAD_INPUT;
        }
        return failure instanceof ConvergenceException || failure instanceof SelfCheckException ? NO_ANSWER : OTHER;
    }

    private static String message(Throwable failure) {
        if (failure instanceof BadInputException
                || failure instanceof ConvergenceException
                || failure instanceof SelfCheckException
                || failure instanceof DeviceException
                || failure instanceof ClusterFault
                || failure instanceof UncheckedIOException) {
            return String.valueOf(failure.getMessage());
        }
        if (failure instanceof OutOfMemoryError) {
            return "out of memory (" + failure.getMessage() + "). Use fewer cells, more executors or a larger heap";
        }
        // Spark puts a task's whole stack trace into its message.
        String summary = (failure instanceof SparkException ? "Spark failed: " + failure.getMessage() : "" + failure)
                .lines()
                .findFirst()
                .orElseThrow();
        return summary + System.lineSeparator() + "For the stack trace, set SAMOVAR_JAVA_OPTS=-D" + TRACE + "=true.";
    }
}
