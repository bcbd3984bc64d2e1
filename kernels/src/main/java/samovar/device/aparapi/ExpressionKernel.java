package samovar.device.aparapi;

import samovar.grid.Box;
import samovar.grid.Index;

/**
 * A stack machine that runs a {@link Program}, on a band of rows at a time. Every thread takes the same branches, and
 * the top of the stack stays in registers.
 */
final class ExpressionKernel extends GroupReduction {
    /** What becomes of the values. */
    private static final int STORE = 0;

    private static final int STORE_LABELS = 1;
    private static final int PACK = 2;
    private static final int GATHER = 3;
    private static final int SUM = 4;
    private static final int LARGEST = 5;

    private static final Box NO_TOTALS = Box.of(Index.ZERO);

    final int use;
    final int[] code;
    final int codeLength;
    final double[] numbers;

    // The fields that the program reads, by their slots.
    final double[] wide0;
    final double[] wide1;
    final double[] wide2;
    final double[] wide3;
    final double[] wide4;
    final double[] wide5;
    final double[] wide6;
    final double[] wide7;
    final float[] singles0;
    final float[] singles1;
    final char[] labels0;
    final char[] labels1;

    /** A field, or an array for the host. */
    double[] target = CommandQueue.NO_DOUBLES;

    char[] targetLabels = CommandQueue.NO_CHARS;

    /** The cells to gather. The launch's cell i then stands for the ith. */
    int[] places = CommandQueue.NO_INTS;

    /** The layers along z, from each of the launch's cells up, of which the highest value is packed. */
    int layers = 1;

    private ExpressionKernel(int use, Program program, Tiling tiling, LevelLayout level) {
        super(tiling, level, use < SUM ? NO_TOTALS : tiling.box());
        this.use = use;
        code = program.code();
        codeLength = code.length;
        numbers = program.numbers();
        wide0 = program.doubles(0);
        wide1 = program.doubles(1);
        wide2 = program.doubles(2);
        wide3 = program.doubles(3);
        wide4 = program.doubles(4);
        wide5 = program.doubles(5);
        wide6 = program.doubles(6);
        wide7 = program.doubles(7);
        singles0 = program.singles(0);
        singles1 = program.singles(1);
        labels0 = program.labels(0);
        labels1 = program.labels(1);
    }

    /** Sets a field of doubles or of labels on a box. */
    static ExpressionKernel storing(Program program, LevelLayout level, Box box, Object field) {
        ExpressionKernel kernel =
                new ExpressionKernel(field instanceof char[] ? STORE_LABELS : STORE, program, Tiling.of(box), level);
        if (field instanceof char[] marks) {
            kernel.targetLabels = marks;
        } else {
            kernel.target = (double[]) field;
        }
        return kernel;
    }

    /** Fills an array over a box with the highest of so many layers from each cell up. */
    static ExpressionKernel packing(Program program, LevelLayout level, Box box, int layers, double[] values) {
        ExpressionKernel kernel = new ExpressionKernel(PACK, program, Tiling.of(box), level);
        kernel.layers = layers;
        kernel.target = values;
        return kernel;
    }

    static ExpressionKernel gathering(Program program, LevelLayout level, int[] places, double[] values) {
        ExpressionKernel kernel = new ExpressionKernel(GATHER, program, Tiling.ofList(places.length), level);
        kernel.places = places;
        kernel.target = values;
        return kernel;
    }

    static ExpressionKernel summing(Program program, LevelLayout level, Tiling blocks) {
        return new ExpressionKernel(SUM, program, blocks, level);
    }

    static ExpressionKernel maximising(Program program, LevelLayout level, Tiling blocks) {
        return new ExpressionKernel(LARGEST, program, blocks, level);
    }

    @Override
    Object result() {
        return use < SUM ? target : totals;
    }

    @Override
    public void run() {
        reduce(use == LARGEST ? 1 : 0, use < SUM ? 0 : getLocalSize());
    }

    @Override
    void take(int column, int plane, int from, int to) {
        int listed = use == GATHER ? places[column] : 0;
        int i = use == GATHER ? listed % cellsX : column;
        int row = use == GATHER ? listed / cellsX % cellsY : 0;
        int k = use == GATHER ? listed / cellsX / cellsY : plane;
        for (int layer = 0; layer < layers; layer++) {
            for (int j = row + from; j < row + to; j += BAND) {
                evaluate(i, j, k + layer, row + to - 1, use == GATHER ? column : packed(i, j, k), layer);
            }
        }
    }

    /** Takes the band from row j, but no row past the last, and the place of its first cell in an array for the host. */
    private void evaluate(int i, int j, int k, int last, int place, int layer) {
        double[] top = new double[BAND];
        double[] other = new double[BAND];
        double[] stack = new double[BAND * Program.STACK];
        int height = 0;
        for (int at = 0; at < codeLength; at += Program.WORDS) {
            int source = code[at];
            if (source == Program.POP) {
                height -= BAND;
                for (int t = 0; t < BAND; t++) {
                    other[t] = top[t];
                    top[t] = stack[height + t];
                }
            } else {
                fetch(other, source, code[at + 1], code[at + 2], i, j, k, last);
            }
            int operation = code[at + 3];
            if (operation == Program.PUSH) {
                for (int t = 0; t < BAND; t++) {
                    stack[height + t] = top[t];
                }
                height += BAND;
            }
            if (operation == Program.SELECT) {
                height -= BAND;
                for (int t = 0; t < BAND; t++) {
                    top[t] = stack[height + t] > 0.0 ? top[t] : other[t];
                }
            } else {
                apply(top, other, operation, code[at + 1], code[at + 2]);
            }
        }
        for (int t = 0; t < BAND; t++) {
            if (j + t <= last) {
                deliver(top[t], cell(i, j + t, k), place + t * (hiX - loX), layer);
            }
        }
    }

    private void fetch(double[] band_$private$, int source, int first, int second, int i, int j, int k, int last) {
        if (source == Program.CONSTANT) {
            for (int t = 0; t < BAND; t++) {
                band_$private$[t] = numbers[first];
            }
        }
        if (source == Program.PROFILE) {
            for (int t = 0; t < BAND; t++) {
                band_$private$[t] = numbers[first + coordinate(second, i, min(j + t, last), k)];
            }
        }
        if (source < Program.CONSTANT) {
            int[] at = new int[BAND];
            for (int t = 0; t < BAND; t++) {
                at[t] = cell(i, min(j + t, last), k);
            }
            if (second != Program.HERE) {
                for (int t = 0; t < BAND; t++) {
                    at[t] = beside(second, at[t], i, min(j + t, last), k);
                }
            }
            load(band_$private$, source, first, at);
        }
    }

    private void load(double[] band_$private$, int source, int slot, int[] at_$private$) {
        if (source == Program.DOUBLES) {
            double[] values = wide(slot);
            for (int t = 0; t < BAND; t++) {
                band_$private$[t] = values[at_$private$[t]];
            }
        }
        if (source == Program.SINGLES) {
            float[] narrow = singles(slot);
            for (int t = 0; t < BAND; t++) {
                band_$private$[t] = narrow[at_$private$[t]];
            }
        }
        if (source == Program.LABELS) {
            char[] marks = labels(slot);
            for (int t = 0; t < BAND; t++) {
                band_$private$[t] = marks[at_$private$[t]];
            }
        }
    }

    /** The commonest operations have loops of their own. */
    private void apply(double[] a_$private$, double[] b_$private$, int operation, int table, int entries) {
        if (operation <= Program.PUSH) {
            for (int t = 0; t < BAND; t++) {
                a_$private$[t] = b_$private$[t];
            }
        }
        if (operation == Program.MULTIPLY) {
            for (int t = 0; t < BAND; t++) {
                a_$private$[t] = a_$private$[t] * b_$private$[t];
            }
        }
        if (operation == Program.ADD) {
            for (int t = 0; t < BAND; t++) {
                a_$private$[t] = a_$private$[t] + b_$private$[t];
            }
        }
        if (operation > Program.ADD) {
            for (int t = 0; t < BAND; t++) {
                a_$private$[t] = outcome(operation, a_$private$[t], b_$private$[t], table, entries);
            }
        }
    }

    private double outcome(int operation, double a, double b, int table, int entries) {
        if (operation == Program.SUBTRACT) {
            return a - b;
        }
        if (operation == Program.LOOKUP) {
            return numbers[table + max(0, min((int) a, entries - 1))];
        }
        if (operation == Program.ABS) {
            return abs(a);
        }
        if (operation == Program.DIVIDE) {
            return a / b;
        }
        if (operation == Program.SQRT) {
            return sqrt(a);
        }
        if (operation == Program.SPLINE) {
            return interpolate(a, table, entries);
        }
        // OpenCL's own would pass a NaN over.
        double extreme = operation == Program.MIN ? min(a, b) : max(a, b);
        double kept = b == b + 0.0 ? extreme : b;
        return a == a + 0.0 ? kept : a;
    }

    /** As {@link samovar.device.Spline#at}. */
    private double interpolate(double x, int table, int pieces) {
        int rowLength = (int) numbers[table];
        int piece = 0;
        int end = pieces;
        while (end - piece > 1) {
            int middle = (piece + end) >> 1;
            double knot = numbers[table + 1 + middle * rowLength];
            piece = knot <= x ? middle : piece;
            end = knot <= x ? end : middle;
        }
        int row = table + 1 + piece * rowLength;
        double offset = x - numbers[row];
        double value = numbers[row + rowLength - 1];
        for (int at = row + rowLength - 2; at > row; at--) {
            value = fma(value, offset, numbers[at]);
        }
        return value;
    }

    private void deliver(double value, int at, int place, int layer) {
        if (use == STORE) {
            target[at] = value;
        }
        if (use == STORE_LABELS) {
            targetLabels[at] = (char) value;
        }
        if ((use & ~1) == PACK) {
            target[place] = layer == 0 ? value : max(value, target[place]);
        }
        if (use == SUM) {
            accumulate(0, value);
        }
        if (use == LARGEST) {
            raise(value, place);
        }
    }

    private int coordinate(int axis, int i, int j, int k) {
        int other = axis == 1 ? j : k;
        return axis == 0 ? i : other;
    }

    /** A cell's neighbour on the side with this place in {@code Side.ALL}. */
    private int beside(int side, int at, int i, int j, int k) {
        if (side < 2) {
            return side == 0 ? west(at, i) : east(at, i);
        }
        if (side < 4) {
            return side == 2 ? south(at, j) : north(at, j);
        }
        return side == 4 ? below(at, k) : over(at, k);
    }

    private double[] wide(int slot) {
        if (slot < 4) {
            return oneOf(slot, wide0, wide1, wide2, wide3);
        }
        return oneOf(slot - 4, wide4, wide5, wide6, wide7);
    }

    private double[] oneOf(int n, double[] first, double[] second, double[] third, double[] fourth) {
        if (n == 0) {
            return first;
        }
        if (n == 1) {
            return second;
        }
        if (n == 2) {
            return third;
        }
        return fourth;
    }

    private float[] singles(int slot) {
        if (slot == 0) {
            return singles0;
        }
        return singles1;
    }

    private char[] labels(int slot) {
        if (slot == 0) {
            return labels0;
        }
        return labels1;
    }
}
