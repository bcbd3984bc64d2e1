package samovar.device.aparapi;

import samovar.grid.Index;

/** Copies cells between a resident array and a transit one, or between two chunks. */
abstract class TransferKernels extends Stencil {
    TransferKernels(Allocation allocation) {
        super(allocation);
    }

    /** Has {@link #takeField} read another chunk's level, by a shift that is even along x. It stands in for the coarse one. */
    final void takeFrom(LevelLayout source, Index shift) {
        coarseCellsY = source.shape().cells().y();
        coarseHalfRow = source.halfRow();
        coarsePitch = source.pitch();
        coarseBase = source.base() + (shift.z() * coarseCellsY + shift.y()) * coarsePitch + shift.x() / 2;
    }

    final void packField(int i, int j, int k) {
        strip[PAYLOAD + packed(i, j, k)] = fieldAt(cell(i, j, k));
    }

    final void unpackField(int i, int j, int k) {
        putField(cell(i, j, k), strip[PAYLOAD + packed(i, j, k)]);
    }

    final void takeField(int i, int j, int k) {
        putField(cell(i, j, k), fieldAt(coarseCell(i, j, k)));
    }

    final double fieldAt(int at) {
        if (number(field) >= Z) {
            float[] narrowSource = singles(field);
            return narrowSource[at + shift(field)];
        }
        double[] source = wide(field);
        return source[at + shift(field)];
    }

    final void putField(int at, double value) {
        if (number(field) >= Z) {
            float[] narrowTarget = singles(field);
            narrowTarget[at + shift(field)] = (float) value;
            return;
        }
        double[] target = wide(field);
        target[at + shift(field)] = value;
    }

    /** Takes the nth of the cells that the first half of the strip lists, and its value from the second. */
    final void scatterAdd(int n) {
        double[] target = wide(field);
        int listed = (int) strip[PAYLOAD + n];
        int at = cell(listed % cellsX, listed / cellsX % cellsY, listed / cellsX / cellsY) + shift(field);
        target[at] = target[at] + strip[PAYLOAD + STRIP_CELLS / 2 + n];
    }

    final void packBottom(float[] source, int i, int j, int k) {
        bottom[PAYLOAD + packed(i, j, k)] = source[cell(i, j, k)];
    }

    final void unpackBottom(int i, int j, int k) {
        x[cell(i, j, k)] = bottom[PAYLOAD + packed(i, j, k)];
    }
}
