package samovar.device.cpu;

import java.util.Arrays;
import java.util.List;
import samovar.device.LevelCoefficients;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Shape;

/**
 * A level's 1/(m + ΣK), m and K in single precision. Those of one row lie together, as a <em>record</em>, each laid out
 * as the row is. A row that is like the one before it shares its record. Most rows of a drawn part do, and then their
 * coefficients take no memory and come from the cache.
 */
final class LevelMatrix {
    // The slots of a record, after 1/(m + ΣK) in slot 0. A flat level has no KZ.
    static final int M = 1;
    static final int KX = 2;
    static final int KY = 3;
    static final int KZ = 4;

    /** A diagonal this small belongs to a cell that conducts nothing. */
    static final float NEGLIGIBLE = 1e-30f;

    /** The place of a record of zeros, for the faces beyond a wall. A large array's records then start on cache lines. */
    private static final int WALL = 48 / Float.BYTES;

    /** The distance from one slot of a record to the next. */
    final int slot;

    float[] data = {};

    private final RowLayout layout;
    private final int slots;

    /** The place of each row's record, with one more row and plane for what lies beyond the last. */
    private final int[] records;

    private RepeatedRows repeated;

    LevelMatrix(RowLayout layout) {
        this.layout = layout;
        slot = RowLayout.rowPitch(layout.shape);
        slots = slots(layout.shape);
        records = new int[(layout.ny + 1) * (layout.nz + 1)];
        repeated = new RepeatedRows(layout);
    }

    static int slots(Shape shape) {
        return shape.hasFaces(Axis.Z) ? KZ + 1 : KZ;
    }

    /** The most heap that one takes. */
    static long bytesFor(Shape shape) {
        long rows = (long) shape.cells().y() * shape.cells().z();
        return (rows + 1) * (slots(shape) * Float.BYTES * (long) RowLayout.rowPitch(shape) + 4 * Integer.BYTES + 1);
    }

    RepeatedRows repeated() {
        return repeated;
    }

    /** The start of a half-row in the first slot of its record. The row or the plane may be the one beyond the last. */
    int at(int parity, int j, int k) {
        return records[k * (layout.ny + 1) + j] + (1 - parity) * layout.half;
    }

    /** A cell in a slot; {@code i} may be that of the face beyond the last. */
    int cell(int which, int i, int j, int k) {
        return at(i & 1, j, k) + which * slot + (i >> 1);
    }

    /** Takes which rows repeat m and K, and the pass that sets those in a row's record. It is not run on all rows. */
    void build(RepeatedRows rows, Wavefront wavefront, Wavefront.RowPass fill) {
        repeated = rows;
        placeRecords();
        onRecords(wavefront, (j, k, scratch) -> {
            fill.run(j, k, scratch);
            data[cell(KX, layout.nx, j, k)] = layout.shape.wraps(Axis.X) ? data[cell(KX, 0, j, k)] : 0;
        });
        onRecords(wavefront, (j, k, scratch) -> {
            invertDiagonal(0, j, k);
            invertDiagonal(1, j, k);
        });
    }

    /** Takes arrays over the whole level. */
    void build(LevelCoefficients level, Wavefront wavefront) {
        List<float[]> arrays = List.of(level.m(), level.kx(), level.ky(), level.kz());
        build(new RepeatedRows(layout), wavefront, (j, k, scratch) -> {
            for (int which = M; which < slots; which++) {
                layout.split(arrays.get(which - M), level.box().offset(0, j, k), data, cell(which, 0, j, k));
            }
        });
    }

    LevelCoefficients read(Box box) {
        float[] kz = slots > KZ ? read(KZ, box) : new float[box.length()];
        return new LevelCoefficients(box, read(M, box), read(KX, box), read(KY, box), kz);
    }

    private float[] read(int which, Box box) {
        float[] values = new float[box.length()];
        box.forEach((i, j, k, at) -> values[at] = data[cell(which, i, j, k)]);
        return values;
    }

    private void onRecords(Wavefront wavefront, Wavefront.RowPass pass) {
        wavefront.run(layout, List.of(Wavefront.Pass.pointwise((j, k, scratch) -> {
            if (j == 0 || at(0, j, k) != at(0, j - 1, k)) {
                pass.run(j, k, scratch);
            }
        })));
    }

    private void placeRecords() {
        int length = slots * slot;
        int last = WALL;
        int pitch = layout.ny + 1;
        Arrays.fill(records, WALL);
        for (int k = 0; k < layout.nz; k++) {
            for (int j = 0; j < layout.ny; j++) {
                last += sharesRecord(j, k) ? 0 : length;
                records[k * pitch + j] = last;
            }
            records[k * pitch + layout.ny] = layout.shape.wraps(Axis.Y) ? records[k * pitch] : WALL;
        }
        if (layout.shape.wraps(Axis.Z)) {
            System.arraycopy(records, 0, records, layout.nz * pitch, pitch);
        }
        if (data.length < last + length + RowLayout.LANES) {
            // The old array goes first, since the heap may not hold both.
            data = new float[0];
            data = new float[last + length + RowLayout.LANES];
        }
    }

    /** The diagonal also takes the faces that the next row and the next plane hold. */
    private boolean sharesRecord(int j, int k) {
        return repeated.has(j, k)
                && j + 1 < layout.ny
                && repeated.has(j + 1, k)
                && repeated.has(j, (k + 1) % layout.nz);
    }

    private void invertDiagonal(int parity, int j, int k) {
        int at = at(parity, j, k);
        int east = at + KX * slot + layout.west(parity) + 1;
        int north = at(parity, j + 1, k) + KY * slot;
        int top = at(parity, j, k + 1) + KZ * slot;
        for (int i = 0, count = layout.count(parity); i < count; i++) {
            float diagonal = data[at + M * slot + i] + data[at + KX * slot + i] + data[east + i];
            diagonal = diagonal + data[at + KY * slot + i] + data[north + i];
            if (slots > KZ) {
                diagonal = diagonal + data[at + KZ * slot + i] + data[top + i];
            }
            // Dividing in single precision gives the same bits as dividing in double and rounding again.
            data[at + i] = diagonal > NEGLIGIBLE ? 1 / diagonal : 0;
        }
    }
}
