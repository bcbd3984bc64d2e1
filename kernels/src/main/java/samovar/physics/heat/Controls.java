package samovar.physics.heat;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import samovar.chunk.CheckpointState;
import samovar.chunk.Chunks;
import samovar.grid.Index;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.ModelStatistics;
import samovar.physics.heat.Breakpoints.Interval;
import samovar.physics.integral.Moment;
import samovar.physics.model.Control;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Quantity;
import samovar.physics.model.Ramp;
import samovar.physics.model.Timing;
import samovar.physics.readings.Readings;
import samovar.reduce.StepLimit;
import samovar.result.ResultField;
import samovar.solver.ConvergenceException;

/**
 * The controls of a run. A switch keeps its value through a step, which is taken again until it ends on the threshold.
 * A PI control goes on at the rate of the step before, and the step is shortened if the sensor then disagrees.
 */
final class Controls implements Serializable {
    private static final long serialVersionUID = 1;
    private static final String CAUSE = "control";

    /** A step has landed if it misses the threshold by this share of the band, and of the sensor's change in the step. */
    private static final double LANDED = 1e-4;

    /** The user chose a fixed step, so only a miss of this share of a control's size shortens it. */
    private static final double GROSS_MISS = 0.02;

    /** A PI control's size is the most that it has been, but at least this share of its bounds' span. */
    private static final double LEAST_SIZE = 0.01;

    private final HeatModel model;
    private final List<Control> controls;
    private final double tolerance;
    private final double floor;

    /** A switch's value, or a PI control's integral term. */
    private double[] states;

    private double[] rates;
    private double[] sizes;

    /** The longest step that the PI controls allow. */
    private double pace = Double.MAX_VALUE;

    /** What the chunks hold. */
    private List<Ramp> ramps = List.of();

    /** The sensors at the start of the step. */
    private double[] start = {};

    private SwitchSearch search = new SwitchSearch(0);

    Controls(HeatModel model, Timing timing) {
        this.model = model;
        controls = model.controls();
        tolerance = timing.step() == null ? timing.tolerance() : GROSS_MISS;
        floor = timing.pace().floor();
        states = controls.stream().mapToDouble(one -> one.law().initial()).toArray();
        rates = new double[states.length];
        sizes = new double[states.length];
    }

    /** A quantity with all the controls at their least, and at their most: a pulse may show under only one of the two. */
    static Stream<Quantity> atBounds(Quantity quantity, List<Control> controls) {
        return Stream.<ToDoubleFunction<Control.Law>>of(Control.Law::least, Control.Law::most)
                .map(bound -> quantity.given(controls.stream()
                        .map(one -> Ramp.level(bound.applyAsDouble(one.law())))
                        .toList()));
    }

    /** Between steps. */
    void keep(CheckpointState checkpoint) {
        if (!controls.isEmpty()) {
            states = checkpoint.keep("states", states);
            rates = checkpoint.keep("rates", rates);
            sizes = checkpoint.keep("sizes", sizes);
            pace = checkpoint.keep("pace", pace);
            ramps = List.of(checkpoint.keep("ramps", ramps.toArray(Ramp[]::new)));
        }
    }

    /** The values at the end of the latest step, before any switch there. */
    List<ResultField> fields() {
        return fields(controls, n -> ramps.get(n).last());
    }

    static List<ResultField> fields(List<Control> controls, IntToDoubleFunction value) {
        return IntStream.range(0, controls.size())
                .mapToObj(n -> ResultField.Kind.DETAIL.field(
                        value.applyAsDouble(n), "controls", controls.get(n).name()))
                .toList();
    }

    /** Reads the sensors at the start of a step. One on a surface may move at once when a load or a control jumps. */
    void begin(Chunks chunks, ModelStatistics statistics, double time) {
        if (controls.isEmpty()) {
            return;
        }
        ramps = each(n -> Ramp.level(
                isSwitch(n) || ramps.isEmpty() ? states[n] : ramps.get(n).last()));
        for (int round = 0; ; round++) {
            start = read(chunks, statistics, time);
            int[] due = switches().filter(n -> overshoot(n, start) >= 0).toArray();
            if (due.length == 0) {
                break;
            }
            if (round > controls.size()) {
                throw failure(
                        due[0],
                        time,
                        "switches on and off without end, as its sensor follows it at once."
                                + " Widen the band, or put the sensor inside the solid");
            }
            Arrays.stream(due).forEach(n -> states[n] = 1 - states[n]);
            ramps = each(n -> isSwitch(n) ? Ramp.level(states[n]) : ramps.get(n));
        }
        search = new SwitchSearch(overshoot(start));
    }

    /** The next step to try. The chunks get the controls' courses in it. */
    Interval next(Chunks chunks, Breakpoints schedule, double time, StepLimit wanted) {
        if (controls.isEmpty()) {
            return schedule.next(time, wanted);
        }
        Interval whole = schedule.next(time, wanted.merge(new StepLimit(pace, CAUSE, Index.ZERO)));
        double aim = Math.max(floor, search.next());
        Interval step = aim < whole.length()
                ? schedule.interval(time, time + aim, new StepLimit(aim, CAUSE, Index.ZERO))
                : whole;
        List<Ramp> planned = each(n -> {
            if (!(controls.get(n).law() instanceof Control.Pi law)) {
                return Ramp.level(states[n]);
            }
            double first = law.value(states[n], start[n]);
            return new Ramp(time, step.to(), first, law.clamp(first + rates[n] * step.length()));
        });
        if (!planned.equals(ramps)) {
            ramps = planned;
            chunks.run(chunk -> DiffusionEquation.of(chunk).steer(planned));
        }
        return step;
    }

    /** Whether the step whose end the chunks hold stands. If so, the controls move on to its end. */
    boolean accept(Chunks chunks, ModelStatistics statistics, Interval step) {
        if (controls.isEmpty()) {
            return true;
        }
        double[] end = read(chunks, statistics, step.loadTime());
        if (!hasLanded(step, end) || !hasFollowed(step, end)) {
            return false;
        }
        for (int n = 0; n < states.length; n++) {
            if (controls.get(n).law() instanceof Control.Pi law) {
                states[n] = law.integrate(states[n], (start[n] + end[n]) / 2, step.length());
                rates[n] = (law.value(states[n], end[n]) - ramps.get(n).first()) / step.length();
                sizes[n] = Math.max(sizes[n], Math.abs(ramps.get(n).last()));
            } else if (overshoot(n, end) >= -slack(n, end)) {
                states[n] = 1 - states[n];
            }
        }
        return true;
    }

    /** Whether the step ends on the first threshold, or is not meant to reach one. */
    private boolean hasLanded(Interval step, double[] end) {
        boolean isPast = switches().anyMatch(n -> overshoot(n, end) > slack(n, end));
        boolean isShort =
                step.length() >= search.next() && switches().allMatch(n -> overshoot(n, end) < -slack(n, end));
        if ((!isPast && !isShort) || search.isSpent() || step.length() <= floor) {
            return true;
        }
        search.take(step.length(), overshoot(end));
        return false;
    }

    /** Whether the PI controls end where their sensors put them. The miss grows as the step squared. */
    private boolean hasFollowed(Interval step, double[] end) {
        double worst = 0;
        for (int n = 0; n < states.length; n++) {
            if (controls.get(n).law() instanceof Control.Pi law) {
                double due = law.value(law.integrate(states[n], (start[n] + end[n]) / 2, step.length()), end[n]);
                double size = Math.max(Math.max(sizes[n], Math.abs(due)), LEAST_SIZE * (law.most() - law.least()));
                worst = Math.max(worst, Math.abs(due - ramps.get(n).last()) / (tolerance * size));
                if (worst > 1 && step.length() <= floor) {
                    throw failure(
                            n,
                            step.from(),
                            "moves its own sensor faster than any step can follow."
                                    + " Lower its proportional gain, or put the sensor inside the solid");
                }
            }
        }
        double safe = step.length() * Math.max(0.1, 0.8 / Math.sqrt(worst));
        pace = Math.max(floor, Math.min(Double.MAX_VALUE, safe));
        return worst <= 1;
    }

    /** One job. It closes the stage that is open, whose heat would else be booked with the terms that it reads. */
    private double[] read(Chunks chunks, ModelStatistics statistics, double time) {
        List<Ramp> courses = ramps;
        Readings readings = chunks.apply(chunk -> {
                    StageAssembly.of(chunk).close();
                    DiffusionEquation equation = DiffusionEquation.of(chunk);
                    equation.steer(courses);
                    return equation.checked(Readings.of(equation, statistics, Moment.at(time)));
                })
                .orRefuse();
        List<ResultField> fields = readings.results(model, statistics).fields();
        return controls.stream()
                .mapToDouble(control -> fields.stream()
                        .filter(field -> field.path().equals(control.sensor()))
                        .map(field -> (Double) field.value())
                        .findFirst()
                        .orElseThrow(() -> control.origin().refuse("its sensor's region holds no solid")))
                .toArray();
    }

    private double slack(int n, double[] end) {
        return LANDED * Math.min(1, Math.abs(overshoot(n, end) - overshoot(n, start)));
    }

    private double overshoot(double[] readings) {
        return switches().mapToDouble(n -> overshoot(n, readings)).max().orElse(-1);
    }

    private double overshoot(int n, double[] readings) {
        return ((Control.Switch) controls.get(n).law()).overshoot(states[n], readings[n]);
    }

    private boolean isSwitch(int n) {
        return controls.get(n).law() instanceof Control.Switch;
    }

    private IntStream switches() {
        return IntStream.range(0, states.length).filter(this::isSwitch);
    }

    private List<Ramp> each(IntFunction<Ramp> ramp) {
        return IntStream.range(0, states.length).mapToObj(ramp).toList();
    }

    private ConvergenceException failure(int n, double time, String what) {
        return new ConvergenceException(String.format(
                Locale.ROOT,
                "at t = %.6g, controls.%s %s",
                time,
                controls.get(n).name(),
                what));
    }
}
