package samovar.device.aparapi;

import samovar.grid.Box;
import samovar.grid.Index;

/** Copies a box of cells from one array to another of its type, whether each lies on the card or on the host. */
final class CopyKernel extends Traversal {
    /**
     * Where a box's cells lie in an array. Its column c, row j and plane k are at base + k·plane + j·pitch +
     * (c mod 2)·odd + (c div 2)·pair.
     *
     * @param firstColumn the c of its first column; its first j and k are 0
     */
    record Region(Object array, int base, int firstColumn, int plane, int pitch, int odd, int pair) {
        /** An array over the box. */
        static Region over(Box box, Object array) {
            Index size = box.size();
            return new Region(array, 0, 0, size.x() * size.y(), size.x(), 1, 2);
        }
    }

    // One pair is in use, as this many bytes of a value say.
    final int size;
    final double[] sourceDoubles;
    final double[] targetDoubles;
    final float[] sourceFloats;
    final float[] targetFloats;
    final char[] sourceChars;
    final char[] targetChars;

    final int sourceBase;
    final int sourceColumn;
    final int sourcePlane;
    final int sourcePitch;
    final int sourceOdd;
    final int sourcePair;
    final int targetBase;
    final int targetColumn;
    final int targetPlane;
    final int targetPitch;
    final int targetOdd;
    final int targetPair;

    private final Object result;

    CopyKernel(Index cells, Region source, Region target) {
        super(Tiling.of(Box.of(cells)));
        size = Elements.of(source.array).size();
        sourceDoubles = source.array instanceof double[] values ? values : CommandQueue.NO_DOUBLES;
        targetDoubles = target.array instanceof double[] values ? values : CommandQueue.NO_DOUBLES;
        sourceFloats = source.array instanceof float[] values ? values : CommandQueue.NO_FLOATS;
        targetFloats = target.array instanceof float[] values ? values : CommandQueue.NO_FLOATS;
        sourceChars = source.array instanceof char[] values ? values : CommandQueue.NO_CHARS;
        targetChars = target.array instanceof char[] values ? values : CommandQueue.NO_CHARS;
        sourceBase = source.base;
        sourceColumn = source.firstColumn;
        sourcePlane = source.plane;
        sourcePitch = source.pitch;
        sourceOdd = source.odd;
        sourcePair = source.pair;
        targetBase = target.base;
        targetColumn = target.firstColumn;
        targetPlane = target.plane;
        targetPitch = target.pitch;
        targetOdd = target.odd;
        targetPair = target.pair;
        result = target.array;
    }

    @Override
    Object result() {
        return result;
    }

    @Override
    void take(int i, int k, int from, int to) {
        int column = sourceColumn + i;
        int read = sourceBase + k * sourcePlane + (column & 1) * sourceOdd + (column >> 1) * sourcePair;
        column = targetColumn + i;
        int written = targetBase + k * targetPlane + (column & 1) * targetOdd + (column >> 1) * targetPair;
        for (int j = from; j < to; j++) {
            if (size == Double.BYTES) {
                targetDoubles[written + j * targetPitch] = sourceDoubles[read + j * sourcePitch];
            }
            if (size == Float.BYTES) {
                targetFloats[written + j * targetPitch] = sourceFloats[read + j * sourcePitch];
            }
            if (size == Character.BYTES) {
                targetChars[written + j * targetPitch] = sourceChars[read + j * sourcePitch];
            }
        }
    }
}
