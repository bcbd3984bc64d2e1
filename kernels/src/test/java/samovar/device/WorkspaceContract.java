package samovar.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import samovar.device.graph.GraphLevels;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Coarsening;
import samovar.grid.Index;
import samovar.grid.Shape;
import samovar.grid.Side;
import samovar.reduce.ExactSum;

/** Holds a device to {@link PlainWorkspace}: every cell exactly, and sums to their precision. */
public abstract class WorkspaceContract extends ExpressionContract {
    /** The second of two, so that it must keep apart from another's arrays. */
    private static final Operator A = new Operator("second");

    private static final Field R = A.residual();
    private static final Field P = Field.of("p");
    private static final Vectors INNER =
            new Vectors(Field.of("inner u"), Field.of("inner r"), Field.of("inner z"), Field.of("inner p"));

    private static final FieldList FIELDS = FieldList.of(Operator.MAIN)
            .and(FieldList.of(A, Field.U, Field.B, P, INNER.u(), INNER.r(), INNER.z(), INNER.p()));

    protected static Stream<Plan> plans() {
        Random random = new Random(1);
        Stream<Shape> chosen = Stream.of(
                Shape.of(1, 1, 1),
                Shape.of(2, 1, 1),
                Shape.of(1, 97, 1),
                Shape.of(1031, 1, 1),
                Shape.of(1, 1, 37),
                Shape.of(64, 32, 1),
                Shape.of(277, 131, 1),
                Shape.of(35, 61, 17),
                new Shape(new Index(3, 97, 1), Set.of(Axis.X, Axis.Y)),
                new Shape(new Index(100, 2, 3), Set.copyOf(Axis.ALL)),
                new Shape(new Index(63, 33, 1), Set.copyOf(Axis.ALL)));
        Stream<Shape> drawn = IntStream.range(0, 14)
                .mapToObj(n -> new Shape(
                        new Index(1 + random.nextInt(70), 1 + random.nextInt(30), n % 2 * random.nextInt(9) + 1),
                        Axis.ALL.stream().filter(axis -> random.nextInt(4) == 0).collect(Collectors.toSet())));
        return Stream.concat(chosen, drawn).map(shape -> plan(shape, random));
    }

    private static Plan plan(Shape shape, Random random) {
        double[] coupling = random.doubles(3).map(x -> x < 0.25 ? 20 : 1).toArray();
        Coarsening all = Coarsening.toOneCell(shape, axis -> coupling[axis.ordinal()]);
        Coarsening levels = all.downTo(Math.min(all.depth(), 1 + random.nextInt(4)));
        Index unit = Index.of(axis -> Math.max(2, levels.factor(levels.depth()).get(axis)));
        Index margin = Index.of(axis -> shape.cells().get(axis) > 3 * unit.get(axis) ? random.nextInt(2) : 0);
        Index hi = Index.of(axis -> margin.get(axis) == 0 || random.nextBoolean()
                ? shape.cells().get(axis)
                : (shape.cells().get(axis) / unit.get(axis) - 1) * unit.get(axis));
        return new Plan(levels, new Box(margin.times(unit), hi), shape.block(), FIELDS);
    }

    @ParameterizedTest
    @MethodSource("plans")
    void everyOperationOfAnIterationMatchesThePlainLoops(Plan plan) {
        try (Workspace actual = device().open(List.of(plan)).get(0)) {
            iterateBeside(plan, actual, 0);
        }
    }

    /** The second operator has other runs than the first, whose levels it replaces. */
    @ParameterizedTest
    @MethodSource("plans")
    void soDoesItWhereRowsComeInRunsThatAreAlike(Plan plan) {
        try (Workspace actual = device().open(List.of(plan)).get(0)) {
            iterateBeside(plan, actual, 0.995);
            iterateBeside(plan, actual, 0.95);
        }
    }

    @Test
    void sweepsOfLaplacesEquationMatchThePlainLoopWithoutAnOperator() {
        List<Plan> plans = plans().map(plan ->
                        new Plan(plan.levels(), plan.own(), plan.block(), FieldList.NONE.and(List.of(Field.U, P))))
                .toList();
        List<Workspace> workspaces = device().open(plans);
        for (int n = 0; n < plans.size(); n++) {
            try (Workspace actual = workspaces.get(n)) {
                Workspace plain = new PlainWorkspace(plans.get(n));
                Box box = plans.get(n).shape().box();
                for (Field field : List.of(Field.U, P)) {
                    double[] values = new Random(n + field.name().hashCode())
                            .doubles(box.cells(), -1, 1)
                            .toArray();
                    List.of(plain, actual).forEach(workspace -> workspace.write(field, box, values));
                }
                assertThat(actual.average(P, Field.U, 1 + n)).isEqualTo(plain.average(P, Field.U, 1 + n));
                assertSame(P, box, actual, plain);
                assertSame(Field.U, box, actual, plain);
            }
        }
    }

    @Test
    void plainConjugateGradientsGetTheProductsOfTheResidualAsItNowStands() {
        Shape shape = Shape.of(70, 20, 1);
        Box own = new Box(new Index(8, 4, 0), new Index(40, 16, 1));
        Plan plan = new Plan(new Coarsening(shape, List.of()), own, shape.block(), FIELDS);
        Vectors vectors = new Vectors(Field.U, R, R, P);
        Random random = new Random(2);
        Workspace plain = new PlainWorkspace(plan);
        try (Workspace actual = device().open(List.of(plan)).get(0)) {
            for (Field changed : List.of(R, A.diagonal(), A.conductance(Axis.X), A.conductance(Axis.Y), R)) {
                double[] values = random.doubles(shape.box().cells()).toArray();
                List.of(plain, actual).forEach(workspace -> workspace.write(changed, shape.box(), values));
                for (int iteration = 0; iteration < 2; iteration++) {
                    Products products = actual.kernels(A).products(R, R);
                    assertClose(
                            products.gamma(), plain.kernels(A).products(R, R).gamma(), 1e-13);
                    assertClose(
                            products.delta(), plain.kernels(A).products(R, R).delta(), 1e-13);
                    assertClose(
                            actual.kernels(A).advance(vectors, 0.1, 0.7),
                            plain.kernels(A).advance(vectors, 0.1, 0.7),
                            1e-13);
                    assertSame(R, shape.box(), actual, plain);
                }
            }
        }
    }

    /** Σ n² is below 2⁵³, so it is exact in any order: a cell that is lost or counted twice shows. */
    @Test
    void blockSumsAndMaximaCoverEveryCellOnceAtAwkwardLengths() {
        List<Plan> plans = IntStream.of(
                        1, 2, 3, 31, 33, 63, 65, 255, 256, 257, 511, 513, 2047, 2049, 4099, 65_537, 262_147)
                .boxed()
                .flatMap(n -> Stream.of(Shape.of(n, 1, 1), Shape.of(Math.min(n, 4099), Math.min(n, 63), 1)))
                .map(shape -> new Plan(
                        new Coarsening(shape, List.of()),
                        shape.box(),
                        shape.block(),
                        FieldList.of(A, Field.U, Field.B)))
                .toList();
        List<Workspace> workspaces = device().open(plans);
        for (int at = 0; at < plans.size(); at++) {
            try (Workspace workspace = workspaces.get(at)) {
                Box box = plans.get(at).own();
                long n = box.cells();
                workspace.write(
                        Field.U,
                        box,
                        LongStream.rangeClosed(1, n).asDoubleStream().toArray());
                long squares = n * (n + 1) * (2 * n + 1) / 6;
                // With m and K at zero, r = b.
                assertThat(workspace.kernels(A).residual(Field.B, Field.U).value())
                        .isEqualTo((double) squares);
                assertThat(workspace.sums(List.of(R.squared()), box).get(0).value())
                        .isEqualTo((double) squares);
                assertThat(largest(workspace, R, box)).isEqualTo((double) n);
            }
        }
    }

    @Test
    void workspacesOpenedTogetherKeepApartAndCloseOneByOne() {
        List<Plan> plans = plans().skip(5).limit(4).toList();
        List<Workspace> workspaces = device().open(plans);
        for (int n = 0; n < plans.size(); n++) {
            try (Workspace workspace = workspaces.get(n)) {
                assertThat(workspace.read(Field.U, plans.get(n).shape().box())).containsOnly(0);
                iterateBeside(plans.get(n), workspace, 0);
            }
        }
    }

    @Test
    void sumsAndExtremesSkipANanInTheHaloButNotInAnOwnCell() {
        Shape shape = Shape.of(70, 20, 1);
        Box own = new Box(new Index(8, 4, 0), new Index(40, 16, 1));
        Plan plan = new Plan(Coarsening.toOneCell(shape, axis -> 1).downTo(1), own, shape.block(), FIELDS);
        try (Workspace workspace = device().open(List.of(plan)).get(0)) {
            double[] b = new double[shape.box().length()];
            shape.box().forEach((i, j, k, at) -> b[at] = own.contains(new Index(i, j, k)) ? -2 : Double.NaN);
            workspace.write(Field.B, shape.box(), b);
            assertThat(workspace.kernels(A).residual(Field.U, Field.B).value()).isEqualTo(4.0 * own.cells());
            assertThat(largest(workspace, Field.B.abs(), own)).isEqualTo(2);
            workspace.write(Field.U, Box.of(Index.ONE).shift(new Index(6, 9, 0)), new double[] {Double.NaN});
            assertThat(workspace.average(Field.U, P, 1)[0]).isZero();
            workspace.write(Field.U, Box.of(Index.ONE).shift(new Index(7, 9, 0)), new double[] {Double.NaN});
            assertThat(workspace.average(Field.U, P, 1)[0]).isNaN();
            workspace.write(Field.U, shape.box(), new double[b.length]);

            workspace.write(Field.B, Box.of(Index.ONE).shift(new Index(21, 9, 0)), new double[] {Double.NaN});
            assertThat(workspace.kernels(A).residual(Field.U, Field.B).value()).isNaN();
            assertThat(largest(workspace, Field.B.abs(), own)).isNaN();
        }
    }

    /** Gives a share of the rows the values of the row before. */
    private static void repeatRows(Field field, Box box, double share, Random random, List<Workspace> workspaces) {
        double[] values = workspaces.get(0).read(field, box);
        // A wall's conductances are 0, which the rows after it would all take.
        Box first = Side.low(Axis.Y).layer(box);
        first.forEach((i, j, k, at) -> values[box.offset(i, j, k)] += 1);
        int width = box.size().x();
        box.rowStarts().forEach((i, j, k, row) -> {
            if (j > 0 && random.nextDouble() < share) {
                System.arraycopy(values, (row - 1) * width, values, row * width, width);
            }
        });
        workspaces.forEach(workspace -> workspace.write(field, box, values));
    }

    private static void iterateBeside(Plan plan, Workspace actual, double repeatedShare) {
        Random random = new Random(plan.shape().cells().hashCode());
        Workspace plain = new PlainWorkspace(plan);
        Consumer<Consumer<Workspace>> both = action -> List.of(plain, actual).forEach(action);
        Box box = plan.shape().box();
        List<Field> inputs = new ArrayList<>(List.of(Field.U, Field.B, A.diagonal()));
        Axis.ALL.stream().filter(plan.shape()::hasFaces).map(A::conductance).forEach(inputs::add);
        for (Field field : inputs) {
            for (Box tile : box.tiles(new Index(37, 19, 5))) {
                // A tenth of the values are zero, so that some cells conduct nothing.
                double[] values = random.doubles(tile.cells())
                        .map(x -> x < 0.1 ? 0 : StrictMath.exp(6 * x))
                        .toArray();
                both.accept(workspace -> workspace.write(field, tile, values));
            }
            if (repeatedShare > 0) {
                repeatRows(field, box, repeatedShare, random, List.of(plain, actual));
            }
            assertSame(field, box, actual, plain);
            assertThat(largest(actual, field, plan.own())).isEqualTo(largest(plain, field, plan.own()));
        }
        assertThat(actual.kernels(A).coarsen(0.003))
                .usingRecursiveComparison()
                .isEqualTo(plain.kernels(A).coarsen(0.003));
        for (Field b : List.of(Field.U, Field.B)) {
            assertClose(actual.kernels(A).residual(Field.U, b), plain.kernels(A).residual(Field.U, b), 1e-13);
            both.accept(workspace -> workspace.kernels(A).descend(1e-4));
            for (int iteration = 0; iteration < 2; iteration++) {
                assertThat(actual.kernels(A).bottomRightHandSide())
                        .isEqualTo(plain.kernels(A).bottomRightHandSide());
                float[] bottom = new float[plan.bottom().box().length()];
                plan.bottom().box().forEach((i, j, k, at) -> bottom[at] = random.nextFloat());
                Products products = actual.kernels(A).ascend(bottom);
                Products expected = plain.kernels(A).ascend(bottom);
                assertSame(A.z(), box, actual, plain);
                assertClose(products.gamma(), expected.gamma(), 1e-5);
                assertClose(products.delta(), expected.delta(), 1e-5);
                double[] z = random.doubles(plan.own().cells()).toArray();
                both.accept(workspace -> workspace.write(A.z(), plan.own(), z));
                assertClose(
                        actual.kernels(A).advanceAndDescend(Field.U, 0.3, 0.7, 2e-4),
                        plain.kernels(A).advanceAndDescend(Field.U, 0.3, 0.7, 2e-4),
                        1e-13);
                assertSame(Field.U, box, actual, plain);
                assertSame(R, box, actual, plain);
                assertSame(A.direction(), box, actual, plain);
                both.accept(workspace -> workspace.write(A.direction(), plan.own(), z));
            }
        }
        if (repeatedShare > 0) {
            return;
        }
        relaxBeside(box, actual, plain);
        if (plan.levels().depth() > 0) {
            cycleGraphsBeside(plan, actual, plain);
        }
    }

    private static void cycleGraphsBeside(Plan plan, Workspace actual, Workspace plain) {
        GraphHierarchy levels = GraphLevels.below(actual, plan, A, 0.003);
        GraphKernels found = actual.kernels(A).load(levels);
        GraphKernels expected = plain.kernels(A).load(levels);
        Random random = new Random(3);
        for (int iteration = 0; iteration < 2; iteration++) {
            assertThat(found.descend()).containsExactly(expected.descend(), within(0.0));
            double[] bottom = random.doubles(levels.bottom().nodes()).toArray();
            found.ascend(bottom);
            expected.ascend(bottom);
            assertSame(A.wideZ(), plan.shape().box(), actual, plain);
        }
    }

    private static void relaxBeside(Box box, Workspace actual, Workspace plain) {
        Vectors inner = INNER;
        for (int run : new int[] {1, 4}) {
            for (Workspace workspace : List.of(actual, plain)) {
                workspace.assign(inner.r(), Field.B.times(0.3), box);
                workspace.kernels(A).precondition(run, inner.r(), inner.z());
            }
            assertSame(inner.z(), box, actual, plain);
            Products products = actual.kernels(A).products(inner.r(), inner.z());
            Products expected = plain.kernels(A).products(inner.r(), inner.z());
            assertClose(products.gamma(), expected.gamma(), 1e-13);
            assertClose(products.delta(), expected.delta(), 1e-13);
            for (Vectors vectors : List.of(inner, new Vectors(Field.U, R, R, P))) {
                double beta = (run - 1) / 7.0;
                assertClose(
                        actual.kernels(A).advance(vectors, 0.3, beta),
                        plain.kernels(A).advance(vectors, 0.3, beta),
                        1e-13);
                assertSame(vectors.u(), box, actual, plain);
                assertSame(vectors.r(), box, actual, plain);
            }
        }
    }

    /** The two zeros count as equal, as a device may add a wall as a face with K = 0. */
    private static void assertSame(Field field, Box box, Workspace actual, Workspace plain) {
        double[] found = actual.read(field, box);
        double[] expected = plain.read(field, box);
        box.forEach((i, j, k, at) -> {
            if (found[at] != expected[at]) {
                assertThat(found[at]).as("%s at (%d, %d, %d)", field, i, j, k).isEqualTo(expected[at]);
            }
        });
    }

    private static void assertClose(ExactSum actual, ExactSum expected, double relative) {
        assertThat(actual.value()).isCloseTo(expected.value(), withinPercentage(100 * relative));
    }

    private static double largest(Workspace workspace, Expression values, Box box) {
        return workspace.maxima(List.of(values), box).get(0).value();
    }
}
