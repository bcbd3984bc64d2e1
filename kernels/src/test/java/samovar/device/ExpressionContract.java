package samovar.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Coarsening;
import samovar.grid.Index;
import samovar.grid.Shape;
import samovar.grid.Side;
import samovar.reduce.ExactSum;

/** Holds a device's expressions to {@link PlainWorkspace}: every cell and every extreme exactly. */
public abstract class ExpressionContract {
    /** More of each kind than a kernel has arrays. */
    private static final List<Field> DOUBLES =
            IntStream.range(0, 14).mapToObj(n -> Field.of("double " + n)).toList();

    private static final List<Field> LABELS =
            IntStream.range(0, 3).mapToObj(n -> Field.ofLabels("labels " + n)).toList();

    /** The device under test. Skips the test where there is none. */
    protected abstract Device device();

    @Test
    void randomExpressionsGiveThePlainLoopsBitsWhereverTheyAreUsed() {
        List<Plan> plans = Stream.of(
                        Shape.of(1, 1, 1),
                        Shape.of(1, 37, 1),
                        Shape.of(2311, 2, 1),
                        Shape.of(35, 13, 6),
                        new Shape(new Index(2, 17, 3), Set.copyOf(Axis.ALL)),
                        new Shape(new Index(33, 19, 1), Set.copyOf(Axis.ALL)))
                .map(ExpressionContract::plan)
                .toList();
        List<Workspace> workspaces = device().open(plans);
        for (int n = 0; n < plans.size(); n++) {
            try (Workspace actual = workspaces.get(n)) {
                holdToPlain(plans.get(n), actual, new Random(n));
            }
        }
    }

    @Test
    void aTableOfEveryLabelAndAListOfManyCellsPassWhole() {
        Plan plan = plan(Shape.of(301, 233, 1));
        Box box = plan.own();
        try (Workspace workspace = device().open(List.of(plan)).get(0)) {
            char[] labels = new char[box.length()];
            box.forEach((i, j, k, at) -> labels[at] = (char) at);
            workspace.writeLabels(LABELS.get(0), box, labels);
            Expression halves = LABELS.get(0)
                    .lookUp(IntStream.range(0, 1 << 16)
                            .mapToDouble(n -> n / 2.0)
                            .toArray());
            int[] backwards = IntStream.range(0, box.length())
                    .map(n -> box.length() - 1 - n)
                    .toArray();
            workspace.scatterAdd(DOUBLES.get(0), backwards, workspace.gather(halves, backwards));
            assertThat(workspace.read(DOUBLES.get(0), box))
                    .isEqualTo(IntStream.range(0, box.length())
                            .mapToDouble(at -> at % (1 << 16) / 2.0)
                            .toArray());
        }
    }

    private static Plan plan(Shape shape) {
        return new Plan(
                new Coarsening(shape, List.of()),
                shape.box(),
                shape.block(),
                FieldList.of(Operator.MAIN).and(DOUBLES).and(LABELS));
    }

    private static void holdToPlain(Plan plan, Workspace actual, Random random) {
        Workspace plain = new PlainWorkspace(plan);
        List<Workspace> both = List.of(actual, plain);
        Box all = plan.own();
        for (Field field : DOUBLES) {
            // Few distinct values make ties, zeros and NaNs.
            double[] values = random.doubles(all.cells(), -2, 2)
                    .map(x -> DOUBLES.indexOf(field) % 2 == 0 ? x : Math.rint(x) + 0.0)
                    .toArray();
            both.forEach(workspace -> workspace.write(field, all, values));
        }
        for (Field field : LABELS) {
            Expression label = DOUBLES.get(1 + 2 * LABELS.indexOf(field)).plus(2);
            both.forEach(workspace -> workspace.assign(field, label, all));
            assertThat(actual.readLabels(field, all)).isEqualTo(plain.readLabels(field, all));
        }
        for (int trial = 0; trial < 25; trial++) {
            Expression expression = draw(random, plan.shape(), 3);
            Index lo = Index.of(axis -> random.nextInt(1 + all.hi().get(axis) / 3));
            Box box = new Box(
                    lo,
                    Index.of(axis ->
                            all.hi().get(axis) - random.nextInt(1 + all.hi().get(axis) / 3)));
            assertSame(actual.read(expression, box), plain.read(expression, box));
            assertThat(actual.maxima(List.of(expression, expression.negated()), box))
                    .isEqualTo(plain.maxima(List.of(expression, expression.negated()), box));
            Expression finite = expression.where(Expression.of(1e9).minus(expression.abs()));
            assertSame(actual.highestAlongZ(finite, box), plain.highestAlongZ(finite, box));
            List<ExactSum> expected = plain.sums(List.of(finite, finite.abs()), box);
            assertThat(actual.sums(List.of(finite), box).get(0).value())
                    .isCloseTo(
                            expected.get(0).value(),
                            within(1e-14 * expected.get(1).value()));
            int[] cells = random.ints(9, 0, all.length()).distinct().toArray();
            double[] gathered = plain.gather(expression, cells);
            assertSame(actual.gather(expression, cells), gathered);
            Field target = trial % 2 == 0 || !plan.shape().hasFaces(Axis.Y)
                    ? Operator.MAIN.residual()
                    : Operator.MAIN.conductance(Axis.Y);
            both.forEach(workspace -> workspace.assign(target, expression, box));
            both.forEach(workspace -> workspace.scatterAdd(target, cells, gathered));
            assertSame(actual.read(target, all), plain.read(target, all));
        }
    }

    /** Divisors are made positive zeros, since devices may differ in the sign of a zero. */
    private static Expression draw(Random random, Shape shape, int depth) {
        Supplier<Expression> operand = () -> draw(random, shape, depth - 1);
        return switch (depth == 0 ? -1 : random.nextInt(11)) {
            case 0 -> operand.get().plus(operand.get());
            case 1 -> operand.get().minus(operand.get());
            case 2 -> operand.get().times(operand.get());
            case 3 -> operand.get().over(operand.get().abs());
            case 4 -> operand.get().min(operand.get());
            case 5 -> operand.get().max(operand.get());
            case 6 -> operand.get().where(operand.get(), operand.get());
            case 7 -> operand.get().sqrt();
            case 8 -> operand.get().abs();
            case 9 ->
                operand.get()
                        .through(Spline.of(random.doubles(1 + random.nextInt(9), -2, 2)
                                .sorted()
                                .mapToObj(knot -> DoubleStream.concat(
                                                DoubleStream.of(knot), random.doubles(1 + random.nextInt(4), -1, 1))
                                        .toArray())
                                .toList()));
            default ->
                random.nextBoolean()
                        ? leaf(random, shape)
                        : leaf(random, shape).beyond(Side.ALL.get(random.nextInt(6)));
        };
    }

    private static Expression leaf(Random random, Shape shape) {
        Axis axis = Axis.ALL.get(random.nextInt(3));
        return switch (random.nextInt(6)) {
            case 0 -> Expression.of(random.nextDouble(-2, 2));
            case 1 ->
                Expression.along(
                        axis, random.doubles(shape.cells().get(axis), -2, 2).toArray());
            case 2 ->
                LABELS.get(random.nextInt(LABELS.size()))
                        .lookUp(random.doubles(4, -2, 2).toArray());
            default -> DOUBLES.get(random.nextInt(DOUBLES.size()));
        };
    }

    private static void assertSame(double[] actual, double[] expected) {
        assertThat(DoubleStream.of(actual).map(x -> x + 0.0).toArray())
                .isEqualTo(DoubleStream.of(expected).map(x -> x + 0.0).toArray());
    }
}
