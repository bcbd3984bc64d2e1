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
import java.util.stream.Stream;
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

    /** This share of the tolerance is spent on finding the maxima quickly. */
    private static final double FOR_MAXIMA = 0.5;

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

    /** One for each maximum. If they are wanted and would be too large, the whole field is read after every row. */
    private final List<Envelope> envelopes;

    /** Those of the modes, which the envelopes take scaled. */
    private final List<StateBox.Range> ranges;

    private final RunningResults answers;
    private final List<Peak> peaks = new ArrayList<>();
    private int unreported;
    private int row;
    private double[] state;
    private double[] integrals;
    private double storedHeat;

    private TraceIntegrator(
            TraceProblem problem, LinearResponse response, Reduction reduction, double[] means, Chunks chunks) {
        Readings first = response.inspect(chunks, new double[0]).readings();
        this.problem = problem;
        this.response = response;
        this.modes = reduction.projection().modes();
        this.error = reduction.error();
        this.means = means;
        this.unreported = reduction.iterations();
        this.regions = IntStream.concat(
                        IntStream.of(-1), results(first).regions().stream().mapToInt(HeatResults.RegionValues::index))
                .toArray();

        this.answers = new RunningResults(problem.base().model());
        answers.take(0, first);
        state = new double[modes.system().order()];
        integrals = state.clone();
        peaks.addAll(Collections.nCopies(regions.length, new Peak(-Double.MAX_VALUE, 0, state)));
        boolean followsMaxima = problem.stride() > 1 && problem.wantsMaxima();
        StateBox box = followsMaxima ? StateBox.around(this::strides, problem.rows().length - 1, state.length) : null;
        ranges = box == null ? List.of() : box.ranges();
        envelopes = box == null ? List.of() : envelopes(chunks, box);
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
                ? Optional.of(new TraceIntegrator(problem, response, reduction, means, chunks))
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
        row = Math.min(
                row + (envelopes.isEmpty() && problem.wantsMaxima() ? 1 : problem.stride()), problem.rows().length - 1);
        Trajectory trajectory = new Trajectory(modes.system(), state, problem, means, from, row);
        Arrays.setAll(integrals, k -> integrals[k] + trajectory.integrals()[k]);
        state = trajectory.state(trajectory.rows() - 1);
        ReadingRows earlier = trajectory.rows() == 1 ? ReadingRows.NONE : earlierRows(trajectory);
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

    /** The linear readings, and the maxima. */
    private ReadingRows earlierRows(Trajectory trajectory) {
        List<ResultField> columns = new ArrayList<>(response.outputs());
        List<double[]> values = new ArrayList<>(trajectory.read(
                IntStream.range(0, columns.size()).mapToObj(this::gains).toList()));
        for (int n = 0; n < columns.size(); n++) {
            Dense.offset(values.get(n), LinearResponse.value(columns.get(n)));
        }
        double[][] all = maxima(trajectory);
        for (int n = 0; n < envelopes.size(); n++) {
            double[] maxima = all[n];
            int highest = Dense.largest(maxima);
            if (maxima[highest] > peaks.get(n).u) {
                peaks.set(n, new Peak(maxima[highest], trajectory.time(highest), trajectory.state(highest)));
            }
            String name = n == 0
                    ? ""
                    : problem.base().model().regions().get(regions[n]).name();
            columns.add(
                    n == 0
                            ? Kind.STATISTIC.field(null, "max", "value")
                            : Kind.REGION_MAX.field(null, "regions", Objects.requireNonNull(name), "max"));
            values.add(Dense.offset(maxima, problem.base().reference()));
        }
        return new ReadingRows(Arrays.copyOfRange(problem.rows(), row - trajectory.rows(), row), columns, values);
    }

    /** Each envelope's value after every row. */
    private double[][] maxima(Trajectory trajectory) {
        double[][] all = new double[envelopes.size()][trajectory.rows()];
        List<List<double[]>> tiles = envelopes.isEmpty() ? List.of() : trajectory.tiles();
        IntStream.range(0, tiles.size()).parallel().forEach(tile -> {
            float[][] scaled = StateBox.scaled(ranges, tiles.get(tile));
            for (int n = 0; n < all.length; n++) {
                float[] highest = envelopes.get(n).over(scaled);
                for (int at = 0; at < highest.length; at++) {
                    all[n][tile * Trajectory.TILE + at] = highest[at];
                }
            }
        });
        return all;
    }

    /** The response that their error is measured against is the largest change of a mean or a probe. */
    private List<Envelope> envelopes(Chunks chunks, StateBox box) {
        double change = IntStream.range(0, response.outputs().size())
                .filter(n -> response.outputs().get(n).kind() != Kind.HEAT_FLOW)
                .mapToObj(this::gains)
                .flatMapToDouble(gains -> box.sample().stream().mapToDouble(at -> Math.abs(Dense.dot(gains, at))))
                .max()
                .orElse(0);
        return HotPoints.find(chunks, response, modes, box, regions, FOR_MAXIMA * tolerance(problem) * change / 2)
                .orElse(List.of());
    }

    /** The whole run, with no effect on this one. */
    private Stream<Trajectory> strides() {
        int rows = problem.rows().length - 1;
        double[][] start = {new double[modes.system().order()]};
        return IntStream.iterate(0, from -> from < rows, from -> from + problem.stride())
                .mapToObj(from -> {
                    Trajectory stride = new Trajectory(
                            modes.system(), start[0], problem, means, from, Math.min(rows, from + problem.stride()));
                    start[0] = stride.state(stride.rows() - 1);
                    return stride;
                });
    }

    /** An output's gain on each mode. */
    private double[] gains(int output) {
        return modes.system().outputs().stream()
                .mapToDouble(ofMode -> ofMode[output])
                .toArray();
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
