package samovar.device.cpu;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.device.Operation;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Side;

/**
 * Some cells, few enough for the cache, on which one thread evaluates expressions a whole operation at a time. The
 * cells are <em>runs</em>: every second cell of a stretch of one row, which is how they are stored. Operands are copied
 * to registers that all begin at place 0, so that the JIT can vectorise each loop.
 *
 * <p>Materials and coefficients are mostly the same in all the cells of a batch. Arithmetic on such <em>uniform</em> values
 * is done once, in the first place of their register, and what a uniform condition does not choose is not worked out.
 */
final class CellBatch {
    static final int MOST_CELLS = 1 << 10;

    /** Visits a run of {@code count} cells from (i, j, k), which lie from {@code place} on in a register. */
    @FunctionalInterface
    interface RunVisitor {
        void visit(int i, int j, int k, int place, int count);
    }

    /** A field of labels or singles in doubles. Converting is slow, and expressions often want one several times. */
    private static final class Widened {
        final double[] values;
        boolean isUniform;
        long batch = -1;

        Widened(int capacity) {
            values = new double[capacity];
        }
    }

    private final CpuFields fields;
    private final RowLayout layout;
    private final int capacity;
    private final List<double[]> registers = new ArrayList<>();

    /** The i, j, k and count of each run. */
    private final int[] runs;

    private final Map<Field, Widened> widened = new HashMap<>();

    /** Counts the times that it has been cleared. */
    private long batch;

    private int runsEnd;
    private int cells;

    CellBatch(CpuFields fields, int capacity) {
        this.fields = fields;
        this.layout = fields.layout;
        this.capacity = capacity;
        this.runs = new int[4 * capacity];
    }

    /** Takes the cells of a box in place of any others. */
    void cover(Box box) {
        clear();
        int width = box.hi().x() - box.lo().x();
        for (int k = box.lo().z(); k < box.hi().z(); k++) {
            for (int j = box.lo().y(); j < box.hi().y(); j++) {
                add(box.lo().x(), j, k, (width + 1) / 2);
                add(box.lo().x() + 1, j, k, width / 2);
            }
        }
    }

    void clear() {
        batch++;
        runsEnd = 0;
        cells = 0;
    }

    void add(int i, int j, int k, int count) {
        if (count > 0) {
            runs[runsEnd++] = i;
            runs[runsEnd++] = j;
            runs[runsEnd++] = k;
            runs[runsEnd++] = count;
            cells += count;
        }
    }

    int cells() {
        return cells;
    }

    void forEachRun(RunVisitor visitor) {
        for (int n = 0, place = 0; n < runsEnd; place += runs[n + 3], n += 4) {
            visitor.visit(runs[n], runs[n + 1], runs[n + 2], place, runs[n + 3]);
        }
    }

    /** The values, run after run, in an array that the next call overwrites. */
    double[] evaluate(Expression expression) {
        return spread(0, evaluate(expression, 0));
    }

    void assign(Field field, Expression expression) {
        double[] values = evaluate(expression);
        if (field.precision() == Field.Precision.LABEL) {
            char[] labels = fields.labels(field);
            forEachRun((i, j, k, place, count) -> {
                for (int n = 0, at = layout.cell(i, j, k); n < count; n++) {
                    labels[at + n] = (char) values[place + n];
                }
            });
        } else {
            CpuFields.Place to = fields.place(field);
            forEachRun((i, j, k, place, count) ->
                    System.arraycopy(values, place, to.data(), to.offset() + layout.cell(i, j, k), count));
        }
    }

    /** Works an expression out in a register, and returns whether it is uniform. */
    private boolean evaluate(Expression expression, int register) {
        if (register == registers.size()) {
            registers.add(new double[capacity]);
        }
        double[] out = registers.get(register);
        if (expression instanceof Expression.Constant constant) {
            out[0] = constant.value();
            return true;
        }
        if (expression instanceof Expression.Apply apply) {
            return apply(apply.operation(), apply.operands(), register);
        }
        if (expression instanceof Expression.Lookup lookup) {
            boolean isUniform = evaluate(lookup.index(), register);
            RegisterLoops.lookUp(out, lookup.table(), isUniform ? 1 : cells);
            return isUniform;
        }
        if (expression instanceof Expression.Interpolated curve) {
            boolean isUniform = evaluate(curve.argument(), register);
            curve.spline().applyTo(out, isUniform ? 1 : cells);
            return isUniform;
        }
        if (expression instanceof Field field && field.precision() != Field.Precision.DOUBLE) {
            return copyWidened(field, out);
        }
        return load(expression, out);
    }

    private boolean copyWidened(Field field, double[] out) {
        Widened kept = widened.computeIfAbsent(field, any -> new Widened(capacity));
        if (kept.batch != batch) {
            kept.isUniform = load(field, kept.values);
            kept.batch = batch;
        }
        System.arraycopy(kept.values, 0, out, 0, kept.isUniform ? 1 : cells);
        return kept.isUniform;
    }

    private boolean apply(Operation operation, List<Expression> operands, int register) {
        boolean first = evaluate(operands.get(0), register);
        double[] out = registers.get(register);
        if (first && operation == Operation.SELECT) {
            return evaluate(operands.get(out[0] > 0 ? 1 : 2), register);
        }
        if (operands.size() == 1) {
            RegisterLoops.apply(operation, out, out, out, first ? 1 : cells);
            return first;
        }
        boolean second = evaluate(operands.get(1), register + 1);
        if (first && second) {
            RegisterLoops.apply(operation, out, registers.get(register + 1), out, 1);
            return true;
        }
        double[] third = operands.size() > 2 ? spread(register + 2, evaluate(operands.get(2), register + 2)) : out;
        RegisterLoops.apply(operation, spread(register, first), spread(register + 1, second), third, cells);
        return false;
    }

    /** A register, with a value for each cell. */
    private double[] spread(int register, boolean isUniform) {
        double[] values = registers.get(register);
        if (isUniform) {
            Arrays.fill(values, 0, cells, values[0]);
        }
        return values;
    }

    /** Returns whether the values are uniform. */
    private boolean load(Expression leaf, double[] out) {
        if (leaf instanceof Expression.Neighbour neighbour) {
            loadBeyond(loader(neighbour.field(), out), neighbour.side(), out);
        } else if (leaf instanceof Expression.Profile profile) {
            loadProfile(profile.axis(), profile.values(), out);
        } else {
            forEachRun(loader((Field) leaf, out));
        }
        return Arrays.equals(out, 0, cells - 1, out, 1, cells);
    }

    private RunVisitor loader(Field field, double[] out) {
        if (field.precision() == Field.Precision.LABEL) {
            char[] labels = fields.labels(field);
            return (i, j, k, place, count) -> RegisterLoops.widen(labels, layout.cell(i, j, k), out, place, count);
        }
        if (field.isSinglePrecision()) {
            CpuFields.Singles narrow = fields.singles(field);
            return (i, j, k, place, count) ->
                    RegisterLoops.widen(narrow.data(), narrow.offset() + layout.cell(i, j, k), out, place, count);
        }
        CpuFields.Place from = fields.place(field);
        return (i, j, k, place, count) ->
                System.arraycopy(from.data(), from.offset() + layout.cell(i, j, k), out, place, count);
    }

    /** Ghost cells are the solver's, and may be stale, so the cells at the ends of an axis are dealt with here. */
    private void loadBeyond(RunVisitor loader, Side side, double[] out) {
        Axis axis = side.axis();
        int length = layout.shape.cells().get(axis);
        boolean wraps = layout.shape.wraps(axis);
        int step = side.sign();
        forEachRun((i, j, k, place, count) -> {
            if (axis == Axis.X) {
                loader.visit(i + step, j, k, place, count);
                int end = side.high() ? count - 1 : 0;
                int next = i + 2 * end + step;
                if (next < 0 || next == length) {
                    out[place + end] = 0;
                    loader.visit(Math.floorMod(next, length), j, k, place + end, wraps ? 1 : 0);
                }
                return;
            }
            int next = (axis == Axis.Y ? j : k) + step;
            int inside = Math.floorMod(next, length);
            if (next == inside || wraps) {
                loader.visit(i, axis == Axis.Y ? inside : j, axis == Axis.Z ? inside : k, place, count);
            } else {
                Arrays.fill(out, place, place + count, 0);
            }
        });
    }

    private void loadProfile(Axis axis, double[] profile, double[] out) {
        forEachRun((i, j, k, place, count) -> {
            if (axis == Axis.X) {
                for (int n = 0; n < count; n++) {
                    out[place + n] = profile[i + 2 * n];
                }
            } else {
                Arrays.fill(out, place, place + count, profile[axis == Axis.Y ? j : k]);
            }
        });
    }
}
