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
import samovar.physics.model.Flow;
import samovar.physics.model.Quantity;
import samovar.physics.model.StepBounds;
import samovar.physics.model.ValueRange;
import samovar.reduce.StepLimit;

/**
 * The flow through a chunk's faces at one time, in fields on its device, and CloverLeaf's limits on the time step. A
 * face with solid on one side only is open, at a wall and at void alike.
 */
public final class FlowRates {
    private final DiffusionEquation equation;
    private final CellGeometry geometry;
    private final List<Side> sides;
    private final int slot;
    private StepLimit limit = StepLimit.NONE;

    /** Works the flow out into one of two sets of fields. It overwrites those of {@link Advection#scratch}. */
    FlowRates(DiffusionEquation equation, double time, int slot) {
        this.equation = equation;
        this.geometry = equation.geometry();
        this.sides = sides(geometry.grid());
        this.slot = slot;
        Flow flow = Objects.requireNonNull(equation.model().flow());
        StepBounds.Safety safety =
                Objects.requireNonNull(equation.model().timing()).pace().safety();
        List<Field> scratch = Advection.scratch(equation.fields());
        Field compression = scratch.get(2);
        equation.chunk().assign(compression, Expression.of(0));
        FaceVelocities velocities = new FaceVelocities(geometry, flow, equation.sampler(time));
        for (Axis axis : geometry.grid().axes()) {
            Expression low = velocities.through(Side.low(axis), scratch.get(0));
            Expression high = velocities.through(Side.high(axis), scratch.get(1));
            Expression in = setInflow(Side.low(axis), low, high);
            Expression out = setInflow(Side.high(axis), high, low);
            restrict(
                    Limiter.velocity(axis),
                    safety.velocity(),
                    in.abs().max(out.abs()).over(geometry.width(axis)));
            equation.chunk().assign(compression, compression.plus(in.minus(out).over(geometry.width(axis))));
        }
        restrict(Limiter.DIV, safety.divergence(), compression);
        if (flow.soundSpeed() != null || flow.artificialViscosity() != null) {
            Expression sound = inSolids(flow.soundSpeed(), time, scratch.get(0));
            Expression viscosity = inSolids(flow.artificialViscosity(), time, scratch.get(1));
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
    static List<Side> sides(Grid grid) {
        return Side.ALL.subList(0, 2 * grid.axes().size());
    }

    static Field inflow(EquationFields fields, Side side, int slot) {
        return fields.named("inflow-" + Side.ALL.indexOf(side) + "-" + slot);
    }

    /** ρc v A, in W/K, that enters each cell through its face on a side. */
    public Expression inflow(Side side) {
        return sides.contains(side) ? inflow(equation.fields(), side, slot) : Expression.of(0);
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

    /** Takes each cell's own velocity through this side and through the opposite one, and returns that of the face. */
    private Expression setInflow(Side side, Expression own, Expression opposite) {
        Expression heat = equation.enthalpy().heatPerVolume();
        Expression velocity = onFace(side, own, opposite);
        Expression rate = onFace(side, heat, heat).times(velocity).times(geometry.flowArea(side));
        equation.chunk().assign(inflow(equation.fields(), side, slot), side.high() ? rate.negated() : rate);
        return velocity;
    }

    /** The mean of the values on the two sides of a face, where both are solid. */
    private Expression onFace(Side side, Expression own, Expression neighbours) {
        return own.plus(geometry.beyond(neighbours, side))
                .times(0.5)
                .where(geometry.solidBeyond(side), own)
                .where(geometry.solid());
    }

    private Expression inSolids(@Nullable Quantity quantity, double time, Field field) {
        return Piecewise.byMaterial(geometry, equation.model(), material -> quantity, ValueRange.NOT_NEGATIVE)
                .evaluate(equation.chunk(), equation.sampler(time), field);
    }

    private void restrict(Limiter limiter, double safety, Expression rate) {
        limit = limit.merge(limiter.shortestStep(equation.chunk(), safety, rate));
    }
}
