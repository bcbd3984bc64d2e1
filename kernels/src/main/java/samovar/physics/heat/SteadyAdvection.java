package samovar.physics.heat;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.chunk.Decomposition;
import samovar.chunk.Halo;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.device.Operator;
import samovar.grid.Axis;
import samovar.grid.Grid;
import samovar.grid.Side;
import samovar.physics.equation.Advection;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.EquationFields;
import samovar.physics.equation.Fault;
import samovar.physics.equation.FlowRates;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.integral.Moment;
import samovar.reduce.Done;

/**
 * One iteration on a steady state with a flow, whose matrix is not symmetric. Jacobi sweeps of the upwind equations carry
 * the residual downstream, a cell at most with each. What they leave is smooth along the flow, and a solve of the
 * symmetric operator spreads that. In it the flow is a sink, of the rate at which the sweeps relax a cell.
 */
final class SteadyAdvection {
    // Each sweep sets δ = drive + Σ share · δ_neighbour, from one field of the two into the other.
    private static final Field DRIVE = Field.of("drive");
    private static final List<Field> CORRECTIONS = List.of(Field.of("correction-0"), Field.of("correction-1"));

    private SteadyAdvection() {}

    static List<Field> fields(Grid grid) {
        return Stream.of(List.of(DRIVE), CORRECTIONS, shares(grid))
                .flatMap(List::stream)
                .toList();
    }

    /** Takes chunks whose terms are set at U without the flow. Moves U, and sets m and b. Some jobs, each with a shuffle. */
    static @Nullable Fault pose(Chunks chunks, Grid grid, Moment moment) {
        Halo rule =
                Halo.of(Stream.concat(Stream.of(DRIVE), shares(grid).stream()).toArray(Field[]::new));
        Fault fault = chunks.exchange(
                        chunk -> {
                            prepare(DiffusionEquation.of(chunk), moment);
                            return rule.strips(chunk);
                        },
                        (chunk, messages) -> {
                            rule.fill(chunk, messages);
                            return DiffusionEquation.of(chunk).checked(Done.DONE);
                        })
                .fault();
        Decomposition cuts = chunks.decomposition();
        int sweeps = sweeps(grid);
        int most = Axis.ALL.stream()
                .filter(cuts.layout()::isCut)
                .mapToInt(cuts.halo()::get)
                .min()
                .orElse(sweeps);
        for (int done = 0; done < sweeps; done += most) {
            int from = done;
            int to = Math.min(sweeps, done + most);
            Halo.of(CORRECTIONS.get(to % 2)).exchangeAfter(chunks, chunk -> sweep(chunk, grid, from, to));
        }
        Halo.of(Field.B, Operator.MAIN.diagonal())
                .exchangeAfter(chunks, chunk -> finish(DiffusionEquation.of(chunk), moment));
        return fault;
    }

    /** Enough to cross the grid. */
    private static int sweeps(Grid grid) {
        return grid.axes().stream().mapToInt(axis -> grid.spacing(axis).cells()).sum();
    }

    private static void prepare(DiffusionEquation equation, Moment moment) {
        Chunk chunk = equation.chunk();
        equation.advection().scale(0);
        equation.advection().addHeat(moment, 1);
        Field residual = Operator.MAIN.residual();
        chunk.kernels(Operator.MAIN).residual(Field.U, Field.B);
        Field diagonal = CORRECTIONS.get(1);
        chunk.assign(diagonal, diagonal(equation, moment));
        chunk.assign(
                DRIVE,
                residual.plus(Advection.gain(equation.fields())).over(diagonal).where(diagonal));
        for (Side side : FlowRates.sides(equation.model().grid())) {
            Expression drawn = equation.conduction().conductance(side).plus(upwind(equation, moment, side));
            chunk.assign(share(side), drawn.over(diagonal).where(diagonal));
        }
        chunk.assign(CORRECTIONS.get(0), Expression.of(0));
    }

    private static void sweep(Chunk chunk, Grid grid, int from, int to) {
        CellGeometry geometry = DiffusionEquation.of(chunk).geometry();
        for (int n = from; n < to; n++) {
            Field last = CORRECTIONS.get(n % 2);
            chunk.assign(
                    CORRECTIONS.get(1 - n % 2),
                    FlowRates.sides(grid).stream()
                            .map(side -> share(side).times(geometry.beyond(last, side)))
                            .reduce(DRIVE, Expression::plus));
        }
    }

    private static void finish(DiffusionEquation equation, Moment moment) {
        Chunk chunk = equation.chunk();
        EquationFields fields = equation.fields();
        Grid grid = equation.model().grid();
        Field correction = CORRECTIONS.get(sweeps(grid) % 2);
        Expression carried = FlowRates.sides(grid).stream()
                .map(side ->
                        upwind(equation, moment, side).times(equation.geometry().beyond(correction, side)))
                .reduce(Advection.gain(fields).minus(inflow(equation, moment).times(correction)), Expression::plus);
        chunk.assign(Field.B, carried.plus(fields.load()));
        Field sink = DRIVE;
        chunk.assign(sink, diagonal(equation, moment).times(1.0 / sweeps(grid)).min(inflow(equation, moment)));
        chunk.assign(Field.U, Field.U.plus(correction));
        chunk.assign(Field.B, Field.B.plus(sink.times(Field.U)));
        chunk.assign(Operator.MAIN.diagonal(), fields.exchangeConductance().plus(sink));
    }

    /** Of the upwind equations. */
    private static Expression diagonal(DiffusionEquation equation, Moment moment) {
        return FlowRates.sides(equation.model().grid()).stream()
                .map(equation.conduction()::conductance)
                .reduce(inflow(equation, moment).plus(equation.fields().exchangeConductance()), Expression::plus);
    }

    /** The W/K that the flow brings each cell. */
    private static Expression inflow(DiffusionEquation equation, Moment moment) {
        return equation.advection()
                .at(moment)
                .inflow()
                .times(equation.enthalpy().slope(Field.U));
    }

    /** Those of them that come from its neighbour on a side. */
    private static Expression upwind(DiffusionEquation equation, Moment moment, Side side) {
        CellGeometry geometry = equation.geometry();
        return equation.advection()
                .at(moment)
                .inflow(side)
                .max(Expression.of(0))
                .times(geometry.beyond(equation.enthalpy().slope(Field.U), side))
                .where(geometry.solidBeyond(side));
    }

    private static List<Field> shares(Grid grid) {
        return FlowRates.sides(grid).stream().map(SteadyAdvection::share).toList();
    }

    private static Field share(Side side) {
        return Field.of("share-" + Side.ALL.indexOf(side));
    }
}
