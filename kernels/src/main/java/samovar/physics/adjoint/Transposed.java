package samovar.physics.adjoint;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.chunk.Halo;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.device.Operator;
import samovar.grid.Axis;
import samovar.grid.Shape;
import samovar.grid.Side;
import samovar.physics.equation.Dependence;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.EnthalpyLaw;
import samovar.physics.equation.ModelStatistics;
import samovar.physics.heat.HeatProblem;
import samovar.physics.integral.Moment;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Quantity;
import samovar.reduce.Any;
import samovar.reduce.Done;
import samovar.solver.ConvergenceException;
import samovar.solver.LinearSystem;
import samovar.solver.Solver;

/**
 * Solves the transposed equations of a stage or a steady state, (A − N) λ = b, at the U that the chunks hold. A is the
 * symmetric operator, and N what terms that follow T add to its Jacobian. Without those, that is one solve. With them,
 * BiCGStab solves (1 − A⁻¹N) λ = A⁻¹b, which is close to the identity on any grid.
 */
final class Transposed {
    static final Field LAMBDA = Field.of("adjoint");
    static final Field RIGHT = Field.of("adjoint-load");

    /** The step of a difference in u, as a share of the temperatures. */
    private static final double NUDGE = 1e-5;

    private static final double TOLERANCE = 1e-8;
    private static final int MOST_ITERATIONS = 200;

    /** d(load − G u)/du + G. */
    private static final Field OWN = Field.of("adjoint-own");

    // BiCGStab's vectors. The first keeps u while N is worked out.
    private static final Field R = Field.of("adjoint-r");
    private static final Field SHADOW = Field.of("adjoint-shadow");
    private static final Field P = Field.of("adjoint-p");
    private static final Field V = Field.of("adjoint-v");
    private static final Field T = Field.of("adjoint-t");

    private final HeatProblem problem;
    private final ModelStatistics statistics;
    private final Solver solver;
    private final Dependence onTemperature;
    private @Nullable LinearSystem system;
    private double length = Double.NaN;

    Transposed(HeatProblem problem, ModelStatistics statistics, Solver solver) {
        this.problem = problem;
        this.statistics = statistics;
        this.solver = solver;
        onTemperature = Dependence.of(problem.model(), Quantity.Variable.TEMPERATURE);
    }

    static List<Field> fields(HeatModel model) {
        Dependence onTemperature = Dependence.of(model, Quantity.Variable.TEMPERATURE);
        List<Field> fields = new ArrayList<>(List.of(LAMBDA, RIGHT));
        fields.addAll(onTemperature.any() ? List.of(OWN, R, SHADOW, P, V, T) : List.of());
        sides(model, onTemperature).forEach(side -> fields.add(skew(side)));
        return fields;
    }

    /** A change of u that is small beside it, and large beside its rounding. One job. */
    static double nudge(Chunks chunks, double reference) {
        double size = chunks.apply(chunk -> chunk.maxima(Field.U.abs()).get(0)).value() + 0.01 * Math.abs(reference);
        return NUDGE * (size == 0 ? 1 : size);
    }

    /** Takes b in {@link #RIGHT} and a guess in {@link #LAMBDA}, on whole windows. A steady state has no end to dt. */
    void solve(Chunks chunks, Moment moment, double dt) {
        ModelStatistics figures = statistics;
        List<Side> sides = sides(problem.model(), onTemperature);
        if (onTemperature.any()) {
            double nudge = nudge(chunks, problem.reference());
            chunks.run(chunk -> linearise(DiffusionEquation.of(chunk), figures, moment, sides, nudge));
        }
        boolean isKept = dt == length && EnthalpyLaw.isLinear(problem.model());
        length = dt;
        if (chunks.apply(chunk -> pose(DiffusionEquation.of(chunk), figures, moment, dt, isKept))
                        .holds()
                || system == null) {
            system = solver.prepare(chunks, Operator.MAIN);
        }
        system.solve(chunks, LAMBDA, RIGHT, solve -> {});
        if (onTemperature.any()) {
            iterate(chunks, sides);
        }
    }

    private void iterate(Chunks chunks, List<Side> sides) {
        double enough = TOLERANCE * TOLERANCE * dot(chunks, LAMBDA, LAMBDA);
        spread(chunks, sides, LAMBDA, R);
        chunks.run(chunk -> List.of(SHADOW, P).forEach(field -> chunk.assign(field, R)));
        double rho = dot(chunks, R, R);
        for (int iteration = 0; !(dot(chunks, R, R) <= enough); iteration++) {
            if (iteration == MOST_ITERATIONS || !Double.isFinite(rho)) {
                throw new ConvergenceException(
                        "the adjoint equations of the sensitivities did not converge: the case is close to having no solution, or a law of T is too steep");
            }
            apply(chunks, sides, P, V);
            double alpha = rho / dot(chunks, SHADOW, V);
            move(chunks, alpha, P, V);
            if (dot(chunks, R, R) <= enough) {
                return;
            }
            apply(chunks, sides, R, T);
            double omega = dot(chunks, T, R) / dot(chunks, T, T);
            move(chunks, omega, R, T);
            double next = dot(chunks, SHADOW, R);
            double beta = next / rho * (alpha / omega);
            chunks.run(chunk -> chunk.assign(P, R.plus(P.minus(V.times(omega)).times(beta))));
            rho = next;
        }
    }

    private static void move(Chunks chunks, double share, Field direction, Field image) {
        chunks.run(chunk -> {
            chunk.assign(LAMBDA, LAMBDA.plus(direction.times(share)));
            chunk.assign(R, R.minus(image.times(share)));
        });
    }

    /** out = (1 − A⁻¹N) in. */
    private void apply(Chunks chunks, List<Side> sides, Field in, Field out) {
        spread(chunks, sides, in, out);
        chunks.run(chunk -> chunk.assign(out, in.minus(out)));
    }

    /** out = A⁻¹N in. */
    private void spread(Chunks chunks, List<Side> sides, Field in, Field out) {
        Halo.of(RIGHT).exchangeAfter(chunks, chunk -> {
            Expression sum = OWN.times(in);
            for (Side side : sides) {
                // A cell is the high one of its low face, and the low one of the next cell's.
                Expression slope = side.high() ? skew(side.opposite()).beyond(side) : skew(side.opposite());
                sum = sum.plus(slope.times(in.beyond(side).minus(in)).times(side.sign()));
            }
            chunk.assign(RIGHT, sum);
            chunk.assign(out, Expression.of(0));
        });
        Objects.requireNonNull(system).solve(chunks, out, RIGHT, solve -> {});
    }

    private static double dot(Chunks chunks, Field one, Field other) {
        return chunks.apply(chunk -> chunk.sums(one.times(other)).get(0)).value();
    }

    /** Sets A, and says whether it has changed. */
    private static Any pose(
            DiffusionEquation equation, ModelStatistics statistics, Moment moment, double dt, boolean isKept) {
        equation.update(moment, statistics);
        boolean changed = equation.takeOperatorChange() || !isKept;
        if (changed && equation.fields().storesHeat()) {
            EnthalpyLaw law = equation.enthalpy();
            equation.chunk()
                    .assign(
                            Operator.MAIN.diagonal(),
                            law.capacity()
                                    .times(1 / dt)
                                    .times(law.slope(Field.U))
                                    .plus(equation.fields().exchangeConductance()));
        }
        return new Any(changed);
    }

    /** Finds N by central differences. A face's K depends on its two cells alone, so all cells of a colour move at once. */
    private static void linearise(
            DiffusionEquation equation, ModelStatistics statistics, Moment moment, List<Side> sides, double nudge) {
        Chunk chunk = equation.chunk();
        Field exchange = equation.fields().exchangeConductance();
        chunk.assign(R, Field.U);
        chunk.assign(OWN, Expression.of(0));
        sides.forEach(side -> chunk.assign(skew(side), Expression.of(0)));
        for (Expression colour : sides.isEmpty()
                ? List.of(Expression.of(1))
                : colours(chunk, equation.model().grid().shape())) {
            chunk.assign(P, colour);
            for (double step : new double[] {nudge, -nudge}) {
                chunk.assign(Field.U, R.plus(P.times(step)));
                equation.update(moment, statistics);
                chunk.assign(
                        OWN,
                        OWN.plus(equation.fields()
                                .load()
                                .minus(exchange.times(Field.U))
                                .times(P)
                                .times(0.5 / step)));
                for (Side side : sides) {
                    Side low = Side.low(side.axis());
                    Expression watts = equation.conduction()
                            .conductance(low)
                            .times(R.beyond(low).minus(R));
                    chunk.assign(
                            skew(side),
                            skew(side)
                                    .plus(watts.times(side.high() ? P : P.beyond(low))
                                            .times(0.5 / step)));
                }
            }
        }
        chunk.assign(Field.U, R);
        // A value that was out of range a nudge away is no fault of the case.
        equation.checked(Done.DONE);
        equation.update(moment, statistics);
        chunk.assign(OWN, OWN.plus(exchange));
    }

    /** 1 in the cells of each colour. No two neighbours share one, which takes a third on a ring of odd length. */
    private static List<Expression> colours(Chunk chunk, Shape shape) {
        Predicate<Axis> isOdd = axis -> shape.wraps(axis) && shape.cells().get(axis) % 2 == 1;
        int count = Axis.ALL.stream().anyMatch(isOdd) ? 3 : 2;
        Expression sum = Axis.ALL.stream()
                .map(axis -> chunk.profile(
                        axis, cell -> isOdd.test(axis) && cell == shape.cells().get(axis) - 1 ? 2 : cell % 2))
                .reduce(Expression.of(0), Expression::plus);
        return IntStream.range(0, count)
                .mapToObj(colour -> sum.lookUp(IntStream.rangeClosed(0, 6)
                        .mapToDouble(n -> n % count == colour ? 1 : 0)
                        .toArray()))
                .toList();
    }

    private static List<Side> sides(HeatModel model, Dependence onTemperature) {
        return Side.ALL.stream()
                .filter(side ->
                        onTemperature.conductance() && model.grid().shape().hasFaces(side.axis()))
                .toList();
    }

    /** (u_low − u_high) ∂K/∂u of each cell's low face, by the u of the cell on this side of that face. */
    private static Field skew(Side side) {
        return Field.of("adjoint-skew-" + Side.ALL.indexOf(side));
    }
}
