package samovar.physics.reduced;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import samovar.chunk.CheckpointState;
import samovar.chunk.Chunks;
import samovar.grid.Index;
import samovar.physics.Integrator;
import samovar.physics.Step;
import samovar.physics.heat.RunningResults;
import samovar.physics.readings.HeatResults;
import samovar.physics.readings.Readings;
import samovar.reduce.StepLimit;
import samovar.result.EnergyImbalance;
import samovar.result.ReadingRows;
import samovar.result.ResultField;
import samovar.result.ResultField.Kind;
import samovar.result.Results;
import samovar.result.Stride;
import samovar.solver.SolveProgress;
import samovar.solver.Solver;

/** Takes a reduced model through its traces. A step is a stride of many rows, after which the chunks hold the field. */
final class TraceIntegrator implements Integrator {
    private static final long serialVersionUID = 1;

    /** The error that the whole run may have, in those of one step of the full model. */
    private static final double STEP_ERRORS = 10;

    /** A stride's field is inspected until so many rows in turn show no point that should be watched, or this often. */
    private static final int QUIET_INSPECTIONS = 2;

    private static final int MOST_INSPECTIONS = 64;

    /** A run of few strides can afford more: at least so many quiet rows in all. */
    private static final int QUIET_IN_A_RUN = 160;

    private static final double GOLDEN = 0.6180339887498949;

    /** The error in any cell counts, under the traces' own patterns. */
    private record EveryCell(List<double[]> swings) implements Reduction.Aim {
        @Override
        public List<double[]> patterns(StateSpace model, double frequency) {
            return swings;
        }

        @Override
        public double error(LinearResponse.Sizes sizes, Projection.Column correction, double frequency) {
            return sizes.correction() / sizes.answer();
        }
    }

    /** The state in which one of the maxima has been highest. */
    @SuppressWarnings("ArrayRecordComponent")
    record Peak(double u, double time, double[] state) implements Serializable {}

    private final TraceProblem problem;
    private final LinearResponse response;
    private final Projection.Modes modes;
    private final double error;
    private final double[] means;

    /** For each maximum that is followed, its region, or −1 for all the solid. */
    private final int[] regions;

    private final HotPoints hotPoints;
    private final RunningResults answers;
    private final List<Peak> peaks = new ArrayList<>();
    private int unreported;
    private int row;
    private double[] state;
    private double[] integrals;
    private double storedHeat;

    private TraceIntegrator(
            TraceProblem problem, LinearResponse response, Reduction reduction, double[] means, Readings first) {
        this.problem = problem;
        this.response = response;
        this.modes = reduction.projection().modes();
        this.error = reduction.error();
        this.means = means;
        this.unreported = reduction.iterations();
        this.regions = IntStream.concat(
                        IntStream.of(-1), results(first).regions().stream().mapToInt(HeatResults.RegionValues::index))
                .toArray();
        this.hotPoints = new HotPoints(problem.model(), response, modes, regions);
        this.answers = new RunningResults(problem.base().model());
        answers.take(0, first);
        state = new double[modes.system().order()];
        integrals = state.clone();
        peaks.addAll(Collections.nCopies(regions.length, new Peak(-Double.MAX_VALUE, 0, state)));
    }

    /** Makes the model, on chunks that hold the state at time 0. Empty if no small one is accurate enough. */
    static Optional<Integrator> of(TraceProblem problem, Solver solver, Chunks chunks) {
        double end = problem.timing().end();
        List<PowerTrace> traces = problem.traces();
        double[] means = traces.stream().mapToDouble(trace -> trace.mean(end)).toArray();
        double[] rows = problem.rows();
        double shortest = IntStream.range(1, rows.length)
                .mapToDouble(n -> rows[n] - rows[n - 1])
                .min()
                .orElseThrow();
        LinearResponse response = new LinearResponse(
                chunks,
                problem.base().model(),
                traces.stream().mapToInt(PowerTrace::region).toArray(),
                true);
        double tolerance = tolerance(problem);
        Reduction reduction = new Reduction(
                response,
                solver,
                new EveryCell(TracePatterns.of(problem, means)),
                1 / end,
                tolerance,
                Reduction.mostOrder(means.length));
        reduction.conserveHeat(chunks);
        reduction.cover(1 / end, Math.PI / Math.max(shortest, 1e-10 * end));
        reduction = reduction.finish(chunks);
        return reduction.isAccurate()
                ? Optional.of(new TraceIntegrator(
                        problem,
                        response,
                        reduction,
                        means,
                        response.inspect(chunks, new double[0]).readings()))
                : Optional.empty();
    }

    @Override
    public boolean isFinished() {
        return row == problem.rows().length - 1;
    }

    /** It holds the traces, and needs no solve. */
    @Override
    public boolean canTravel() {
        return false;
    }

    @Override
    public Step step(Chunks chunks, Consumer<SolveProgress> watcher) {
        int from = row;
        row = Math.min(row + problem.stride(), problem.rows().length - 1);
        Trajectory trajectory = new Trajectory(modes.system(), state, problem, means, from, row);
        Arrays.setAll(integrals, k -> integrals[k] + trajectory.integrals()[k]);
        state = trajectory.state(trajectory.rows() - 1);
        ReadingRows earlier = trajectory.rows() == 1 ? ReadingRows.NONE : earlierRows(chunks, trajectory);
        if (isFinished()) {
            peaks.stream().filter(peak -> peak.time > 0).forEach(peak -> inspect(chunks, peak.time, peak.state));
        }
        double[] times = problem.rows();
        storedHeat = inspect(chunks, times[row], state).storedHeat();
        int iterations = unreported;
        unreported = 0;
        StepLimit limit = new StepLimit(times[row] - times[row - 1], "trace", Index.ZERO);
        return new Step(
                row, times[row], limit, iterations, 0, new Stride(earlier, answers.ofStep(response.statistics())));
    }

    @Override
    public void keep(Chunks chunks, CheckpointState checkpoint) {
        unreported = checkpoint.keep("unreported", unreported);
        row = checkpoint.keep("row", row);
        state = checkpoint.keep("state", state);
        integrals = checkpoint.keep("integrals", integrals);
        checkpoint.keepAll("peaks", peaks, Peak[]::new);
        hotPoints.keep(checkpoint);
        answers.keep(checkpoint.in("answers"));
    }

    @Override
    public Results results(Chunks chunks) {
        List<ResultField> fields =
                new ArrayList<>(answers.ofRun(response.statistics()).fields());
        ResultField imbalance = new EnergyImbalance(imbalance()).fields().get(0);
        fields.replaceAll(field -> field.path().equals(imbalance.path()) ? imbalance : field);
        fields.add(Kind.DETAIL.field(modes.system().order(), "reduced", "order"));
        fields.add(Kind.DETAIL.field(error, "reduced", "error"));
        return () -> fields;
    }

    private static double tolerance(TraceProblem problem) {
        return Math.min(0.1, STEP_ERRORS * problem.timing().tolerance());
    }

    private LinearResponse.Inspection inspect(Chunks chunks, double time, double[] at) {
        LinearResponse.Inspection field = response.inspect(chunks, modes.weights(at));
        answers.take(time, field.readings());
        return field;
    }

    private HeatResults results(Readings readings) {
        return readings.results(problem.base().model(), response.statistics());
    }

    /** The linear readings, and those maxima that points can follow. */
    private ReadingRows earlierRows(Chunks chunks, Trajectory trajectory) {
        List<ResultField> columns = new ArrayList<>(response.outputs());
        List<double[]> values = new ArrayList<>(trajectory.read(
                IntStream.range(0, columns.size()).mapToObj(this::gains).toList()));
        for (int n = 0; n < columns.size(); n++) {
            offset(values.get(n), LinearResponse.value(columns.get(n)));
        }

        HotPoints.Maxima maxima = maxima(chunks, trajectory);
        for (int n = 0; n < regions.length; n++) {
            int highest = maxima.peak(n);
            if (maxima.of(n)[highest] > peaks.get(n).u) {
                peaks.set(n, new Peak(maxima.of(n)[highest], trajectory.time(highest), trajectory.state(highest)));
            }
            if (!maxima.isLost(n)) {
                String name = n == 0
                        ? ""
                        : problem.base().model().regions().get(regions[n]).name();
                columns.add(
                        n == 0
                                ? Kind.STATISTIC.field(null, "max", "value")
                                : Kind.REGION_MAX.field(null, "regions", Objects.requireNonNull(name), "max"));
                values.add(offset(maxima.of(n), problem.base().reference()));
            }
        }
        return new ReadingRows(Arrays.copyOfRange(problem.rows(), row - trajectory.rows(), row), columns, values);
    }

    /** Inspects the row of the highest temperature, and rows that are spread over the stride, in turn. */
    private HotPoints.Maxima maxima(Chunks chunks, Trajectory trajectory) {
        HotPoints.Maxima maxima = hotPoints.new Maxima(trajectory);
        int enough = Math.max(
                QUIET_INSPECTIONS,
                Math.min(trajectory.rows() / 2, QUIET_IN_A_RUN * problem.stride() / problem.rows().length));
        for (int n = 0, quiet = 0; quiet < enough && n < MOST_INSPECTIONS; n++) {
            int at = n % 2 == 0
                    ? maxima.peak((n / 2 + row / problem.stride()) % regions.length)
                    : (int) ((row + n) * GOLDEN % 1 * trajectory.rows());
            Readings field =
                    inspect(chunks, trajectory.time(at), trajectory.state(at)).readings();
            double allowed =
                    tolerance(problem) * (field.max().value() - field.min().value());
            quiet = maxima.check(chunks, at, field, allowed) ? quiet + 1 : 0;
        }
        return maxima;
    }

    /** An output's gain on each mode. */
    private double[] gains(int output) {
        return modes.system().outputs().stream()
                .mapToDouble(ofMode -> ofMode[output])
                .toArray();
    }

    private static double[] offset(double[] values, double by) {
        Arrays.setAll(values, n -> values[n] + by);
        return values;
    }

    /** The traces less their means add up to nothing, so the heat came from the drift and the changes in the heat flows. */
    private double imbalance() {
        double end = problem.timing().end();
        double supplied = response.drift() * end;
        double moved =
                Math.abs(storedHeat) + Arrays.stream(means).map(Math::abs).sum() * end;
        for (int n = 0; n < response.outputs().size(); n++) {
            ResultField output = response.outputs().get(n);
            if (output.kind() == Kind.HEAT_FLOW) {
                double joules = Dense.dot(gains(n), integrals);
                supplied += joules;
                moved += Math.abs(joules + LinearResponse.value(output) * end);
            }
        }
        return moved == 0 ? 0 : Math.abs(supplied - storedHeat) / moved;
    }
}
