package samovar.physics.effective;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.device.Operator;
import samovar.grid.Axis;
import samovar.grid.Grid;
import samovar.grid.Side;
import samovar.physics.connectivity.ConnectedParts;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.EquationFields;
import samovar.physics.equation.ModelStatistics;
import samovar.physics.integral.Moment;
import samovar.physics.model.HeatModel;
import samovar.reduce.ExactSum;
import samovar.reduce.Summary;

/**
 * One period of an endless sample, in which u falls by 1 over each period along an axis. So u is periodic but for that
 * step, which loads the two cells of each face of the axis's seam.
 *
 * <p>A part that does not cross the seam is uniform, and is left out. Each of the others is fixed but for a constant, so one
 * of its cells is tied to its first guess; at the answer, that tie carries no heat.
 */
record CellProblem(Grid grid, Axis axis) implements Serializable {
    /** A cell has eight marks, which tell one octal digit. */
    private static final int DIGIT_BITS = 3;

    /** Between solves it is free: 1 in the cells that may yet be the one that is tied in their part. */
    private static final Field CANDIDATES = Operator.MAIN.residual();

    /**
     * What a solved cell problem gives.
     *
     * @param products Σ K Δu Δv over all faces, for the answer v along each earlier axis and last for u itself. The error
     *     of each is of second order in those of u and v
     * @param crossing the heat through the seam
     * @param bulk ∫ k dV along the axis
     * @param steepest the largest |Δu| across a face that conducts
     */
    record Measures(List<ExactSum> products, ExactSum crossing, ExactSum bulk, double steepest)
            implements Summary<Measures> {
        @Override
        public Measures merge(Measures other) {
            return new Measures(
                    IntStream.range(0, products.size())
                            .mapToObj(n -> products.get(n).merge(other.products.get(n)))
                            .toList(),
                    crossing.merge(other.crossing),
                    bulk.merge(other.bulk),
                    Math.max(steepest, other.steepest));
        }

        /** What it dissipates is what enters. */
        Flows flows() {
            ExactSum dissipation = products.get(products.size() - 1);
            return new Flows(dissipation, crossing, dissipation, bulk);
        }
    }

    /** Where the answer along an axis stays for those after it. */
    static Field kept(Axis axis) {
        return Field.of("cell-problem-" + axis.label());
    }

    /**
     * Sets the chunks' equation and first guess, and says whether there is anything to solve. The parts are found once
     * for each octal digit of a place on the seam, and each time keep the candidates with their lowest digit.
     *
     * @param isSpanned whether any part reaches from end to end of the period
     */
    boolean pose(Chunks chunks, HeatModel model, ModelStatistics statistics, boolean isSpanned) {
        chunks.run(chunk -> {
            DiffusionEquation equation = DiffusionEquation.attach(
                    DiffusionEquation.of(chunk).geometry().boundedBy(model), model, 0, EquationFields.INSTANT);
            equation.updateConduction(Moment.at(0));
            chunk.assign(CANDIDATES, Expression.of(isSpanned ? 1 : 0).where(onSeam(equation, Side.low(axis))));
        });
        boolean crosses = ConnectedParts.find(chunks, model, Operator.MAIN, chunk -> List.of(CANDIDATES))
                .hasPart(1, 0);
        for (Axis across :
                grid.axes().stream().filter(other -> crosses && other != axis).toList()) {
            for (int shift = 0; (grid.spacing(across).cells() - 1) >> shift > 0; shift += DIGIT_BITS) {
                keepLowest(chunks, model, across, shift);
            }
        }
        chunks.run(chunk -> load(chunk, statistics));
        return crosses;
    }

    /** Of a chunk's own cells. It keeps the answer for the later axes. */
    Measures measure(Chunk chunk) {
        DiffusionEquation equation = DiffusionEquation.of(chunk);
        if (axis.ordinal() < grid.axes().size() - 1) {
            chunk.assign(kept(axis), Field.U);
        }
        List<ExactSum> products = grid.axes().subList(0, axis.ordinal() + 1).stream()
                .map(other -> chunk.sums(product(equation, other)).get(0))
                .toList();
        Side seam = Side.low(axis);
        List<ExactSum> sums = chunk.sums(
                onSeam(equation, seam).times(drop(equation, axis, axis)),
                equation.geometry().volume().times(equation.conduction().conductivity(axis)));
        Expression steepest = equation.geometry().axesWithFaces().stream()
                .map(across -> drop(equation, axis, across)
                        .abs()
                        .where(equation.conduction().conductance(Side.low(across))))
                .reduce(Expression.of(0), Expression::max);
        return new Measures(
                products,
                sums.get(0),
                sums.get(1),
                chunk.maxima(steepest).get(0).value());
    }

    /** A path that comes round to its start a period further falls by 1, over no more faces than there are cells. */
    boolean percolates(Measures found) {
        return found.steepest * grid.shape().cells().product() > 0.5;
    }

    /** A part that is left out has none. */
    Expression temperature() {
        return Field.U.where(isSolved(), Expression.of(Double.NaN));
    }

    /** What the step adds to the flux along the axis in the cells beside the seam. */
    Expression seamFlux(DiffusionEquation equation) {
        return Side.of(axis).stream()
                .map(side -> onSeam(equation, side).over(equation.geometry().area(side)))
                .reduce(Expression.of(0), Expression::plus)
                .times(0.5);
    }

    private void keepLowest(Chunks chunks, HeatModel model, Axis across, int shift) {
        int digits = 1 << DIGIT_BITS;
        ConnectedParts.find(
                chunks,
                model,
                Operator.MAIN,
                chunk -> IntStream.range(0, digits)
                        .mapToObj(digit ->
                                CANDIDATES.where(chunk.profile(across, n -> (n >> shift) % digits == digit ? 1 : 0)))
                        .toList());
        double[] lowest = IntStream.range(0, 1 << digits)
                .mapToDouble(Integer::numberOfTrailingZeros)
                .toArray();
        chunks.run(chunk -> {
            Expression excess =
                    chunk.profile(across, n -> (n >> shift) % digits).minus(EquationFields.MARKS.lookUp(lowest));
            chunk.assign(CANDIDATES, Expression.of(0).where(excess, CANDIDATES));
        });
    }

    /** The guess is the answer for a uniform sample. */
    private void load(Chunk chunk, ModelStatistics statistics) {
        DiffusionEquation equation = DiffusionEquation.of(chunk);
        chunk.assign(Field.U, new UnitDropBoundary(grid, axis).line(chunk).where(isSolved()));
        equation.restrictTo(isSolved());
        equation.hold(CANDIDATES);
        equation.update(Moment.at(0), statistics);
        chunk.assign(Field.B, Field.B.plus(onSeam(equation, Side.low(axis))).minus(onSeam(equation, Side.high(axis))));
    }

    private Expression product(DiffusionEquation equation, Axis other) {
        return equation.geometry().axesWithFaces().stream()
                .map(across -> equation.conduction()
                        .conductance(Side.low(across))
                        .times(drop(equation, axis, across))
                        .times(drop(equation, other, across)))
                .reduce(Expression.of(0), Expression::plus);
    }

    /** The fall of the answer along one axis, over each cell's low face across another. */
    private Expression drop(DiffusionEquation equation, Axis driven, Axis across) {
        Field u = driven == axis ? Field.U : kept(driven);
        Side low = Side.low(across);
        Expression step =
                across == driven ? Expression.of(1).minus(equation.geometry().isInside(low)) : Expression.of(0);
        return u.beyond(low).minus(u).plus(step);
    }

    /** K of each cell's face on a side, if that is on the seam. */
    private static Expression onSeam(DiffusionEquation equation, Side side) {
        return Expression.of(0)
                .where(equation.geometry().isInside(side), equation.conduction().conductance(side));
    }

    private static Expression isSolved() {
        return ConnectedParts.where(marks -> marks != 0);
    }
}
