package samovar.run;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.api.java.JavaSparkContext;
import samovar.cluster.ExecutorLease;
import samovar.cluster.SparkStarter;
import samovar.input.Case;
import samovar.input.settings.Fit;
import samovar.input.settings.Refinement;
import samovar.output.Result;
import samovar.output.ResultFolder;
import samovar.output.RunRecord;
import samovar.physics.BadInputException;
import samovar.physics.fit.Estimate;
import samovar.physics.fit.LeastSquares;
import samovar.solver.JitWarmUp;

/**
 * Takes a case to its result. If the folder holds the finished run, nothing runs; if it holds the run unfinished, that
 * is carried on. A failure deletes nothing that was computed: it is written to the folder, and then thrown as itself.
 * Only a {@link BadInputException} before there is anything to keep leaves no trace.
 */
public final class Runner {
    private final Case input;
    private final RunRecord folder;
    private final Observer caller;
    private final long mostBytes;
    private final Stopwatch watch = new Stopwatch();

    // Of the grid that is being solved.
    private Observer observer;
    private Result.Builder result = new Result.Builder();

    private Runner(Case input, RunRecord folder, Observer caller, long mostBytes) {
        this.input = input;
        this.folder = folder;
        this.caller = caller;
        this.mostBytes = mostBytes;
        this.observer = observers(input, folder, caller);
    }

    private static Observer observers(Case posed, RunRecord folder, Observer caller) {
        Observer writers =
                folder instanceof ResultFolder results ? Writers.of(posed, results.claimed()) : Observer.NONE;
        // The caller's observer comes last: if it fails the run at its end, the fields are already whole.
        return new Observers(List.of(writers, new ProgressReporter(posed, caller), caller));
    }

    /** Runs on a Spark of its own, which it starts only if that is asked for and there is work to do, and stops. */
    public static Result run(Case input, SparkStarter spark, RunRecord folder, Observer observer) {
        Runner runner = new Runner(input, folder, observer, Long.MAX_VALUE);
        return runner.recorded(() -> {
            if (!spark.isAskedFor()) {
                runner.simulate(Backend.InProcess::new, Observer.NONE);
                return;
            }
            JitWarmUp.start(input.problem().grid().shape());
            if (spark.capacity().isPresent()) {
                RunPlan.of(input, spark);
            }
            spark.use("samovar " + input.name(), runner::simulate);
        });
    }

    /** Runs on the caller's Spark, and leaves it as it was. */
    public static Result run(Case input, JavaSparkContext context, RunRecord folder, Observer observer) {
        Runner runner = new Runner(input, folder, observer, Long.MAX_VALUE);
        return runner.recorded(() -> runner.simulate(context));
    }

    /** Runs in this JVM without Spark. */
    public static Result runHere(Case input, RunRecord folder, Observer observer) {
        return runHere(input, folder, observer, Long.MAX_VALUE);
    }

    /** The same, as a small case of a sweep does inside its task. It goes on to no grid that needs more heap than this. */
    public static Result runHere(Case input, RunRecord folder, Observer observer, long mostBytes) {
        Runner runner = new Runner(input, folder, observer, mostBytes);
        return runner.recorded(() -> runner.simulate(Backend.InProcess::new, Observer.NONE));
    }

    private Result recorded(Runnable simulation) {
        Optional<Result> finished = folder.finished();
        if (finished.isPresent()) {
            folder.tidy();
            return finished.get();
        }
        Result done;
        try {
            folder.takeOver();
            simulation.run();
            observer.ended(null);
            done = result.seconds("total", watch.total()).ok();
            observer.concluded(done);
        } catch (Exception | Error e) { // Scala throws checked exceptions without declaring them.
            // An interrupt has done its work, and would now only fail the writing.
            boolean interrupted = Thread.interrupted();
            despite(e, () -> observer.ended(e));
            despite(e, () -> recordFailure(e));
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
            throw e;
        }
        folder.finish(done);
        return done;
    }

    private void recordFailure(Throwable failure) {
        if (failure instanceof BadInputException ? folder.withdraw() : folder.holdsOtherResults()) {
            return;
        }
        Result failed = result.seconds("total", watch.total()).failed(failure);
        folder.begin();
        despite(failure, () -> observer.concluded(failed));
        folder.finish(failed);
    }

    /** Does what must follow a failure, and lets no second one hide it. */
    private static void despite(Throwable failure, Runnable duty) {
        try {
            duty.run();
        } catch (RuntimeException e) {
            failure.addSuppressed(e);
        }
    }

    private void simulate(JavaSparkContext context) {
        try (JobDescriptions descriptions = new JobDescriptions(context, input.name());
                ExecutorLease lease = new ExecutorLease(context)) {
            simulate(() -> new Backend.OnSpark(lease), descriptions);
        }
    }

    private void simulate(Supplier<Backend> backends, Observer describer) {
        Refinement refinement = input.refinement();
        Fit fit = input.fit();
        if (fit != null) {
            fit(fit, backends, describer);
        } else if (refinement == null) {
            new Recovery(input, folder, new Observers(List.of(describer, observer)), result, watch)
                    .finish(backends.get());
        } else {
            refine(refinement, backends, describer);
        }
    }

    /** Finds the best values, and then runs the case with those as any other is run. */
    private void fit(Fit fit, Supplier<Backend> backends, Observer describer) {
        Estimate best =
                LeastSquares.fit(fit.unknowns(), fit.measured(), new FitTrials(input, fit, folder, caller, backends));
        Case posed = input.solving(fit.source().problem(best.values()));
        observer = observers(posed, folder, caller);
        folder.enterGrid(posed.problem().grid());
        new Recovery(posed, folder, new Observers(List.of(describer, observer)), result, watch).finish(backends.get());
        result.answers(best.answers());
    }

    /** From the third on, any grid may be the last. So each fills the folder, until the next is known to fit. */
    private void refine(Refinement refinement, Supplier<Backend> backends, Observer describer) {
        List<JsonNode> grids = new ArrayList<>(folder.coarserGrids());
        while (grids.size() < Refinement.THIRD) {
            caller.note("Solving coarse grid " + (grids.size() + 1) + " of " + Refinement.THIRD + ".");
            grids.add(solveCoarse(pose(refinement, grids.size()), backends));
        }
        while (true) {
            Case posed = pose(refinement, grids.size());
            MeanFlow flow = new MeanFlow();
            observer = observers(posed, folder, caller);
            result = new Result.Builder();
            folder.enterGrid(posed.problem().grid());
            new Recovery(posed, folder, new Observers(List.of(describer, flow, observer)), result, watch)
                    .finish(backends.get());
            grids.add(result.ok().json());
            GridStudy study = new GridStudy(input, refinement, grids, flow.watts());
            study.reportTo(result);
            if (!study.needsFinerGrid()) {
                if (study.fallsShort()) {
                    throw new GridLimitException(
                            study.shortfall() + ". No finer grid would help: lower time.tolerance or"
                                    + " solver.tolerance, or raise grid.accuracy");
                }
                return;
            }
            obstacle(refinement, grids.size(), backends.get()).ifPresent(obstacle -> {
                throw new GridLimitException(study.shortfall() + ". " + obstacle
                        + ", or a larger grid.accuracy. The results are those of the finest grid that was solved");
            });
            caller.note("Refining the grid: " + study.shortfall() + ".");
            folder.leaveGrid(grids);
        }
    }

    private Case pose(Refinement refinement, int grid) {
        return input.solving(refinement.problem(grid));
    }

    /** The first two grids cost a fraction of the third, so they keep no files. */
    private JsonNode solveCoarse(Case posed, Supplier<Backend> backends) {
        Runner part = new Runner(posed, RunRecord.NONE, Observer.NONE, mostBytes);
        part.simulate(backends, Observer.NONE);
        return part.result.ok().json();
    }

    /** Why a grid cannot be solved, and what would help; empty if it can. */
    private Optional<String> obstacle(Refinement refinement, int grid, Backend backend) {
        if (!refinement.reaches(grid)) {
            return Optional.of("The grid is refined no further: give grid.cells");
        }
        try {
            Case posed = pose(refinement, grid);
            if (backend.plan(posed, RunPlan.device(posed)).hasRoomForGraphLevels(mostBytes)) {
                return Optional.empty();
            }
        } catch (BadInputException tooBig) {
            // The input is sound, and has an answer.
        }
        return Optional.of("The next grid is too big for the memory at hand: use more executors or a larger heap");
    }
}
