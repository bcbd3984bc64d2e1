package samovar.physics.heat;

import java.io.Serializable;
import java.util.List;
import samovar.chunk.Chunks;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.grid.Axis;
import samovar.grid.Side;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.EnthalpyLaw;
import samovar.physics.equation.Limiter;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.heat.ImplicitStage.Slot;
import samovar.reduce.Extreme;
import samovar.reduce.StepLimit;
import samovar.reduce.Summary;

/**
 * How a step taken in two halves differs from the same step taken whole. The difference is the local error of the
 * halves, and adding it to them makes the step of second order.
 *
 * @param accuracy the multiple of the step at which the largest difference would be 1 K
 * @param fronts the same for the materials that can hold a sharp front, of which the first counts only dips
 * @param lateChange the largest change during the second half
 * @param extent the values of u before and after the halves
 */
record ErrorEstimate(StepLimit accuracy, Fronts fronts, double lateChange, Extent extent)
        implements Summary<ErrorEstimate> {
    /** The share of a front's jump that a step may miss by is this many times the tolerance, up to the next. */
    private static final double FRONT_MARGIN = 2500;

    private static final double MOST_OF_A_JUMP = 0.3;

    /**
     * A front passes from cell to cell in jerks, which are the grid's and not worth following. A step over one misses by about a sixth of the jump.
     *
     * @param jump the largest difference of temperature across a face at a front
     */
    record Fronts(StepLimit accuracy, double jump) implements Serializable {
        static final Fronts NONE = new Fronts(StepLimit.NONE, 0);
    }

    /** Leaves the halves' answer in U, with the difference added if asked. One job. */
    static ErrorEstimate make(Chunks chunks, boolean extrapolate) {
        return chunks.apply(chunk -> {
            StageAssembly assembly = StageAssembly.of(chunk);
            assembly.close();
            Field halves = Slot.HALVES.field();
            Expression difference = halves.minus(Slot.WHOLE.field());
            EnthalpyLaw law = assembly.equation().enthalpy();
            boolean isLinear = !NonlinearIteration.isNeeded(assembly.equation().model(), false);
            if (!isLinear) {
                assembly.setTemperature(halves);
            }
            ErrorEstimate estimate = of(
                    assembly.equation(),
                    difference,
                    halves.minus(Slot.MIDDLE.field()),
                    isLinear ? law.levelAfter(ImplicitStage.START, halves) : Field.U);
            assembly.setTemperature(extrapolate ? halves.plus(difference) : halves);
            return estimate;
        });
    }

    /** Takes the error of the heat gained and the late change in joules, and u at the end. All are found in one trip through memory. */
    static ErrorEstimate of(DiffusionEquation equation, Expression error, Expression lateChange, Expression end) {
        EnthalpyLaw law = equation.enthalpy();
        Expression solid = equation.geometry().solid();
        Expression sharp = SharpFronts.materials(equation);
        Expression miss = law.inKelvinAtLeast(error, ImplicitStage.START, end).abs();
        Expression dip = sharp.is(0)
                ? miss
                : dip(equation, law.inKelvin(error, end).plus(end), end).min(miss);
        List<Extreme> most = equation.chunk()
                .maxima(
                        dip.where(sharp, miss),
                        law.inKelvin(lateChange, end).abs(),
                        Extent.rise(end.max(ImplicitStage.START), solid),
                        Extent.fall(end.min(ImplicitStage.START), solid));
        Fronts fronts = Fronts.NONE;
        if (!sharp.is(0)) {
            List<Extreme> found = equation.chunk()
                    .maxima(miss.where(sharp), SharpFronts.jump(equation).where(sharp));
            fronts = new Fronts(limit(found.get(0)), found.get(1).value());
        }
        return new ErrorEstimate(limit(most.get(0)), fronts, most.get(1).value(), Extent.of(most.get(2), most.get(3)));
    }

    /** How far extrapolation leaves a cell's end, its start and its neighbours' starts behind, as it would just ahead of a front. */
    private static Expression dip(DiffusionEquation equation, Expression extrapolated, Expression end) {
        CellGeometry geometry = equation.geometry();
        Expression low = end.min(ImplicitStage.START);
        Expression high = end.max(ImplicitStage.START);
        for (Axis axis : geometry.axesWithFaces()) {
            for (Side side : Side.of(axis)) {
                Expression beside = geometry.beyond(ImplicitStage.START, side)
                        .where(geometry.solidBeyond(side), ImplicitStage.START);
                low = low.min(beside);
                high = high.max(beside);
            }
        }
        return low.minus(extrapolated).max(extrapolated.minus(high)).max(Expression.of(0));
    }

    private static StepLimit limit(Extreme error) {
        return new StepLimit(1 / Math.sqrt(error.value()), Limiter.ACCURACY.label(), error.cell());
    }

    /** The largest difference. */
    double error() {
        double least = Math.min(accuracy.dt(), fronts.accuracy.dt());
        return 1 / (least * least);
    }

    boolean hasFront(double allowed) {
        return fronts.jump > allowed;
    }

    /** Whether extrapolation may dip by more than is allowed beside a sharp front. */
    boolean dipsAtFront(double allowed) {
        return hasFront(allowed) && accuracy.dt() * Math.sqrt(allowed) < 1;
    }

    /** The longest step whose error is allowed, given the length of this one. */
    StepLimit longest(double dt, double allowed, double tolerance) {
        double atFronts = allowed + Math.min(FRONT_MARGIN * tolerance, MOST_OF_A_JUMP) * fronts.jump;
        return accuracy.lasting(dt * Math.sqrt(allowed) * accuracy.dt())
                .merge(fronts.accuracy.lasting(dt * Math.sqrt(atFronts) * fronts.accuracy.dt()));
    }

    /**
     * For a mode that decays at the rate z/dt, the error is z/(2 + 2z) of the late change. Extrapolation overshoots from
     * z = 4.8 up; this is true from z = 1, so that a mixture of modes is caught too.
     */
    boolean mayOvershoot() {
        return error() > 0.25 * lateChange;
    }

    @Override
    public ErrorEstimate merge(ErrorEstimate other) {
        return new ErrorEstimate(
                accuracy.merge(other.accuracy),
                new Fronts(fronts.accuracy.merge(other.fronts.accuracy), Math.max(fronts.jump, other.fronts.jump)),
                Math.max(lateChange, other.lateChange),
                extent.merge(other.extent));
    }
}
