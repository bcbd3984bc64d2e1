package samovar.device.cpu;

import samovar.device.DeviceException;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.grid.Shape;

/**
 * Where the cells of several fields lie in one array. The fields follow one another, and each row holds its odd
 * columns and then its even ones, so that the cells of one colour are contiguous. Ghost cells surround the grid: zero at
 * a wall, and copies of the far side across a periodic seam. In that order, one gap between rows holds both the ghost
 * after the even half and the one before the odd.
 */
final class RowLayout {
    /** Half-rows are padded to a multiple of this, so that a vector loop may run past their end and needs no tail. */
    static final int LANES = 16;

    private static final int STAGGER = 9 * LANES;
    private static final int STAGGER_FROM = 1024;

    final Shape shape;
    final int nx;
    final int ny;
    final int nz;
    final boolean wraps;

    /** The room for a half-row, which is also the distance from the odd half to the even. */
    final int half;

    /** The distances to the next field, the next row and the next plane. */
    final int field;

    final int row;
    final int plane;

    /** The length of the array. */
    final int length;

    private final int origin;

    /** Takes the size of an element, to start the half-rows of a large array on cache lines. */
    RowLayout(Shape shape, int fields, int elementBytes) {
        this.shape = shape;
        nx = shape.cells().x();
        ny = shape.cells().y();
        nz = shape.cells().z();
        wraps = shape.wraps();
        if (!fits(shape, fields)) {
            throw new DeviceException("a chunk of " + shape.cells() + " cells is too large for a Java array;"
                    + " ask for more chunks with run.chunks");
        }
        half = halfPitch(nx);
        field = (int) fieldPitch(shape);
        row = ny > 1 ? (int) rowPitch(nx) : 0;
        plane = nz > 1 ? (int) rowPitch(nx) * withGhosts(ny) : 0;
        // A large array starts on a page, with a header of 16 bytes.
        origin = 48 / elementBytes + row + plane;
        length = (int) elements(shape, fields);
    }

    static boolean fits(Shape shape, int fields) {
        return elements(shape, fields) <= Integer.MAX_VALUE - LANES;
    }

    static long elements(Shape shape, int fields) {
        return fields * fieldPitch(shape) + 2 * LANES;
    }

    /** Where a field should begin in an array of its own, to lie across the page as it would in this slot. */
    int stagger(int slot) {
        return field < STAGGER_FROM ? 0 : slot * STAGGER % STAGGER_FROM;
    }

    /** Whether the half-rows are long enough to be padded for vector loops. */
    boolean isPadded() {
        return isPadded(nx);
    }

    /** The cells in the even (0) or odd (1) half of a row. */
    int count(int parity) {
        return (nx + 1 - parity) / 2;
    }

    /** The start of a half-row of the first field. */
    int at(int parity, int j, int k) {
        return origin + k * plane + j * row + (1 - parity) * half;
    }

    /** A cell of the first field; {@code i} may be a ghost's. */
    int cell(int i, int j, int k) {
        return at(i & 1, j, k) + (i >> 1);
    }

    /** The distance from a cell of this half-row to its neighbour in −x. The one in +x comes next after that. */
    int west(int parity) {
        return parity == 0 ? -half - 1 : half;
    }

    /** Copies a row from its cells in order to its two halves, given the start of the even one. */
    void split(float[] inOrder, int from, float[] halves, int even) {
        for (int i = 0; i < nx / 2; i++) {
            halves[even + i] = inOrder[from + 2 * i];
            halves[even - half + i] = inOrder[from + 2 * i + 1];
        }
        halves[even + (nx - 1) / 2] = inOrder[from + ((nx - 1) & ~1)];
    }

    /** The room for a row. */
    static int rowPitch(Shape shape) {
        return Math.toIntExact(rowPitch(shape.cells().x()));
    }

    /** Copies the far side of each periodic seam into the ghost cells of the field at an offset. */
    void wrap(Object array, int base) {
        for (Axis axis : Axis.ALL) {
            if (shape.wraps(axis)) {
                int n = shape.cells().get(axis);
                copyLayer(array, base, shape.box().with(axis, 0, 1), axis, n);
                copyLayer(array, base, shape.box().with(axis, n - 1, n), axis, -n);
            }
        }
    }

    /** Copies one field on a box, one cell thick along the axis, to the cells {@code distance} further along it. */
    void copyLayer(Object array, int base, Box layer, Axis axis, int distance) {
        Index by = Index.ZERO.with(axis, distance);

        for (int k = layer.lo().z(); k < layer.hi().z(); k++) {
            for (int j = layer.lo().y(); j < layer.hi().y(); j++) {
                for (int i = layer.lo().x();
                        i < Math.min(layer.lo().x() + 2, layer.hi().x());
                        i++) {
                    int to = cell(i + by.x(), j + by.y(), k + by.z());
                    System.arraycopy(
                            array,
                            base + cell(i, j, k),
                            array,
                            base + to,
                            (layer.hi().x() - i + 1) / 2);
                }
            }
        }
    }

    /** Large fields are staggered across the page, so that one cell's fields do not compete for a set of the cache. */
    private static long fieldPitch(Shape shape) {
        Index cells = shape.cells();
        long places = rowPitch(cells.x()) * withGhosts(cells.y()) * withGhosts(cells.z());
        return places < STAGGER_FROM ? places : places + Math.floorMod(STAGGER - places, STAGGER_FROM);
    }

    private static boolean isPadded(int nx) {
        return nx >= LANES;
    }

    private static int halfPitch(int nx) {
        return isPadded(nx) ? ((nx - 1) / (2 * LANES) + 1) * LANES : (nx + 1) / 2;
    }

    private static long rowPitch(int nx) {
        return 2L * halfPitch(nx) + (isPadded(nx) ? LANES : 2);
    }

    private static int withGhosts(int cells) {
        return cells > 1 ? cells + 2 : 1;
    }
}
