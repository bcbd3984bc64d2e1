package samovar.device;

import java.util.List;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.grid.Side;
import samovar.reduce.ExactSum;
import samovar.reduce.Extreme;

/**
 * One chunk's fields on a device, and the arithmetic on them. Coordinates are local to the window, and every field
 * starts at zero. The far edge of a halo may hold anything, NaN included. One thread calls at a time, unless a method
 * says otherwise.
 *
 * <p>Every device rounds each cell alike, as {@code PlainWorkspace} in the tests spells out. Only the shape of a sum
 * inside a {@linkplain Plan#block block} is the device's own; the sums of blocks are added exactly.
 */
public interface Workspace extends AutoCloseable {
    /** Sets a field from an array over a box. Several threads may write disjoint boxes at once. */
    void write(Field field, Box box, double[] values);

    /** Returns a field, or any expression, as an array over a box. Several threads may read at once. */
    double[] read(Expression expression, Box box);

    /**
     * Sets a field on a box from the same field of another workspace. Where the two share a device's memory, the values
     * do not leave it.
     *
     * @param shift what to add to a cell of the box to get its coordinates there
     */
    default void take(Field field, Box box, Workspace source, Index shift) {
        write(field, box, source.read(field, box.shift(shift)));
    }

    /** Whether one device does the arithmetic of both, so that they would only take turns on it. */
    default boolean sharesDeviceWith(Workspace other) {
        return true;
    }

    /** The largest value in each column of a box along z, as an array over its lowest layer. No value may be NaN. */
    default double[] highestAlongZ(Expression expression, Box box) {
        double[] highest = read(expression, Side.low(Axis.Z).layer(box));
        for (int k = box.lo().z() + 1; k < box.hi().z(); k++) {
            double[] layer = read(expression, box.with(Axis.Z, k, k + 1));
            for (int at = 0; at < highest.length; at++) {
                highest[at] = Math.max(highest[at], layer[at]);
            }
        }
        return highest;
    }

    /** As {@link #write}, for a field of labels. */
    void writeLabels(Field field, Box box, char[] labels);

    /** As {@link #read}, for a field of labels. */
    char[] readLabels(Field field, Box box);

    /** Sets a field on a box. The expression may use the field itself, but not its neighbours. */
    void assign(Field field, Expression expression, Box box);

    /** The sum of each expression over a box of own cells that is not empty. */
    List<ExactSum> sums(List<Expression> expressions, Box box);

    /** The largest value of each expression on a box of own cells that is not empty. −0 counts as 0. */
    List<Extreme> maxima(List<Expression> expressions, Box box);

    /** The values at some cells, given by their places in an array over the window. */
    double[] gather(Expression expression, int[] cells);

    /** Adds to a field at some cells, given as to {@link #gather}, of which no two are the same. */
    void scatterAdd(Field field, int[] cells, double[] values);

    /** The solver's arithmetic on one of the chunk's operators. */
    OperatorKernels kernels(Operator operator);

    /**
     * Sweeps Laplace's equation on each plane, from the first field to the second, then back, and so on. A cell of the
     * {@linkplain Plan#interior interior} becomes (((west + east) + south) + north) / 4; the ring is left as it was.
     *
     * @return for each sweep, the largest magnitude of the change of an own cell, or NaN if one is NaN
     */
    double[] average(Field first, Field second, int sweeps);

    /** Waits until the device has done all that it has been given. */
    default void flush() {}

    /** The bytes that have crossed the bus to or from the device, for all the workspaces on it. */
    default long bytesMoved() {
        return 0;
    }

    /** Frees the device's memory. Safe to repeat. */
    @Override
    void close();
}
