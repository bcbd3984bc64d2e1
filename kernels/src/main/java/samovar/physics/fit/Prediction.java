package samovar.physics.fit;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import samovar.chunk.CheckpointState;
import samovar.chunk.Chunks;
import samovar.device.FieldList;
import samovar.grid.Grid;
import samovar.physics.Integrator;
import samovar.physics.Step;
import samovar.physics.heat.HeatProblem;
import samovar.physics.heat.RecordedTransient;
import samovar.physics.heat.TakenStep;
import samovar.physics.reduced.ProblemBuiltOn;
import samovar.result.ResultField;
import samovar.result.Results;
import samovar.solver.SolveProgress;
import samovar.solver.Solver;

/**
 * A heat problem that is solved only for what it says of some measurements. Its results are {@link Found}.
 *
 * @param frozen the steps to take; if there are none, a transient chooses its own
 */
public record Prediction(HeatProblem base, Measurements measured, List<TakenStep> frozen) implements ProblemBuiltOn {
    /** A value for each measurement, and the steps that led to them. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Found(double[] values, List<TakenStep> steps) implements Results {
        @Override
        public List<ResultField> fields() {
            return List.of();
        }
    }

    @Override
    public Prediction on(Grid other) {
        return new Prediction(base.on(other), measured, frozen);
    }

    @Override
    public FieldList fields() {
        return base.fields();
    }

    @Override
    public Results unknownResults() {
        return Results.NONE;
    }

    @Override
    public Integrator start(Solver solver) {
        Integrator own = isSteady()
                ? base.start(solver)
                : frozen.isEmpty()
                        ? new RecordedTransient(base, solver, measured.landings())
                        : new FrozenTransient(base, solver, frozen);
        return new Reader(this, own);
    }

    /** Notes the measured outputs at the start and after each step. */
    private static final class Reader implements Integrator {
        private static final long serialVersionUID = 1;

        private final Prediction problem;
        private final Integrator integrator;
        private final TreeMap<Double, double[]> readings = new TreeMap<>();

        Reader(Prediction problem, Integrator integrator) {
            this.problem = problem;
            this.integrator = integrator;
        }

        @Override
        public boolean isFinished() {
            return integrator.isFinished();
        }

        @Override
        public void settle(Chunks chunks, Consumer<SolveProgress> watcher) {
            if (!problem.isSteady()) {
                integrator.settle(chunks, watcher);
                note(0, integrator.results(chunks));
            }
        }

        @Override
        public Step step(Chunks chunks, Consumer<SolveProgress> watcher) {
            Step step = integrator.step(chunks, watcher);
            note(step.time(), step.readings());
            return step;
        }

        @Override
        public void keep(Chunks chunks, CheckpointState checkpoint) {
            throw new UnsupportedOperationException("a fit keeps only whole runs");
        }

        @Override
        public Found results(Chunks chunks) {
            double[] times = problem.measured.times();
            double[] values = new double[problem.measured.values().length];
            Arrays.setAll(values, n -> at(times[n % times.length], n / times.length));
            return new Found(values, integrator instanceof RecordedTransient recorded ? recorded.steps() : List.of());
        }

        private void note(double time, Results results) {
            readings.put(
                    time,
                    problem.measured.columns().stream()
                            .mapToDouble(column -> column.in(results))
                            .toArray());
        }

        private double at(double time, int column) {
            Map.Entry<Double, double[]> before = Objects.requireNonNull(readings.floorEntry(time));
            Map.Entry<Double, double[]> after = readings.higherEntry(time);
            double first = before.getValue()[column];
            return after == null
                    ? first
                    : first
                            + (after.getValue()[column] - first)
                                    * (time - before.getKey())
                                    / (after.getKey() - before.getKey());
        }
    }
}
