package samovar.run;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import samovar.input.Case;
import samovar.input.settings.Fit;
import samovar.output.Result;
import samovar.output.RunRecord;
import samovar.physics.BadInputException;
import samovar.physics.Step;
import samovar.physics.adjoint.Variant;
import samovar.physics.fit.LeastSquares;
import samovar.physics.fit.Prediction;
import samovar.physics.heat.HeatProblem;
import samovar.physics.heat.TakenStep;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Origin;
import samovar.physics.model.Timing;
import samovar.result.Results;
import samovar.solver.ConvergenceException;

/**
 * The runs that a fit asks for. Each answer is stored in the folder, so a fit that is resumed asks the same questions again,
 * and runs only those that had not been answered.
 */
final class FitTrials implements LeastSquares.Model {
    /** Stands for the unknown of an answer that is no derivative. */
    private static final int VALUES = -1;

    /** A smaller grid is solved on the driver, where a run costs less than a Spark job. */
    private static final long SMALL_GRID_CELLS = 1 << 14;

    private final Case input;
    private final Fit fit;
    private final RunRecord folder;
    private final Observer caller;
    private final Supplier<Backend> backends;
    private final Map<String, double[]> answers = new LinkedHashMap<>();

    /** The values that were last solved for, and their steps. */
    private double[] latest = {};

    private List<TakenStep> steps = List.of();

    FitTrials(Case input, Fit fit, RunRecord folder, Observer caller, Supplier<Backend> backends) {
        this.input = input;
        this.fit = fit;
        this.folder = folder;
        this.caller = caller;
        this.backends = backends;
        answers.putAll(folder.trials());
    }

    @Override
    public double[] predict(double[] values) {
        return answer(values, VALUES, () -> {
            try {
                double[] predicted = solve(values);
                caller.note(describe(values, predicted));
                return predicted;
            } catch (BadInputException | ConvergenceException e) {
                if (answers.isEmpty()) {
                    throw e;
                }
                return DoubleStream.generate(() -> Double.NaN)
                        .limit(fit.measured().values().length)
                        .toArray();
            }
        });
    }

    /** A central difference of two runs on the cells and steps of that at the values, or of one where a limit is near. */
    @Override
    public double[] slopes(double[] values, int unknown) {
        return answer(values, unknown, () -> {
            if (!Arrays.equals(values, latest)) {
                solve(values);
            }
            HeatModel base = fit.source().model(values);
            double nudge = fit.unknowns().get(unknown).nudge(values[unknown]);
            Optional<double[]> above = nearby(base, values, unknown, nudge);
            Optional<double[]> below = nearby(base, values, unknown, -nudge);
            if (above.isEmpty() && below.isEmpty()) {
                throw fit.unknowns()
                        .get(unknown)
                        .origin()
                        .refuse("it cannot be fitted, as it cannot change by a little or sets time.step");
            }
            double[] high = above.orElseGet(() -> predict(values));
            double[] low = below.orElseGet(() -> predict(values));
            double span = above.isPresent() && below.isPresent() ? 2 * nudge : nudge;
            return IntStream.range(0, high.length)
                    .mapToDouble(n -> (high[n] - low[n]) / span)
                    .toArray();
        });
    }

    private double[] answer(double[] values, int unknown, Supplier<double[]> runs) {
        String question =
                Arrays.stream(values).mapToObj(Double::toHexString).collect(Collectors.joining(" ", "", " " + unknown));
        double[] answer = answers.get(question);
        if (answer == null) {
            answer = runs.get();
            answers.put(question, answer);
            folder.begin();
            folder.keepTrials(answers);
        }
        return answer;
    }

    private double[] solve(double[] values) {
        HeatModel model = fit.source().model(values);
        Timing timing = model.timing();
        if (timing != null
                && timing.end() < Arrays.stream(fit.measured().times()).max().orElseThrow()) {
            throw fit.unknowns().get(0).origin().refuse("time.end must not fall below the time of a measurement");
        }
        Prediction.Found found = run(model, List.of());
        if (Arrays.stream(found.values()).anyMatch(Double::isNaN)) {
            throw new Origin(model.regionsOrigin().place(), "fit.measured")
                    .refuse("a column names a region that holds no solid");
        }
        latest = values.clone();
        steps = found.steps();
        return found.values();
    }

    private Optional<double[]> nearby(HeatModel base, double[] values, int unknown, double nudge) {
        double[] moved = values.clone();
        moved[unknown] += nudge;
        try {
            return Variant.of(base, fit.source().model(moved))
                    .map(variant -> run(
                                    variant.model(),
                                    steps.stream()
                                            .map(step -> step.moved(variant.clock()))
                                            .toList())
                            .values());
        } catch (BadInputException outOfRange) {
            return Optional.empty();
        }
    }

    private Prediction.Found run(HeatModel model, List<TakenStep> frozen) {
        AtomicReference<Results> found = new AtomicReference<>(Results.NONE);
        Observer reader = new Observer() {
            @Override
            public void stepTaken(Step step, StepCost cost) {
                // On the driver there is no Spark job for an interrupt to end.
                if (Thread.currentThread().isInterrupted() || Termination.isRequested()) {
                    throw new CancellationException("the run was stopped");
                }
            }

            @Override
            public void finished(RunState last) {
                found.set(last.results());
            }
        };
        Case posed = input.solving(new Prediction(new HeatProblem(model), fit.measured(), frozen));
        Backend backend =
                model.grid().shape().cells().product() <= SMALL_GRID_CELLS ? Backend.InProcess.onCpu() : backends.get();
        new Recovery(posed, RunRecord.NONE, reader, new Result.Builder(), new Stopwatch()).finish(backend);
        return (Prediction.Found) Objects.requireNonNull(found.get());
    }

    private String describe(double[] values, double[] predicted) {
        double squares = IntStream.range(0, predicted.length)
                .mapToDouble(n -> Math.pow(predicted[n] - fit.measured().values()[n], 2))
                .sum();
        return IntStream.range(0, values.length)
                .mapToObj(n -> fit.unknowns().get(n).name() + " = " + NumberText.number(values[n], 6))
                .collect(Collectors.joining(
                        ", ",
                        "Fitting: ",
                        " misses by " + NumberText.number(Math.sqrt(squares / predicted.length), 3) + "."));
    }
}
