package samovar.sweep;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaSparkContext;
import samovar.cluster.ClusterFault;
import samovar.cluster.SparkStarter;
import samovar.device.select.DeviceChoice;
import samovar.input.Case;
import samovar.input.sweep.Point;
import samovar.input.sweep.Sweep;
import samovar.output.Result;
import samovar.output.ResultFolder;
import samovar.output.SweepFolder;
import samovar.output.report.SweepPage;
import samovar.physics.BadInputException;
import samovar.run.Observer;
import samovar.run.RunPlan;
import samovar.run.Runner;
import samovar.run.Termination;
import samovar.tealeaf.report.DeckReports;

/**
 * Takes a sweep to its table. It runs only the cases that the folder does not hold finished, and no failure of one
 * stops the rest.
 */
public final class SweepRunner {
    private final Sweep sweep;
    private final SweepFolder folder;
    private final Configuration hadoop;
    private final SweepProgress progress;
    private final Map<String, Case> missing = new LinkedHashMap<>();

    /** Changes nothing yet. The observer gets the sweep's notes and progress, and no other call. */
    public SweepRunner(Sweep sweep, SweepFolder folder, Configuration hadoop, Observer observer) {
        this.sweep = sweep;
        this.folder = folder;
        this.hadoop = hadoop;
        this.progress = new SweepProgress(sweep, observer);
    }

    /** Runs on the caller's Spark, and returns how many of the table's rows failed. */
    public int run(JavaSparkContext context) {
        return recorded(() -> solve(context));
    }

    /** The same on a Spark of its own, which it starts only if there is work to do, and stops. */
    public int run(SparkStarter spark) {
        return recorded(() -> spark.use("samovar " + sweep.name(), this::solve));
    }

    private int recorded(Runnable solving) {
        folder.begin();
        sweep.points().forEach(this::recall);
        progress.begin(missing.size());
        if (!missing.isEmpty()) {
            solving.run();
        }
        SweepTable table = new SweepTable(sweep, progress::of);
        List<List<String>> percentiles = Percentiles.of(sweep, table);
        folder.finish(
                table.csv(),
                SweepTable.csv(percentiles),
                SweepPage.of(sweep, table.headers(), table.measures(), table.rows(), percentiles));
        return (int) sweep.points().stream()
                .filter(point -> !progress.of(point).isOk())
                .count();
    }

    /** Looks for what is known of a case without running it. Rows that are the same run share its name, and run once. */
    private void recall(Point point) {
        Case input = point.input();
        if (input == null) {
            progress.recall(point.name(), CaseResult.failed(point.fault()));
            return;
        }
        try {
            ResultFolder results = open(point.name(), input);
            Optional<Result> finished = results.finished();
            if (finished.isPresent()) {
                results.tidy();
                progress.recall(point.name(), CaseResult.of(finished.get()));
            } else {
                missing.put(point.name(), input);
            }
        } catch (BadInputException e) {
            progress.recall(point.name(), CaseResult.failed(String.valueOf(e.getMessage())));
        }
    }

    private void solve(JavaSparkContext spark) {
        List<DeviceChoice> devices =
                missing.values().stream().map(RunPlan::device).distinct().toList();
        SmallCaseScheduler slots =
                new SmallCaseScheduler(spark, folder, devices.size() == 1 ? devices.get(0) : DeviceChoice.AUTO);
        Map<String, Case> small = new LinkedHashMap<>();
        Map<String, Case> large = new LinkedHashMap<>();
        // Sizing a case samples its images, and may find them damaged.
        missing.forEach((name, input) -> CaseResult.ifFails(() -> (slots.takes(input) ? small : large).put(name, input))
                .ifPresent(failure -> end(spark, name, failure)));
        slots.run(small, (name, result) -> {
            if (result.hasOutgrownItsTask()) {
                large.put(name, missing.get(name));
            } else {
                end(spark, name, result);
            }
        });
        large.forEach((name, input) -> end(spark, name, CaseResult.of(() -> {
            ResultFolder results = open(name, input);
            return Runner.run(input, spark, results, DeckReports.before(progress.following(name), input, results));
        })));
    }

    /** A case that the end of Spark or an interrupt cut short has not failed, and the sweep has not finished. */
    private void end(JavaSparkContext spark, String name, CaseResult result) {
        if (Thread.currentThread().isInterrupted() || Termination.isRequested()) {
            throw new CancellationException("the sweep was interrupted");
        }
        if (spark.sc().isStopped()) {
            throw ClusterFault.beyondRepair("Spark stopped during the sweep. The same command will carry it on", null);
        }
        progress.end(name, result);
    }

    private ResultFolder open(String name, Case input) {
        return ResultFolder.open(input, folder.ofCase(name), false, hadoop);
    }
}
