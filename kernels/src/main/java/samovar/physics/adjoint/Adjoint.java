package samovar.physics.adjoint;

import java.util.List;
import java.util.Map;
import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.chunk.Halo;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.grid.Side;
import samovar.physics.equation.Conduction;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.ModelStatistics;
import samovar.physics.equation.RobinCoefficients;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.heat.HeatProblem;
import samovar.physics.heat.Replay;
import samovar.physics.integral.Moment;
import samovar.physics.model.Origin;
import samovar.physics.readings.CellVariables;
import samovar.reduce.Done;
import samovar.solver.Solver;

/** The derivatives of one output. It starts from the state in which that is read, and works back to the start. */
final class Adjoint {
    private static final Field LAMBDA = Transposed.LAMBDA;
    private static final Field RIGHT = Transposed.RIGHT;

    private final Chunks chunks;
    private final HeatProblem problem;
    private final Output output;
    private final ModelStatistics statistics;
    private final Partials partials;

    Adjoint(Chunks chunks, HeatProblem problem, ModelStatistics statistics, Output output, List<Variation> variations) {
        this.chunks = chunks;
        this.problem = problem;
        this.output = output;
        this.statistics = statistics;
        partials = new Partials(chunks, output, problem.model(), statistics, problem.reference(), variations);
    }

    Partials partials() {
        return partials;
    }

    /** For a steady state, which the chunks hold. It leaves λ on them. */
    void ofSteadyState(Solver solver) {
        seed(0);
        backThroughSteadyState(solver, Moment.at(0), true);
    }

    /** For a sample between plates at 1 and 0. There λ is −u wherever heat passes, which takes no solve. */
    void ofSample() {
        chunks.run(chunk -> {
            DiffusionEquation equation = DiffusionEquation.of(chunk);
            Expression ties = Side.ALL.stream()
                    .map(equation.conduction()::conductance)
                    .reduce(equation.fields().exchangeConductance(), Expression::plus);
            chunk.assign(LAMBDA, Field.U.negated().where(ties));
        });
        Halo.of(LAMBDA).exchange(chunks);
        addSteadyTerm(Moment.at(0), true);
    }

    /** Takes the output's derivative by a steady state's u in {@link Transposed#RIGHT}. */
    void backThroughSteadyState(Solver solver, Moment moment, boolean reads) {
        if (Replay.hadFloatingParts(chunks)) {
            throw new Origin(problem.model().regionsOrigin().place(), "sensitivity")
                    .refuse(
                            "the case has a part that nothing cools or holds at a temperature, and the derivatives of such a steady state are not covered; give that part a boundary, or make it void");
        }
        chunks.run(chunk -> chunk.assign(LAMBDA, Expression.of(0)));
        new Transposed(problem, statistics, solver).solve(chunks, moment, Double.POSITIVE_INFINITY);
        addSteadyTerm(moment, reads);
    }

    /** Sets {@link Transposed#RIGHT} to the output's derivative by the U that the chunks hold, on whole windows. */
    void seed(double time) {
        double nudge = Transposed.nudge(chunks, problem.reference());
        Output read = output;
        ModelStatistics figures = statistics;
        if (!output.isLocal()) {
            Halo.of(RIGHT)
                    .exchangeAfter(chunks, chunk -> seed(DiffusionEquation.of(chunk), read, figures, time, nudge));
            return;
        }
        LocalReading reading = new LocalReading(chunks, output, problem, statistics, time);
        partials.add(reading);
        Map<Index, Double> gradient = reading.gradient(nudge);
        chunks.run(chunk -> {
            chunk.assign(RIGHT, Expression.of(0));
            gradient.forEach((cell, slope) -> chunk.assign(RIGHT, Expression.of(slope), Box.around(cell)));
        });
    }

    /** Each cell's part in a mean or a flow depends on its own u alone, so all cells move at once. */
    private static void seed(
            DiffusionEquation equation, Output output, ModelStatistics statistics, double time, double nudge) {
        Chunk chunk = equation.chunk();
        chunk.assign(LAMBDA, Field.U);
        chunk.assign(RIGHT, Expression.of(0));
        for (double step : new double[] {nudge, -nudge}) {
            chunk.assign(Field.U, LAMBDA.plus(step));
            equation.updateConduction(Moment.at(time));
            output.addParts(equation, statistics, 0.5 / step, RIGHT);
        }
        chunk.assign(Field.U, LAMBDA);
        equation.checked(Done.DONE);
    }

    private void addSteadyTerm(Moment moment, boolean reads) {
        chunks.run(chunk -> {
            Tape.of(chunk).put("steady", Field.U);
            Tape.of(chunk).put("adjoint", LAMBDA);
        });
        partials.add(chunks, List.of(new Partials.Term(null, moment, 1, "steady", "adjoint", null, reads)));
    }

    /**
     * Sets {@link CellVariables#SENSITIVITY} from a steady state's λ. A cell's conductivity counts in each of its faces by
     * the share of that face's resistance which is the cell's.
     */
    static void mapConductivity(DiffusionEquation equation, Output output) {
        Chunk chunk = equation.chunk();
        CellGeometry geometry = equation.geometry();
        Conduction conduction = equation.conduction();
        Field map = CellVariables.SENSITIVITY;
        chunk.assign(map, Expression.of(0));
        for (Side side : geometry.axesWithFaces().stream()
                .flatMap(axis -> Side.of(axis).stream())
                .toList()) {
            chunk.assign(
                    map,
                    map.plus(conduction
                            .conductance(side)
                            .times(conduction.riseToFace(side))
                            .times(LAMBDA.minus(LAMBDA.beyond(side)))));
        }
        double[] u = equation.boundaries().gather(Field.U);
        double[] lambda = equation.boundaries().gather(LAMBDA);
        double[] atSurfaces = new double[u.length];
        equation.boundaries().forEachGroup((condition, faces, first) -> {
            for (int face = 0; face < faces.size(); face++) {
                int cell = first + faces.cells()[face];
                RobinCoefficients robin = condition.robin(face, u[cell]);
                atSurfaces[cell] += (lambda[cell] + (output.isFlowOf(faces.boundary()) ? 1 : 0))
                        * faces.areas()[face]
                        * robin.inflow(u[cell])
                        * (1 - robin.weight());
            }
        });
        chunk.workspace().scatterAdd(map, geometry.boundaryFaces().cells(), atSurfaces);
        chunk.assign(
                map,
                map.times(output.factor(geometry.grid()))
                        .over(geometry.volume())
                        .where(geometry.volume()));
    }
}
