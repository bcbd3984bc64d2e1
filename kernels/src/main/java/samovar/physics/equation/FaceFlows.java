package samovar.physics.equation;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.grid.Side;
import samovar.grid.Spacing;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.geometry.CellMetrics;
import samovar.physics.geometry.PlacedModel;
import samovar.physics.integral.GaussRule;
import samovar.physics.model.Flow;
import samovar.physics.model.Quantity;
import samovar.physics.model.ValueRange;
import samovar.reduce.Extreme;

/** The ρc v A that a given velocity brings each cell through its faces. It overwrites {@link Advection#scratch}. */
record FaceFlows(DiffusionEquation equation, Flow flow, Sampler sampler) {
    /** With this rule, what enters a cell in a smooth flow without divergence is what leaves, to the eighth order. */
    private static final GaussRule RULE = GaussRule.FOUR;

    /** A speed below this share of those through the cell's other faces is rounding. */
    private static final double STILL = 1e-9;

    /** A field that is this many times as large one cell further in is on its way to 0 at the wall. */
    private static final double DYING = 2.5;

    /** 1 in the cells that move. */
    static Expression moving(DiffusionEquation equation) {
        Flow flow = Objects.requireNonNull(equation.model().flow());
        return equation.geometry().materials().lookUp(label -> flow.moves(PlacedModel.material(label)) ? 1 : 0);
    }

    /** The W/K that a speed of 1 m/s takes through each cell's face on a side, were it open. */
    static Expression perSpeed(DiffusionEquation equation, Side side) {
        CellGeometry geometry = equation.geometry();
        Expression heat = equation.enthalpy().heatPerVolume();

        Expression isInner = geometry.solidBeyond(side);
        return heat.plus(geometry.beyond(heat, side))
                .times(0.5)
                .where(isInner, heat)
                .times(geometry.flowArea(side));
    }

    /**
     * Sets a field for each side. A face with solid on one side only is open, at a wall and at void alike, but a
     * confined flow leaves its material only through the grid's walls.
     */
    void write(Function<Side, Field> inflows) {
        CellGeometry geometry = equation.geometry();
        List<Field> scratch = Advection.scratch(equation.fields());
        for (Axis axis : geometry.grid().axes()) {
            List<Expression> own =
                    List.of(through(Side.low(axis), scratch.get(0)), through(Side.high(axis), scratch.get(1)));
            for (Side side : Side.of(axis)) {
                Expression velocity = onFace(side, own.get(side.high() ? 1 : 0), own.get(side.high() ? 0 : 1));
                Expression isOpen = flow.confinement() == null
                        ? moving(equation)
                        : geometry.beyond(moving(equation), side)
                                .where(geometry.hasNeighbour(side), Expression.of(1))
                                .where(moving(equation));
                equation.chunk()
                        .assign(
                                inflows.apply(side),
                                perSpeed(equation, side)
                                        .times(velocity)
                                        .times(-side.sign())
                                        .where(isOpen));
            }
        }
        if (flow.confinement() == null) {
            FlowRates.sides(geometry.grid()).forEach(side -> refuseCrossing(side, inflows));
        }
    }

    /** The mean of the values on the two sides of a face, where both are solid. */
    private Expression onFace(Side side, Expression own, Expression neighbours) {
        CellGeometry geometry = equation.geometry();
        Quantity velocity = flow.velocity().get(side.axis().ordinal());
        Expression atEnd = own;
        if (velocity.dependsOn(Quantity.Variable.SPACE) && Axis.ALL.stream().noneMatch(velocity::variesAlong)) {
            atEnd = own.where(own.squared().times(DYING).minus(own.times(geometry.beyond(own, side.opposite()))));
        }
        return own.plus(geometry.beyond(neighbours, side)).times(0.5).where(geometry.solidBeyond(side), atEnd);
    }

    private void refuseCrossing(Side side, Function<Side, Field> inflows) {
        CellGeometry geometry = equation.geometry();
        if (equation.model().materials().size() == 1) {
            return;
        }
        Expression all = FlowRates.sides(geometry.grid()).stream()
                .map(other -> inflows.apply(other).abs())
                .reduce(Expression.of(0), Expression::plus);
        Expression crosses = Expression.of(1)
                .where(inflows.apply(side).minus(all.times(STILL)))
                .where(geometry.otherBeyond(side))
                .where(geometry.solidBeyond(side));
        Extreme first = equation.chunk().maxima(crosses).get(0);
        if (first.value() > 0) {
            Box cell = Box.around(first.cell());
            String into = name(equation.chunk().read(CellGeometry.MATERIALS, cell)[0]);
            String from = name(equation.chunk().read(CellGeometry.MATERIALS.beyond(side), cell)[0]);
            sampler.report(new Fault(
                    first.cell(),
                    flow.velocity().get(side.axis().ordinal()).origin(),
                    "the flow runs from " + from + " into " + into + " in "
                            + CellMetrics.describe(geometry.grid(), first.cell())
                            + ". Set flow.material to the one that moves, and it will flow round the others",
                    false));
        }
    }

    private String name(double label) {
        return equation.model()
                .materials()
                .get(PlacedModel.material((int) label))
                .name();
    }

    /** The mean velocity along a side's axis through each moving cell's face. The values may be left in the field. */
    private Expression through(Side side, Field field) {
        Quantity velocity = flow.velocity().get(side.axis().ordinal());
        if (Sampler.isUniform(velocity)) {
            return Expression.of(sampler.value(velocity, ValueRange.FINITE));
        }
        equation.chunk().forEachTile(tile -> equation.chunk().write(field, tile, means(velocity, side, tile)));
        return field;
    }

    private double[] means(Quantity velocity, Side side, Box tile) {
        Grid grid = equation.geometry().grid();
        List<Axis> along = grid.axes().stream()
                .filter(axis -> axis != side.axis() && velocity.variesAlong(axis))
                .toList();
        char[] materials = equation.geometry().materials().read(tile);
        double[] means = new double[tile.length()];
        for (int point = 0; point < Math.pow(RULE.points(), along.size()); point++) {
            double[] shares = {0.5, 0.5, 0.5};
            shares[side.axis().ordinal()] = side.high() ? 1 : 0;
            double weight = 1;
            for (int n = 0, digits = point; n < along.size(); n++, digits /= RULE.points()) {
                shares[along.get(n).ordinal()] = RULE.place(digits % RULE.points(), 0, 1);
                weight *= RULE.weight(digits % RULE.points());
            }
            Sampler.Values values =
                    sampler.at(velocity, ValueRange.FINITE, tile, axis -> inside(tile, axis, shares[axis.ordinal()]));
            double[] girths = along.contains(Axis.X) ? girths(tile, shares[0]) : new double[] {1};
            for (int at = 0; at < means.length; at++) {
                means[at] += flow.moves(PlacedModel.material(materials[at]))
                        ? weight * girths[at % girths.length] * values.at(at)
                        : 0;
            }
        }
        return means;
    }

    /** How much a place a share of the way along each cell's x counts: more, further out along a radius. */
    private double[] girths(Box tile, double share) {
        Grid grid = equation.geometry().grid();
        Spacing x = grid.spacing(Axis.X);
        return CellMetrics.along(
                tile,
                Axis.X,
                cell -> grid.coordinates().girth((1 - share) * x.edge(cell) + share * x.edge(cell + 1))
                        / grid.coordinates().meanGirth(x.edge(cell), x.edge(cell + 1)));
    }

    /** The positions that lie a share of the way through each cell. */
    private double[] inside(Box tile, Axis axis, double share) {
        Spacing spacing = equation.geometry().grid().spacing(axis);
        return CellMetrics.along(tile, axis, cell -> (1 - share) * spacing.edge(cell) + share * spacing.edge(cell + 1));
    }
}
