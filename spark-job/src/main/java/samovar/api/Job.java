package samovar.api;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.ToIntFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;
import samovar.cluster.SparkStarter;
import samovar.cluster.SparkVersion;
import samovar.input.Case;
import samovar.input.Cases;
import samovar.input.sweep.Sweep;
import samovar.input.sweep.SweepReader;
import samovar.input.table.CaseTable;
import samovar.output.Result;
import samovar.output.ResultFolder;
import samovar.output.SweepFolder;
import samovar.physics.BadInputException;
import samovar.run.Observer;
import samovar.run.Runner;
import samovar.sweep.SweepRunner;
import samovar.tealeaf.report.DeckReports;

/**
 * A case, with the arguments that {@code samovar run} or {@code samovar sweep} would take.
 *
 * <pre>{@code
 * Outcome wall = Job.of("conf/wall.conf").overrides(List.of("vars.outside=-20")).out("cold").run(spark);
 * }</pre>
 *
 * <p>Like the command, a job is safe to repeat: if its folder holds the finished run, that is returned. Set it up and
 * run it on one thread. Any thread may call {@link #progress}, {@link #notes} and {@link #cancel}.
 */
public final class Job {
    private final String location;
    private final ProgressRelay relay = new ProgressRelay();
    private final Cancellation cancellation = new Cancellation();
    private List<String> overrides = List.of();
    private @Nullable String out;
    private boolean overwrite;
    private @Nullable CaseTable table;

    private Job(String location) {
        this.location = Objects.requireNonNull(location);
    }

    /**
     * Reads nothing yet.
     *
     * @param location the path or Hadoop URI of a HOCON case, or of a TeaLeaf deck if it ends in {@code .in}
     */
    public static Job of(String location) {
        return new Job(location);
    }

    /** Overrides the case. Each is {@code key=value}, as on the command line; of two with one key, the later wins. */
    public Job overrides(List<String> assignments) {
        overrides = List.copyOf(assignments);
        return this;
    }

    /**
     * Gives a sweep its table, in place of {@code sweep.table}. Each row has a cell for each key, with the value as an
     * override would have it. An empty cell leaves its key as the case has it.
     *
     * @throws InvalidInputException if a row has more or fewer cells
     */
    public Job table(List<String> keys, List<List<String>> rows) {
        try {
            table = CaseTable.of(keys, rows);
        } catch (BadInputException e) {
            throw SamovarException.of(e);
        }
        return this;
    }

    /** Names the folder for the results, as a path or a Hadoop URI. By default it is {@code results/NAME-HASH}. */
    public Job out(String folder) {
        out = Objects.requireNonNull(folder);
        return this;
    }

    /** Says whether to start afresh, replacing the results that the folder holds. By default it does not. */
    public Job overwrite(boolean afresh) {
        overwrite = afresh;
        return this;
    }

    /** Sends the notes and the progress to a listener too. */
    public Job listener(Listener listener) {
        relay.sendTo(Objects.requireNonNull(listener));
        return this;
    }

    /**
     * Solves the case on your Spark, with its Hadoop settings, and leaves that usable however the job ends.
     *
     * @throws InvalidInputException if the case or the folder is refused
     * @throws NoAnswerException if a solve does not converge, or a deck fails its self-check
     * @throws SamovarException for any other failure
     * @throws java.util.concurrent.CancellationException if the job is cancelled, or this thread interrupted
     */
    public Outcome run(JavaSparkContext spark) {
        return cancellation.attempt(() -> run(
                spark.hadoopConfiguration(),
                (input, folder) -> Runner.run(input, spark, folder, observer(input, folder))));
    }

    /**
     * As {@link #run}, in a JVM that has no SparkContext. Starts one if there is work to do and any setting is
     * given, and stops it. With no setting, the case is solved in this JVM.
     *
     * @param settings Spark's, such as {@code spark.master}. They win over spark-submit's; the default is {@code local[*]}
     */
    public Outcome runOnOwnSpark(Map<String, String> settings) {
        return cancellation.attempt(() -> {
            SparkStarter spark = starter(settings);
            return run(
                    spark.hadoopConf(), (input, folder) -> Runner.run(input, spark, folder, observer(input, folder)));
        });
    }

    /**
     * Runs the case's sweep on your Spark, as {@link #run} does a single case. A case that fails is a row of the table,
     * and no exception.
     *
     * @throws InvalidInputException if the sweep, the settings of any case or the folder are refused
     */
    public SweepOutcome sweep(JavaSparkContext spark) {
        return cancellation.attempt(() -> sweep(spark.hadoopConfiguration(), runner -> runner.run(spark)));
    }

    /** As {@link #sweep}, on a Spark like that of {@link #runOnOwnSpark}. */
    public SweepOutcome sweepOnOwnSpark(Map<String, String> settings) {
        return cancellation.attempt(() -> {
            SparkStarter spark = starter(settings);
            return sweep(spark.hadoopConf(), runner -> runner.run(spark));
        });
    }

    /** How far the job has come. */
    public Progress progress() {
        return relay.latest();
    }

    /** A copy of all the lines that a {@link Listener#note listener} would have had so far, in order. */
    public List<String> notes() {
        return relay.notes();
    }

    /**
     * Asks the job to stop, and returns at once. The call that runs it, now or later, throws a {@link
     * java.util.concurrent.CancellationException} unless it has all but finished. A new job can take up the same folder.
     */
    public void cancel() {
        cancellation.request();
    }

    private Outcome run(Configuration hadoop, BiFunction<Case, ResultFolder, Result> runner) {
        Case input = Cases.read(location, overrides, hadoop);
        input.notices().forEach(notice -> relay.note("Note: " + notice));
        ResultFolder folder = ResultFolder.open(input, out, overwrite, hadoop);
        if (folder.finished().isPresent()) {
            relay.note("This run is already finished. Add --overwrite to run it again.");
        }
        Result result = runner.apply(input, folder);
        return new Outcome(input.name(), folder.location(), result.json().toPrettyString());
    }

    private Observer observer(Case input, ResultFolder folder) {
        return DeckReports.before(relay, input, folder);
    }

    private SweepOutcome sweep(Configuration hadoop, ToIntFunction<SweepRunner> running) {
        Sweep sweep = new SweepReader(location, overrides, table, hadoop).read();
        sweep.notices().forEach(notice -> relay.note("Note: " + notice));
        SweepFolder folder = SweepFolder.open(sweep, out, overwrite, hadoop);
        int failed = running.applyAsInt(new SweepRunner(sweep, folder, hadoop, relay));
        return new SweepOutcome(
                sweep.name(),
                folder.location(),
                sweep.points().size(),
                failed,
                !sweep.drawn().isEmpty());
    }

    private SparkStarter starter(Map<String, String> settings) {
        SparkVersion.requireMatch();
        SparkStarter spark = new SparkStarter(null, settings);
        if (out == null && spark.isClusterMode()) {
            throw new BadInputException("in cluster mode the driver's own folder is lost when it ends;"
                    + " name one on shared storage with --out");
        }
        return spark;
    }
}
