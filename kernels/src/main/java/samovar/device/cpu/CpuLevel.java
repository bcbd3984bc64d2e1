package samovar.device.cpu;

import java.util.Arrays;
import samovar.grid.Box;
import samovar.grid.Shape;

/** One multigrid level in single precision: its vectors, its matrix, and the smoother's passes over them. */
final class CpuLevel {
    static final int X = 0;
    static final int F = 1;

    /** The direction of conjugate gradients, which only the finest level has. */
    static final int P = 2;

    final RowLayout storage;
    final float[] data;
    final LevelMatrix matrix;
    final Rows rows;

    /** Takes the last of the vectors that it holds. */
    CpuLevel(Shape shape, int lastSlot, Rows fastest) {
        storage = new RowLayout(shape, lastSlot + 1, Float.BYTES);
        data = new float[storage.length];
        matrix = new LevelMatrix(storage);
        rows = storage.isPadded() ? fastest : Rows.SCALAR;
    }

    static long bytesFor(Shape shape, int lastSlot) {
        return Float.BYTES * RowLayout.elements(shape, lastSlot + 1) + LevelMatrix.bytesFor(shape);
    }

    /** A half-sweep. */
    Wavefront.Pass smooth(int colour) {
        return reading(X, (j, k, scratch) -> {
            int parity = (colour + j + k) & 1;
            rows.smooth(this, parity, j, k);
            if (parity == (storage.nx & 1)) {
                clearOverrun(X, j, k);
            }
        });
    }

    /** The half-sweep of colour 0 from x = 0, on one row. */
    void smoothFromZero(int j, int k) {
        int parity = (j + k) & 1;
        rows.smoothFromZero(this, parity, j, k);
        if (storage.wraps) {
            // Only across a seam of odd length is the other colour read before it is written.
            clear(X, 1 - parity, j, k);
        }
        clearOverrun(X, j, k);
    }

    /** A pass that reads the neighbours' values of one vector. */
    Wavefront.Pass reading(int slot, Wavefront.RowPass row) {
        return new Wavefront.Pass(() -> storage.wrap(data, slot * storage.field), row);
    }

    void clear(int slot, int parity, int j, int k) {
        int at = slot * storage.field + storage.at(parity, j, k);
        Arrays.fill(data, at, at + storage.half, 0);
    }

    /** Zeroes the ghost after a row's last cell, where a vector loop may have left a NaN from the edge of a halo. */
    void clearOverrun(int slot, int j, int k) {
        data[slot * storage.field + storage.cell(storage.nx, j, k)] = 0;
    }

    /** Sets a vector from an array over the whole level. */
    void write(int slot, float[] values) {
        for (int k = 0; k < storage.nz; k++) {
            for (int j = 0; j < storage.ny; j++) {
                storage.split(
                        values, (k * storage.ny + j) * storage.nx, data, slot * storage.field + storage.at(0, j, k));
            }
        }
    }

    float[] read(int slot, Box box) {
        float[] values = new float[box.length()];
        int lo = box.lo().x();
        int hi = box.hi().x();
        box.rowStarts().forEach((first, j, k, row) -> {
            int even = slot * storage.field + storage.at(0, j, k);
            for (int i = lo, at = row * (hi - lo); i < hi; i++) {
                values[at++] = data[even - (i & 1) * storage.half + (i >> 1)];
            }
        });
        return values;
    }
}
