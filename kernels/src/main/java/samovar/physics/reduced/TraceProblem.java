package samovar.physics.reduced;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import samovar.device.FieldList;
import samovar.grid.Grid;
import samovar.physics.Integrator;
import samovar.physics.equation.ModelProblem;
import samovar.physics.heat.HeatProblem;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Quantity;
import samovar.physics.model.Region;
import samovar.physics.model.Timing;
import samovar.result.Results;
import samovar.solver.Solver;

/**
 * A linear transient problem in which only the power of some regions varies, by tables. A reduced model takes it from
 * row to row, exactly in time.
 *
 * @param full the problem as it was stated, which is solved instead if no small model is accurate enough
 * @param base the same with each trace's mean in its place
 * @param rows the times at which results are wanted, from 0 to the end: those of the traces' rows, and some in long gaps
 * @param stride the most rows that pass before the chunks next hold the temperatures
 * @param isRequired whether to fail rather than solve the full problem
 * @param wantsMaxima whether the rows within a stride have maxima, and count for the peaks
 */
@SuppressWarnings("ArrayRecordComponent")
public record TraceProblem(
        HeatProblem full,
        HeatProblem base,
        List<PowerTrace> traces,
        double[] rows,
        int stride,
        boolean isRequired,
        boolean wantsMaxima)
        implements ProblemBuiltOn {
    /** Up to so many rows, and so many for each trace, the full model is about as quick as making a reduced one. */
    private static final int FEW_ROWS = 1000;

    private static final int FEW_ROWS_A_TRACE = 20;
    private static final double MOST_BYTES_UNASKED = 0x1p33;
    public static final int MOST_TRACES = 200;
    private static final int LONGEST_STRIDE = 1 << 14;
    private static final int STRIDES = 16;

    /** A gap is long if it has this many of the usual, and is then filled with rows that spread out at the next rate. */
    private static final double LONG_GAP = 4;

    private static final double SPREADING = 1.2;

    /** Empty if anything else varies, in time or with temperature. */
    public static Optional<TraceProblem> of(HeatProblem full, List<PowerTrace> traces, boolean isRequired) {
        Timing timing = Objects.requireNonNull(full.model().timing());
        List<Region> regions = new ArrayList<>(full.model().regions());
        for (PowerTrace trace : traces) {
            Region region = regions.get(trace.region());
            regions.set(
                    trace.region(), region.withPower(new Quantity.Constant(trace.mean(timing.end()), region.origin())));
        }
        HeatModel averaged = full.model().with(regions);
        if (!Linearity.holds(averaged) || traces.isEmpty() || traces.size() > MOST_TRACES) {
            return Optional.empty();
        }
        double[] rows = rows(traces, timing);
        int stride = Math.min(LONGEST_STRIDE, Integer.highestOneBit(Math.max(1, rows.length / STRIDES)));
        return Optional.of(new TraceProblem(full, new HeatProblem(averaged), traces, rows, stride, isRequired, true));
    }

    /** Unless it is required, it gives way if its traces are too short to repay the model, or its fields too large for most machines. */
    public ModelProblem orFull() {
        boolean isLong = rows.length - 1 > Math.max(FEW_ROWS, FEW_ROWS_A_TRACE * traces.size());
        return isRequired || (isLong && fits(MOST_BYTES_UNASKED)) ? this : full;
    }

    /** Whether the model's fields will take no more than so many bytes. */
    public boolean fits(double bytes) {
        return (double) hostBytesPerCell() * grid().shape().cells().product() <= bytes;
    }

    @Override
    public ModelProblem on(Grid other) {
        return new TraceProblem(full.on(other), base.on(other), traces, rows, stride, isRequired, wantsMaxima).orFull();
    }

    /** The same, with the temperatures in the chunks after every row. */
    public TraceProblem rowByRow() {
        return new TraceProblem(full, base, traces, rows, 1, isRequired, wantsMaxima);
    }

    public TraceProblem withoutMaxima() {
        return new TraceProblem(full, base, traces, rows, stride, isRequired, false);
    }

    @Override
    public FieldList fields() {
        return full.fields().and(base.fields()).and(LinearResponse.FIELDS);
    }

    @Override
    public int hostBytesPerCell() {
        return base.hostBytesPerCell() + Double.BYTES * Reduction.mostOrder(traces.size());
    }

    @Override
    public Integrator start(Solver solver) {
        return new TraceOrFull(this, solver);
    }

    @Override
    public Results unknownResults() {
        return base.unknownResults();
    }

    Timing timing() {
        return Objects.requireNonNull(base.model().timing());
    }

    private static double[] rows(List<PowerTrace> traces, Timing timing) {
        List<double[]> distinct = new ArrayList<>();
        for (PowerTrace trace : traces) {
            if (distinct.stream().noneMatch(times -> Arrays.equals(times, trace.times()))) {
                distinct.add(trace.times());
            }
        }
        double[] given = DoubleStream.concat(
                        distinct.stream()
                                .flatMapToDouble(Arrays::stream)
                                .filter(time -> time > 0 && time < timing.end()),
                        DoubleStream.of(timing.end()))
                .sorted()
                .toArray();
        double[] gaps = IntStream.range(0, given.length)
                .mapToDouble(n -> given[n] - (n == 0 ? 0 : given[n - 1]))
                .filter(gap -> gap > 0)
                .sorted()
                .toArray();
        double usual = gaps[gaps.length / 2];
        DoubleStream.Builder rows = DoubleStream.builder().add(0);
        double last = 0;
        for (double time : given) {
            for (double after = usual;
                    time - last > LONG_GAP * usual && last + SPREADING * after < time;
                    after *= SPREADING) {
                rows.add(last + after);
            }
            if (time > last) {
                rows.add(time);
            }
            last = time;
        }
        return rows.build().toArray();
    }
}
