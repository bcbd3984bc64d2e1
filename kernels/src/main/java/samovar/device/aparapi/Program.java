package samovar.device.aparapi;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToIntFunction;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.device.Operation;
import samovar.grid.Side;

/**
 * An expression in postfix order, as {@link ExpressionKernels} reads it from the strip: the place at which the
 * instructions end, the instructions, and the tables and profiles that they point to.
 */
final class Program {
    private final ToIntFunction<Field> handles;
    private final List<double[]> instructions = new ArrayList<>();
    /** Each table once, with its distance from the end of the instructions. */
    private final Map<double[], Integer> tables = new IdentityHashMap<>();

    private int tablesLength;

    Program(Expression expression, ToIntFunction<Field> handles) {
        this.handles = handles;
        compile(expression, 1);
    }

    /** The length of a strip that can hold it. */
    int stripLength() {
        return end() + tablesLength;
    }

    void writeTo(double[] strip) {
        strip[KernelArrays.PROGRAM] = end();
        for (int n = 0; n < instructions.size(); n++) {
            System.arraycopy(instructions.get(n), 0, strip, place(n), ExpressionKernels.WORDS);
        }
        tables.forEach((table, at) -> System.arraycopy(table, 0, strip, end() + at, table.length));
    }

    private int end() {
        return place(instructions.size());
    }

    private static int place(int instruction) {
        return KernelArrays.PROGRAM + 1 + instruction * ExpressionKernels.WORDS;
    }

    /** Takes the height of the stack once the value is on it. */
    private void compile(Expression expression, int height) {
        if (height > ExpressionKernels.STACK) {
            throw new IllegalArgumentException("an expression nests too deeply on its right");
        }
        if (expression instanceof Expression.Constant constant) {
            emit(ExpressionKernels.CONSTANT, constant.value(), 0);
        } else if (expression instanceof Field field) {
            load(field, ExpressionKernels.HERE);
        } else if (expression instanceof Expression.Neighbour neighbour) {
            load(neighbour.field(), Side.ALL.indexOf(neighbour.side()));
        } else if (expression instanceof Expression.Profile profile) {
            emit(
                    ExpressionKernels.PROFILE,
                    store(profile.values()),
                    profile.axis().ordinal());
        } else if (expression instanceof Expression.Lookup lookup) {
            compile(lookup.index(), height);
            emit(ExpressionKernels.LOOKUP, store(lookup.table()), lookup.table().length - 1);
        } else if (expression instanceof Expression.Interpolated curve) {
            compile(curve.argument(), height);
            emit(
                    ExpressionKernels.SPLINE,
                    store(curve.spline().table()),
                    curve.spline().pieces());
        } else {
            Expression.Apply apply = (Expression.Apply) expression;
            for (int n = 0; n < apply.operands().size(); n++) {
                compile(apply.operands().get(n), height + n);
            }
            emit(code(apply.operation()), 0, 0);
        }
    }

    private void load(Field field, int side) {
        boolean isWide = field.precision() == Field.Precision.DOUBLE;
        emit(isWide ? ExpressionKernels.FIELD : ExpressionKernels.NARROW_FIELD, handles.applyAsInt(field), side);
    }

    private int store(double[] table) {
        if (tables.putIfAbsent(table, tablesLength) == null) {
            tablesLength += table.length;
        }
        return Objects.requireNonNull(tables.get(table));
    }

    private void emit(int code, double first, double second) {
        instructions.add(new double[] {code, first, second});
    }

    private static int code(Operation operation) {
        return switch (operation) {
            case ABS -> ExpressionKernels.ABS;
            case SQRT -> ExpressionKernels.SQRT;
            case ADD -> ExpressionKernels.ADD;
            case SUBTRACT -> ExpressionKernels.SUBTRACT;
            case MULTIPLY -> ExpressionKernels.MULTIPLY;
            case DIVIDE -> ExpressionKernels.DIVIDE;
            case MIN -> ExpressionKernels.MIN;
            case MAX -> ExpressionKernels.MAX;
            case SELECT -> ExpressionKernels.SELECT;
        };
    }
}
