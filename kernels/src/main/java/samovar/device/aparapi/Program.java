package samovar.device.aparapi;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.device.Operation;
import samovar.grid.Side;

/**
 * An expression as {@link ExpressionKernel} runs it. An instruction is a source of values, two arguments, and what is
 * done with those values and the top of the stack.
 */
final class Program {
    static final int WORDS = 4;
    static final int STACK = 9;

    // Sources. A field takes its slot and a side, a constant its place among the numbers, and a profile that and an
    // axis.
    static final int DOUBLES = 0;
    static final int SINGLES = 1;
    static final int LABELS = 2;
    static final int CONSTANT = 3;
    static final int PROFILE = 4;

    /** The top of the stack, which the value under it replaces. */
    static final int POP = 5;

    /** For an operation on the top alone. */
    static final int NOTHING = 6;

    /** In place of a side. */
    static final int HERE = -1;

    // Operations. The first puts the values on an empty stack. A look-up or a spline takes its table's place and size.
    static final int BEGIN = 0;
    static final int PUSH = 1;
    static final int MULTIPLY = 2;
    static final int ADD = 3;
    static final int SUBTRACT = 4;
    static final int DIVIDE = 5;
    static final int MIN = 6;
    static final int MAX = 7;
    static final int ABS = 8;
    static final int SQRT = 9;
    static final int LOOKUP = 10;
    static final int SPLINE = 11;

    /** The condition lies under the top. */
    static final int SELECT = 12;

    /** How many fields of each precision a kernel takes. */
    private static final int[] SLOTS = {8, 2, 2};

    private final Function<Field, Object> handles;
    private final IntStream.Builder instructions = IntStream.builder();
    private final DoubleStream.Builder values = DoubleStream.builder();

    /** Each table once, with its place among the numbers. */
    private final Map<double[], Integer> tables = new IdentityHashMap<>();

    private final List<List<Field>> slots = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    private int valueCount;
    private int greatestHeight;
    private final int[] code;
    private final double[] numbers;

    Program(Expression expression, Function<Field, Object> handles) {
        this.handles = handles;
        compile(expression, 0);
        code = instructions.build().toArray();
        numbers = valueCount == 0 ? CommandQueue.NO_DOUBLES : values.build().toArray();
    }

    /** Whether the kernel has room for its fields and its stack. */
    boolean fits() {
        return greatestHeight <= STACK
                && IntStream.range(0, SLOTS.length).allMatch(n -> slots.get(n).size() <= SLOTS[n]);
    }

    int[] code() {
        return code;
    }

    double[] numbers() {
        return numbers;
    }

    double[] doubles(int slot) {
        return (double[]) inSlot(DOUBLES, slot, CommandQueue.NO_DOUBLES);
    }

    float[] singles(int slot) {
        return (float[]) inSlot(SINGLES, slot, CommandQueue.NO_FLOATS);
    }

    char[] labels(int slot) {
        return (char[]) inSlot(LABELS, slot, CommandQueue.NO_CHARS);
    }

    private Object inSlot(int source, int slot, Object none) {
        return slot < slots.get(source).size() ? handles.apply(slots.get(source).get(slot)) : none;
    }

    /** Puts an expression's values on a stack of so many. */
    private void compile(Expression expression, int height) {
        greatestHeight = Math.max(greatestHeight, height);
        if (expression instanceof Expression.Lookup lookup) {
            compile(lookup.index(), height);
            emit(NOTHING, store(lookup.table()), lookup.table().length, LOOKUP);
        } else if (expression instanceof Expression.Interpolated curve) {
            compile(curve.argument(), height);
            emit(NOTHING, store(curve.spline().table()), curve.spline().pieces(), SPLINE);
        } else if (expression instanceof Expression.Apply apply) {
            compile(apply.operands(), code(apply.operation()), height);
        } else {
            take(expression, height == 0 ? BEGIN : PUSH);
        }
    }

    /** A last operand that needs no arithmetic of its own never goes on the stack. */
    private void compile(List<Expression> operands, int operation, int height) {
        int last = operands.size() - 1;
        for (int n = 0; n < Math.max(1, last); n++) {
            compile(operands.get(n), height + n);
        }
        if (last == 0) {
            emit(NOTHING, 0, 0, operation);
        } else if (operands.get(last).operands().isEmpty()) {
            take(operands.get(last), operation);
        } else {
            compile(operands.get(last), height + last);
            emit(POP, 0, 0, operation);
        }
    }

    private void take(Expression leaf, int operation) {
        if (leaf instanceof Expression.Constant constant) {
            emit(CONSTANT, store(new double[] {constant.value()}), 0, operation);
        } else if (leaf instanceof Expression.Profile profile) {
            emit(PROFILE, store(profile.values()), profile.axis().ordinal(), operation);
        } else if (leaf instanceof Expression.Neighbour neighbour) {
            take(neighbour.field(), Side.ALL.indexOf(neighbour.side()), operation);
        } else {
            take((Field) leaf, HERE, operation);
        }
    }

    private void take(Field field, int side, int operation) {
        int source =
                switch (field.precision()) {
                    case DOUBLE -> DOUBLES;
                    case SINGLE -> SINGLES;
                    case LABEL -> LABELS;
                };
        List<Field> alike = slots.get(source);
        if (!alike.contains(field)) {
            alike.add(field);
        }
        emit(source, alike.indexOf(field), side, operation);
    }

    private int store(double[] table) {
        return tables.computeIfAbsent(table, any -> {
            Arrays.stream(table).forEach(values);
            valueCount += table.length;
            return valueCount - table.length;
        });
    }

    private void emit(int source, int first, int second, int operation) {
        instructions.add(source).add(first).add(second).add(operation);
    }

    private static int code(Operation operation) {
        return switch (operation) {
            case ABS -> ABS;
            case SQRT -> SQRT;
            case ADD -> ADD;
            case SUBTRACT -> SUBTRACT;
            case MULTIPLY -> MULTIPLY;
            case DIVIDE -> DIVIDE;
            case MIN -> MIN;
            case MAX -> MAX;
            case SELECT -> SELECT;
        };
    }
}
