package samovar.device.aparapi;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A stack machine that runs the {@link Program} in the strip, on a band of rows at a time. Every thread takes the same
 * branches, and the top of the stack stays in registers.
 */
abstract class ExpressionKernels extends ClassicSolverKernels {
    /** An instruction is a code and two arguments. */
    static final int WORDS = 3;

    static final int STACK = 10;

    // These push a value: a number; a handle's cell or its neighbour on a side; a profile's entry along an axis.
    static final int CONSTANT = 0;
    static final int FIELD = 1;
    /** A field of labels, or in single precision. */
    static final int NARROW_FIELD = 2;

    static final int PROFILE = 3;
    // These replace the top value. A look-up takes a table and its last index, and a spline its table and pieces.
    static final int LOOKUP = 4;
    static final int SPLINE = 5;
    static final int ABS = 6;
    static final int SQRT = 7;
    // These replace the top two, and the last the top three.
    static final int ADD = 8;
    static final int SUBTRACT = 9;
    static final int MULTIPLY = 10;
    static final int DIVIDE = 11;
    static final int MIN = 12;
    static final int MAX = 13;
    static final int SELECT = 14;

    /** In place of a side. */
    static final int HERE = -1;

    // The launches' operations, by where they put the values.
    static final int STORE = 28;
    static final int STORE_LABELS = 29;
    /** It packs the highest of so many {@link #layers}. */
    static final int PACK = 30;
    /** Its cell i stands for the ith that the strip lists, whose place the value takes. */
    static final int GATHER = 31;

    static final int SUM = 32;
    static final int LARGEST = 33;

    /** The layers along z, from each of the launch's cells up, on which to evaluate. */
    int layers;

    /** Kept until the next launch has freed the device's copy, to which it may be tied. */
    private double @Nullable [] outgrown;

    ExpressionKernels(Allocation allocation) {
        super(allocation);
    }

    /** On the host. The strip has yet to be sent. */
    final void prepare(Program program) {
        if (program.stripLength() > strip.length) {
            outgrown = strip;
            strip = Arrays.copyOf(outgrown, program.stripLength());
        }
        program.writeTo(strip);
        layers = 1;
    }

    final void evaluate(int operation, int column, int plane, int layer, int from, int to) {
        double[] top = new double[BAND];
        double[] stack = new double[BAND * STACK];
        int listed = operation == GATHER ? (int) strip[PAYLOAD + column] : 0;
        int i = operation == GATHER ? listed % cellsX : column;
        int k = plane + layer + listed / cellsX / cellsY;
        int row = listed / cellsX % cellsY;
        int end = (int) strip[PROGRAM];
        for (int j = row + from; j < row + to; j += BAND * step) {
            int last = row + to - 1;
            int height = 0;
            for (int at = PROGRAM + 1; at < end; at += WORDS) {
                int code = (int) strip[at];
                double first = strip[at + 1];
                int second = (int) strip[at + 2];
                if (code < LOOKUP) {
                    for (int t = 0; t < BAND; t++) {
                        stack[height + t] = top[t];
                        top[t] = operand(code, first, second, end, i, min(j + t, last), k);
                    }
                    height += BAND;
                }
                height -= code >= ADD ? BAND : 0;
                if (code == SELECT) {
                    height -= BAND;
                    for (int t = 0; t < BAND; t++) {
                        top[t] = stack[height + t] > 0.0 ? stack[height + BAND + t] : top[t];
                    }
                }
                if (outside(code, LOOKUP, SELECT) >= 0) {
                    for (int t = 0; t < BAND; t++) {
                        top[t] = result(
                                code, stack[min(height, BAND * (STACK - 1)) + t], top[t], end + (int) first, second);
                    }
                }
            }
            for (int t = 0; t < BAND; t++) {
                if (j + t <= last) {
                    deliver(operation, top[t], i, j + t, k - layer, column, layer);
                }
            }
        }
    }

    private double operand(int code, double first, int second, int tables, int i, int j, int k) {
        if (code == CONSTANT) {
            return first;
        }
        int handle = (int) first;
        if (code == PROFILE) {
            return strip[tables + handle + coordinate(second, i, j, k)];
        }
        int at = near(beside(second, i, j, k), shift(handle));
        if (code == NARROW_FIELD) {
            char[] marks = labels(handle);
            float[] narrow = singles(handle);
            return number(handle) < Z ? (double) marks[at] : (double) narrow[at];
        }
        double[] values = wide(handle);
        return values[at];
    }

    private int coordinate(int axis, int i, int j, int k) {
        int other = axis == 1 ? j : k;
        return axis == 0 ? i : other;
    }

    /** The cell itself, or its neighbour on the side with this place in {@code Side.ALL}. */
    private int beside(int side, int i, int j, int k) {
        int at = cell(i, j, k);
        if (side == HERE) {
            return at;
        }
        if (side < 2) {
            return side == 0 ? west(at, i) : east(at, i);
        }
        if (side < 4) {
            return side == 2 ? south(at, j) : north(at, j);
        }
        return side == 4 ? below(at, k) : over(at, k);
    }

    /** Takes the value under the top one, which only the operations on two values use. */
    private double result(int code, double a, double b, int table, int lastEntry) {
        if (code == MULTIPLY) {
            return a * b;
        }
        if (code == ADD) {
            return a + b;
        }
        if (code == SUBTRACT) {
            return a - b;
        }
        if (code == LOOKUP) {
            return strip[table + max(0, min((int) b, lastEntry))];
        }
        if (code == SPLINE) {
            return interpolate(b, table, lastEntry);
        }
        if (code == DIVIDE) {
            return a / b;
        }
        if (code < ADD) {
            return code == ABS ? abs(b) : sqrt(b);
        }
        // OpenCL's own would pass a NaN over.
        double extreme = code == MIN ? min(a, b) : max(a, b);
        double kept = b == b + 0.0 ? extreme : b;
        return a == a + 0.0 ? kept : a;
    }

    /** As {@link samovar.device.Spline#at}. */
    private double interpolate(double x, int table, int pieces) {
        int rowLength = (int) strip[table];
        int piece = 0;
        int end = pieces;
        while (end - piece > 1) {
            int middle = (piece + end) >> 1;
            double knot = strip[table + 1 + middle * rowLength];
            piece = knot <= x ? middle : piece;
            end = knot <= x ? end : middle;
        }
        int row = table + 1 + piece * rowLength;
        double offset = x - strip[row];
        double value = strip[row + rowLength - 1];
        for (int at = row + rowLength - 2; at > row; at--) {
            value = fma(value, offset, strip[at]);
        }
        return value;
    }

    private void deliver(int operation, double value, int i, int j, int k, int column, int layer) {
        if (operation == STORE) {
            double[] target = wide(field);
            target[cell(i, j, k) + shift(field)] = value;
        }
        if (operation == STORE_LABELS) {
            char[] marks = labels(field);
            marks[cell(i, j, k) + shift(field)] = (char) value;
        }
        if ((operation & ~1) == PACK) {
            int place = operation == PACK ? packed(i, j, k) : column;
            strip[PAYLOAD + place] = layer == 0 ? value : max(value, strip[PAYLOAD + place]);
        }
        if (operation == SUM) {
            accumulate(0, value);
        }
        if (operation == LARGEST) {
            raise(value, packed(i, j, k));
        }
    }
}
