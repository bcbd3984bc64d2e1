package samovar.physics.heat;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.chunk.Halo;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.device.FieldList;
import samovar.device.Operator;
import samovar.grid.Axis;
import samovar.grid.Index;
import samovar.grid.Side;
import samovar.physics.connectivity.ConnectedParts;
import samovar.physics.connectivity.PartMarks;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.FlowRates;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.geometry.CellMetrics;
import samovar.physics.model.Flow;
import samovar.physics.model.HeatModel;
import samovar.solver.LinearSystem;
import samovar.solver.Solver;

/**
 * Takes the divergence out of a confined flow, by adding the gradient of a pressure p: the nearest flow without any. What
 * enters through a wall stays as it was given. Where the flow leaves through one, p is 0.
 */
final class FlowBalance {
    private static final Operator OPERATOR = new Operator("flow");
    private static final Field PRESSURE = Field.of("pressure");
    private static final Field EXCESS = Field.of("excess");

    // The marks of a connected part.
    private static final int OUTLET = 1;
    private static final int INLET = 2;
    private static final int MOVES = 4;

    /** A flow through a wall below this share of the greatest through any face is taken for none. */
    private static final double TRICKLE = 1e-6;

    /** A part with no outlet needs a leak to have a pressure. It is this share of the conductance across the whole grid. */
    private static final double LEAK = 0.1;

    /** Each pass takes away all but about a hundredth of what the last one leaked. */
    private static final int LEAKY_PASSES = 5;

    private FlowBalance() {}

    static FieldList fields(HeatModel model) {
        return confinement(model) == null ? FieldList.NONE : FieldList.of(OPERATOR, PRESSURE, EXCESS);
    }

    /** Leaves the pattern of a model's flow on the chunks, if it is confined. A few jobs and a solve, or a few. */
    static void run(Chunks chunks, HeatModel model, Solver solver) {
        if (confinement(model) == null) {
            return;
        }
        boolean hasClosedPart = pose(chunks, model).hasPart(MOVES, OUTLET);
        LinearSystem system = solver.prepare(chunks, OPERATOR);
        for (int pass = 0; pass < (hasClosedPart ? LEAKY_PASSES : 1); pass++) {
            Halo.of(EXCESS).exchangeAfter(chunks, chunk -> {
                chunk.assign(PRESSURE, Expression.of(0));
                chunk.assign(EXCESS, overSides(chunk, side -> pattern(chunk, side)));
            });
            system.solve(chunks, PRESSURE, EXCESS, solve -> {});
            chunks.run(FlowBalance::correct);
        }
    }

    /** Sets the flow as it is given, and the operator. A flow with no way out is refused. */
    static PartMarks pose(Chunks chunks, HeatModel model) {
        double trickle = TRICKLE
                * chunks.apply(chunk -> {
                            DiffusionEquation equation = DiffusionEquation.of(chunk);
                            equation.advection().samplePattern();
                            return equation.checked(chunk.maxima(overSides(
                                            chunk, side -> pattern(chunk, side).abs()))
                                    .get(0));
                        })
                        .orRefuse()
                        .value();
        PartMarks parts = ConnectedParts.find(chunks, OPERATOR, chunk -> marks(chunk, trickle));
        if (parts.hasPart(INLET, OUTLET)) {
            Index cell = chunks.apply(chunk -> chunk.maxima(
                                    ConnectedParts.where(marks -> (marks & (INLET | OUTLET)) == INLET))
                            .get(0))
                    .cell();
            throw Objects.requireNonNull(confinement(model))
                    .origin()
                    .refuse(
                            "the flow enters the part that holds " + CellMetrics.describe(model.grid(), cell)
                                    + ", and has no way out. It leaves only where flow.velocity points out through a wall of the grid");
        }
        double across = model.grid().axes().stream()
                .mapToInt(axis -> model.grid().spacing(axis).cells())
                .sum();
        Halo.of(OPERATOR.diagonal()).exchangeAfter(chunks, chunk -> {
            Expression leak = overSides(chunk, side -> conductance(chunk, side)).times(LEAK / (across * across));
            chunk.assign(
                    OPERATOR.diagonal(),
                    overSides(chunk, side -> outlet(chunk, side))
                            .where(ConnectedParts.where(marks -> (marks & OUTLET) != 0), leak));
        });

        return parts;
    }

    static Flow.@Nullable Confinement confinement(HeatModel model) {
        Flow flow = model.flow();
        return flow == null ? null : flow.confinement();
    }

    private static List<Expression> marks(Chunk chunk, double trickle) {
        DiffusionEquation equation = DiffusionEquation.of(chunk);
        CellGeometry geometry = equation.geometry();
        Expression moving = equation.advection().moving();
        for (Axis axis : geometry.axesWithFaces()) {
            Side low = Side.low(axis);
            Expression width = geometry.width(axis);
            chunk.assign(
                    OPERATOR.conductance(axis),
                    equation.advection()
                            .perSpeed(low)
                            .times(2)
                            .over(width.plus(width.beyond(low)))
                            .where(moving)
                            .where(moving.beyond(low)));
        }
        for (Side side : FlowRates.sides(geometry.grid())) {
            Field flow = pattern(chunk, side);
            chunk.assign(
                    flow,
                    flow.where(
                            geometry.hasNeighbour(side), flow.where(flow.abs().plus(-trickle))));
        }
        return List.of(
                overSides(chunk, side -> outlet(chunk, side)),
                overSides(
                        chunk,
                        side -> Expression.of(0)
                                .where(
                                        geometry.hasNeighbour(side),
                                        pattern(chunk, side).max(Expression.of(0)))),
                moving);
    }

    private static void correct(Chunk chunk) {
        DiffusionEquation equation = DiffusionEquation.of(chunk);
        for (Side side : FlowRates.sides(equation.model().grid())) {
            Expression drawn = conductance(chunk, side)
                    .times(equation.geometry().beyond(PRESSURE, side).minus(PRESSURE));
            chunk.assign(
                    pattern(chunk, side),
                    pattern(chunk, side).plus(drawn).minus(outlet(chunk, side).times(PRESSURE)));
        }
        equation.advection().forget();
    }

    /** From each cell to a wall through which the flow leaves. */
    private static Expression outlet(Chunk chunk, Side side) {
        DiffusionEquation equation = DiffusionEquation.of(chunk);
        CellGeometry geometry = equation.geometry();
        Expression open = equation.advection().perSpeed(side).times(2).over(geometry.width(side.axis()));
        return Expression.of(0)
                .where(
                        geometry.hasNeighbour(side),
                        open.where(pattern(chunk, side).negated()));
    }

    private static Expression conductance(Chunk chunk, Side side) {
        Field low = OPERATOR.conductance(side.axis());
        return !DiffusionEquation.of(chunk).geometry().axesWithFaces().contains(side.axis())
                ? Expression.of(0)
                : side.high() ? low.beyond(side) : low;
    }

    private static Field pattern(Chunk chunk, Side side) {
        return FlowRates.pattern(DiffusionEquation.of(chunk).fields(), side);
    }

    private static Expression overSides(Chunk chunk, Function<Side, Expression> term) {
        return FlowRates.sides(DiffusionEquation.of(chunk).model().grid()).stream()
                .map(term)
                .reduce(Expression.of(0), Expression::plus);
    }
}
