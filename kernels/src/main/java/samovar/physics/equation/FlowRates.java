package samovar.physics.equation;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.grid.Axis;
import samovar.grid.Grid;
import samovar.grid.Side;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.integral.Moment;
import samovar.physics.model.Flow;
import samovar.physics.model.Quantity;
import samovar.physics.model.StepBounds;
import samovar.physics.model.Timing;
import samovar.physics.model.ValueRange;
import samovar.reduce.StepLimit;

/**
 * The flow through a chunk's faces at one time, in fields on its device, and CloverLeaf's limits on the time step.
 */
public final class FlowRates {
    private final DiffusionEquation equation;
    private final CellGeometry geometry;
    private final List<Side> sides;
    private final int slot;
    private StepLimit limit = StepLimit.NONE;

    /** Works the flow out into one of two sets of fields. It overwrites those of {@link Advection#scratch}. */
    FlowRates(DiffusionEquation equation, Moment time, int slot) {
        this.equation = equation;
        this.geometry = equation.geometry();
        this.sides = sides(geometry.grid());
        this.slot = slot;
        Flow flow = Objects.requireNonNull(equation.model().flow());
        Flow.Confinement confinement = flow.confinement();
        Sampler sampler = equation.sampler(time);
        if (confinement == null) {
            new FaceFlows(equation, flow, sampler).write(side -> inflow(equation.fields(), side, slot));
        } else {
            double course = sampler.value(confinement.course(), ValueRange.FINITE);
            sides.forEach(side -> equation.chunk()
                    .assign(
                            inflow(equation.fields(), side, slot),
                            pattern(equation.fields(), side).times(course)));
        }
        Timing timing = equation.model().timing();
        if (timing != null) {
            findLimits(flow, timing.pace().safety(), sampler);
        }
    }

    private void findLimits(Flow flow, StepBounds.Safety safety, Sampler sampler) {
        List<Field> scratch = Advection.scratch(equation.fields());
        for (Axis axis : geometry.grid().axes()) {
            restrict(
                    Limiter.velocity(axis),
                    safety.velocity(),
                    speed(Side.low(axis)).max(speed(Side.high(axis))).over(geometry.width(axis)));
        }
        Expression capacity = equation.enthalpy().capacity();
        restrict(Limiter.DIV, safety.divergence(), net().over(capacity).where(capacity));
        if (flow.soundSpeed() != null || flow.artificialViscosity() != null) {
            Expression sound = inSolids(flow.soundSpeed(), sampler, scratch.get(0));
            Expression viscosity = inSolids(flow.artificialViscosity(), sampler, scratch.get(1));
            Expression narrowest = geometry.grid().axes().stream()
                    .map(geometry::width)
                    .reduce(Expression::min)
                    .orElseThrow();
            Expression speed = sound.squared()
                    .plus(viscosity.times(2).over(equation.enthalpy().density()))
                    .sqrt();
            restrict(Limiter.SOUND, safety.sound(), speed.over(narrowest).where(geometry.solid()));
        }
    }

    /** The sides through which a flow may pass. */
    public static List<Side> sides(Grid grid) {
        return Side.ALL.subList(0, 2 * grid.axes().size());
    }

    /** What a confined flow brings each cell through a side, before its course in time. */
    public static Field pattern(EquationFields fields, Side side) {
        return fields.named("flow-pattern-" + Side.ALL.indexOf(side));
    }

    static Field inflow(EquationFields fields, Side side, int slot) {
        return fields.named("inflow-" + Side.ALL.indexOf(side) + "-" + slot);
    }

    /** ρc v A, in W/K, that enters each cell through its face on a side. */
    public Expression inflow(Side side) {
        return sides.contains(side) ? inflow(equation.fields(), side, slot) : Expression.of(0);
    }

    /** The W/K that enter each cell. */
    public Expression inflow() {
        return sides.stream()
                .map(side -> inflow(side).max(Expression.of(0)))
                .reduce(Expression.of(0), Expression::plus);
    }

    /** Those that enter less those that leave. */
    Expression net() {
        return sides.stream().map(this::inflow).reduce(Expression.of(0), Expression::plus);
    }

    /** The W/K that leave each cell. */
    public Expression outflow() {
        return sides.stream()
                .map(side -> inflow(side).negated().max(Expression.of(0)))
                .reduce(Expression.of(0), Expression::plus);
    }

    /** The longest step that the velocities allow the own cells. */
    public StepLimit limit() {
        return limit;
    }

    int slot() {
        return slot;
    }

    private Expression speed(Side side) {
        return inflow(side)
                .abs()
                .over(FaceFlows.perSpeed(equation, side))
                .where(inflow(side).abs());
    }

    private Expression inSolids(@Nullable Quantity quantity, Sampler sampler, Field field) {
        return Piecewise.byMaterial(geometry, equation.model(), material -> quantity, ValueRange.NOT_NEGATIVE)
                .evaluate(equation.chunk(), sampler, field);
    }

    private void restrict(Limiter limiter, double safety, Expression rate) {
        limit = limit.merge(limiter.shortestStep(equation.chunk(), safety, rate));
    }
}
