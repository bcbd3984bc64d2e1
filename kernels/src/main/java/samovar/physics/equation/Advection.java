package samovar.physics.equation;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import samovar.chunk.Attachment;
import samovar.chunk.Chunk;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.grid.Axis;
import samovar.grid.Side;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.integral.Moment;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Quantity;

/** The heat −∇·(ρc v T) that a flow brings a chunk's cells, by limited upwind differences on the device. */
public final class Advection {
    /**
     * How far towards a neighbour's temperature a face's may go. At 1, which is the monotonised central limiter, a cell
     * can be handed its own temperature, and then never settles.
     */
    private static final double STEEPEST = 0.75;

    /**
     * A cell whose inflow and outflow differ by less than this share has no divergence, only an error of quadrature.
     * That would otherwise act as a source in proportion to the absolute temperature.
     */
    private static final double BALANCED = 1e-9;

    private final DiffusionEquation equation;
    private final Chunk chunk;
    private final CellGeometry geometry;
    private final Field u;

    /** The flow at the last two times asked for, which are those of the two ends of a step; the latest comes last. */
    private final Map<Double, FlowRates> known = new LinkedHashMap<>(4, 1, true);

    private Advection(DiffusionEquation equation) {
        this.equation = equation;
        this.chunk = equation.chunk();
        this.geometry = equation.geometry();
        this.u = equation.fields().unknown();
    }

    /** For an equation whose model has a flow. */
    public static Advection of(DiffusionEquation equation) {
        Attachment<Advection> key =
                new Attachment<>(Advection.class, equation.fields().operator().name());
        return equation.chunk().attachment(key, () -> new Advection(equation));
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
        return needed;
    }

    /** The watts that {@link #addHeat} has brought each cell. */
    public static Field gain(EquationFields fields) {
        return fields.named("advected");
    }

    /** The part of those that came through a wall or from void. Over the grid, the two have the same sum. */
    public static Field entering(EquationFields fields) {
        return fields.named("entering");
    }

    static List<Field> scratch(EquationFields fields) {
        return Stream.of("low", "high", "slope").map(fields::named).toList();
    }

    public FlowRates at(double time) {
        double key = variesInTime(equation.model()) ? time : 0;
        FlowRates rates = known.get(key);
        if (rates == null) {
            int slot = known.size() < 2
                    ? known.size()
                    : Objects.requireNonNull(
                                    known.remove(known.keySet().iterator().next()))
                            .slot();
            rates = new FlowRates(equation, time, slot);
            known.put(key, rates);
        }
        return rates;
    }

    /** The flow has changed at times that are known. */
    void forget() {
        known.clear();
    }

    /** Multiplies the heat so far by a factor, or forgets it if that is 0. */
    public void scale(double factor) {
        for (Field field : List.of(gain(equation.fields()), entering(equation.fields()))) {
            chunk.assign(field, factor == 0 ? Expression.of(0) : field.times(factor));
        }
    }

    /** Adds a multiple of the heat at a time and at the u that the chunk holds, which it reads two cells beyond its own. */
    public void addHeat(double time, double weight) {
        FlowRates rates = at(time);
        equation.updateConduction(Moment.at(time));
        double[] atBoundary = equation.boundaries().gather(u);
        List<Field> scratch = scratch(equation.fields());
        Field slope = scratch.get(2);
        Expression temperature = u.plus(equation.reference());
        for (Axis axis : geometry.grid().axes()) {
            Expression below = riseBeyond(Side.low(axis), atBoundary, scratch.get(0));
            Expression above = riseBeyond(Side.high(axis), atBoundary, scratch.get(1));
            chunk.assign(slope, riseToFace(axis, below.negated(), above));
            for (Side side : Side.of(axis)) {
                Expression inflow = rates.inflow(side);
                Expression isInner = geometry.solidBeyond(side);
                Expression beyond = side.high() ? above : below;
                // The face's temperature less the cell's, from the upwind side. An outlet carries its cell's.
                Expression incoming = beyond.minus(
                        geometry.beyond(slope, side).times(side.sign()).where(isInner));
                Expression rise =
                        incoming.where(inflow, slope.times(side.sign()).where(isInner));
                add(gain(equation.fields()), weight, inflow.times(rise));
                add(
                        entering(equation.fields()),
                        weight,
                        Expression.of(0).where(isInner, inflow.times(temperature.plus(rise))));
            }
        }
        Expression net = Side.ALL.stream().map(rates::inflow).reduce(Expression.of(0), Expression::plus);
        add(
                gain(equation.fields()),
                weight,
                net.times(temperature).where(net.abs().minus(rates.outflow().times(BALANCED))));
    }

    private static boolean variesInTime(HeatModel model) {
        return Dependence.flow(model).anyMatch(part -> part.dependsOn(Quantity.Variable.TIME));
    }

    /** From each cell's u to its neighbour's on a side or, where it has none, to that of its surface. */
    private Expression riseBeyond(Side side, double[] atBoundary, Field field) {
        equation.boundaries().writeSurfaceRises(side, atBoundary, field);
        chunk.assign(field, geometry.beyond(u, side).minus(u).where(geometry.solidBeyond(side), field));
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
