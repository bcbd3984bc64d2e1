package samovar.physics.equation;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import samovar.chunk.Chunk;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.grid.Axis;
import samovar.grid.Side;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.integral.Moment;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Quantity;

/**
 * The heat −ρ v·∇h that a flow brings a chunk's cells, by limited upwind differences on the device. Each face brings the
 * difference between its enthalpy and the cell's, so no velocity changes a uniform field.
 */
public final class Advection {
    /**
     * How far towards a neighbour's temperature a face's may go. At 1, which is the monotonised central limiter, a cell
     * can be handed its own temperature, and then never settles.
     */
    private static final double STEEPEST = 0.75;

    private final DiffusionEquation equation;
    private final Chunk chunk;
    private final CellGeometry geometry;
    private final Field u;

    /** The flow at the last two times asked for, which are those of the two ends of a step; the latest comes last. */
    private final Map<Moment, FlowRates> known = new LinkedHashMap<>(4, 1, true);

    Advection(DiffusionEquation equation) {
        this.equation = equation;
        this.chunk = equation.chunk();
        this.geometry = equation.geometry();
        this.u = equation.fields().unknown();
    }

    /** All that a model's flow needs. */
    public static List<Field> fields(HeatModel model, EquationFields fields) {
        List<Field> needed = new ArrayList<>(scratch(fields));
        needed.addAll(List.of(gain(fields), entering(fields)));
        for (int slot = 0; slot < (variesInTime(model) ? 2 : 1); slot++) {
            for (Side side : FlowRates.sides(model.grid())) {
                needed.add(FlowRates.inflow(fields, side, slot));
            }
        }
        if (Objects.requireNonNull(model.flow()).confinement() != null) {
            FlowRates.sides(model.grid()).forEach(side -> needed.add(FlowRates.pattern(fields, side)));
        }
        return needed;
    }

    /** The watts that {@link #addHeat} has brought each cell. */
    public static Field gain(EquationFields fields) {
        return fields.named("advected");
    }

    /** The part of those that came through a wall, from void or from a divergence. Over the grid, the two have the same sum. */
    public static Field entering(EquationFields fields) {
        return fields.named("entering");
    }

    static List<Field> scratch(EquationFields fields) {
        return Stream.of("low", "high", "slope").map(fields::named).toList();
    }

    /** 1 in the cells that move. */
    public Expression moving() {
        return FaceFlows.moving(equation);
    }

    /** The W/K that a speed of 1 m/s takes through each cell's face on a side. */
    public Expression perSpeed(Side side) {
        return FaceFlows.perSpeed(equation, side);
    }

    /** Sets the {@linkplain FlowRates#pattern pattern} of a confined flow as it is given, to be balanced. */
    public void samplePattern() {
        new FaceFlows(equation, Objects.requireNonNull(equation.model().flow()), equation.sampler(0))
                .write(side -> FlowRates.pattern(equation.fields(), side));
    }

    public FlowRates at(Moment time) {
        Moment key = variesInTime(equation.model()) ? time.ofCoefficients() : Moment.at(0);
        FlowRates rates = known.get(key);
        if (rates == null) {
            int slot = known.size() < 2
                    ? known.size()
                    : Objects.requireNonNull(
                                    known.remove(known.keySet().iterator().next()))
                            .slot();
            rates = new FlowRates(equation, key, slot);
            known.put(key, rates);
        }
        return rates;
    }

    /** The flow has changed at times that are known. */
    public void forget() {
        known.clear();
    }

    /** Multiplies the heat so far by a factor, or forgets it if that is 0. */
    public void scale(double factor) {
        for (Field field : List.of(gain(equation.fields()), entering(equation.fields()))) {
            chunk.assign(field, factor == 0 ? Expression.of(0) : field.times(factor));
        }
    }

    /** Adds a multiple of the heat at a time and at the u that the chunk holds, which it reads two cells beyond its own. */
    public void addHeat(Moment time, double weight) {
        FlowRates rates = at(time);
        equation.updateConduction(time);
        double[] atBoundary = equation.boundaries().gather(u);
        List<Field> scratch = scratch(equation.fields());
        Field slope = scratch.get(2);
        Field level =
                EnthalpyLaw.isLinear(equation.model()) ? u : equation.fields().level();
        if (!level.equals(u)) {
            chunk.assign(level, equation.enthalpy().level(u));
        }
        for (Axis axis : geometry.grid().axes()) {
            Expression below = riseBeyond(Side.low(axis), level, atBoundary, scratch.get(0));
            Expression above = riseBeyond(Side.high(axis), level, atBoundary, scratch.get(1));
            chunk.assign(slope, riseToFace(axis, below.negated(), above));
            for (Side side : Side.of(axis)) {
                Expression inflow = rates.inflow(side);
                Expression isInner = geometry.solidBeyond(side);
                Expression beyond = side.high() ? above : below;
                // The face's level less the cell's, from the upwind side. An outlet carries its cell's.
                Expression incoming = beyond.minus(
                        geometry.beyond(slope, side).times(side.sign()).where(isInner));
                Expression rise =
                        incoming.where(inflow, slope.times(side.sign()).where(isInner));
                add(gain(equation.fields()), weight, inflow.times(rise));
                add(
                        entering(equation.fields()),
                        weight,
                        Expression.of(0).where(isInner, inflow.times(level.plus(rise))));
            }
        }
        add(entering(equation.fields()), -weight, rates.net().times(level));
    }

    private static boolean variesInTime(HeatModel model) {
        return Dependence.flow(model).anyMatch(part -> part.dependsOn(Quantity.Variable.TIME));
    }

    /** From each cell's level to its neighbour's on a side or, where it has none, to that of its surface. */
    private Expression riseBeyond(Side side, Field level, double[] atBoundary, Field field) {
        equation.boundaries().writeSurfaceRises(side, atBoundary, field);
        Expression toSurface = level.equals(u)
                ? field
                : equation.enthalpy().level(u.plus(field)).minus(level);
        chunk.assign(field, geometry.beyond(level, side).minus(level).where(geometry.solidBeyond(side), toSurface));
        return field;
    }

    /** From a cell's centre to its high face: the central slope, held so that neither face reaches a neighbour. */
    private Expression riseToFace(Axis axis, Expression before, Expression after) {
        Expression width = geometry.width(axis);
        Expression span = Side.of(axis).stream()
                .map(side -> geometry.beyond(width, side).where(geometry.solidBeyond(side)))
                .reduce(width.times(2), Expression::plus);
        Expression central = width.over(span).times(before.plus(after));
        Expression rising = central.min(before.min(after).times(STEEPEST)).max(Expression.of(0));
        Expression falling = central.max(before.max(after).times(STEEPEST)).min(Expression.of(0));
        return rising.plus(falling).where(geometry.solid());
    }

    private void add(Field field, double weight, Expression watts) {
        chunk.assign(field, field.plus(watts.times(weight)));
    }
}
