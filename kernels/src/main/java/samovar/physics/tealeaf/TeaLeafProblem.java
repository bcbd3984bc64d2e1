package samovar.physics.tealeaf;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import samovar.chunk.Chunk;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.device.FieldList;
import samovar.device.Operator;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.grid.Side;
import samovar.physics.Diffusant;
import samovar.physics.Integrator;
import samovar.physics.Legend;
import samovar.physics.Problem;
import samovar.physics.Variable;
import samovar.reduce.StepLimit;
import samovar.result.EnergyImbalance;
import samovar.result.Results;
import samovar.result.Statistics;
import samovar.solver.Solver;

/**
 * TeaLeaf's problem: backward Euler for u = ρ e on a uniform grid between insulating walls. Since dt and ρ never
 * change, neither does the operator: m = 1, and K = dt/h² · ½ (1/w_p + 1/w_q) between cells p and q.
 *
 * @param states in the order of painting; the first covers the whole grid
 * @param checksResidual whether each step keeps its b, to work out {@link DeckResults#trueResidual}
 */
public record TeaLeafProblem(
        Grid grid, List<DeckState> states, Coefficient coefficient, DeckSchedule schedule, boolean checksResidual)
        implements Problem {
    /** As many as a label can tell apart. */
    public static final int MOST_STATES = Character.MAX_VALUE + 1;

    /** The place of each cell's state. */
    private static final Field STATE = Field.ofLabels("state");

    public TeaLeafProblem {
        states = List.copyOf(states);
    }

    /** dt/h². */
    @Override
    public double coupling(Axis axis) {
        double width = grid.spacing(axis).width(0);
        return schedule.timestep() / (width * width);
    }

    @Override
    public FieldList fields() {
        return FieldList.of(Operator.MAIN, Field.U, STATE).and(checksResidual ? List.of(Field.B) : List.of());
    }

    @Override
    public void load(Chunk chunk) {
        StatePainter painter = painter();
        chunk.forEachTile(tile -> chunk.writeLabels(STATE, tile, painter.paint(tile)));
        chunk.assign(Operator.MAIN.diagonal(), Expression.of(1));
        chunk.assign(Field.U, byState(DeckState::u));
        Expression conductivity = byState(coefficient::conductivity);
        for (Axis axis : Axis.ALL) {
            if (grid.shape().hasFaces(axis)) {
                chunk.assign(
                        Operator.MAIN.conductance(axis),
                        conductivity.beyond(Side.low(axis)).plus(conductivity).times(0.5 * coupling(axis)));
            }
        }
        chunk.limitStep(new StepLimit(
                schedule.timestep(), "initial_timestep", chunk.own().lo()));
    }

    @Override
    public boolean isSteady() {
        return false;
    }

    @Override
    public double shareDone(int steps, double time) {
        return Math.min(1, steps / expectedSolves());
    }

    @Override
    public double expectedSolves() {
        return Math.max(1, Math.min(schedule.endStep(), schedule.endTime() / schedule.timestep()));
    }

    @Override
    public Legend legend() {
        List<String> names = IntStream.rangeClosed(1, states.size())
                .mapToObj(n -> "state " + n)
                .toList();
        return new Legend("temperature", Legend.PURE, Legend.PURE, Legend.PURE, Legend.PURE, names, Diffusant.HEAT);
    }

    @Override
    public Expression temperature(Chunk chunk) {
        return Field.U;
    }

    @Override
    public Field labels() {
        return STATE;
    }

    @Override
    public double[] read(Chunk chunk, Variable variable, Box box) {
        return chunk.read(
                switch (variable) {
                    case TEMPERATURE -> Field.U;
                    case MATERIAL -> STATE;
                    default -> flux(variable.axis());
                },
                box);
    }

    @Override
    public Results unknownResults() {
        return new DeckResults(Statistics.unknown(grid), null, new FieldSummary(0, 0, 0, 0), new EnergyImbalance(0));
    }

    @Override
    public Integrator start(Solver solver) {
        return new TeaLeafIntegrator(this, solver);
    }

    /** The mean of that through a cell's two faces, whose conductance per unit area is K h / dt. */
    private Expression flux(Axis axis) {
        if (!grid.shape().hasFaces(axis)) {
            return Expression.of(0);
        }
        Field faces = Operator.MAIN.conductance(axis);
        Side high = Side.high(axis);
        return faces.times(Field.U.beyond(Side.low(axis)).minus(Field.U))
                .plus(faces.beyond(high).times(Field.U.minus(Field.U.beyond(high))))
                .times(0.5 * grid.spacing(axis).width(0) / schedule.timestep());
    }

    /** A property of each cell's state. */
    public Expression byState(ToDoubleFunction<DeckState> property) {
        return STATE.lookUp(states.stream().mapToDouble(property).toArray());
    }

    StatePainter painter() {
        return new StatePainter(grid, states);
    }

    double cellVolume() {
        return grid.spacings().stream().mapToDouble(axis -> axis.width(0)).reduce(1, (a, b) -> a * b);
    }
}
