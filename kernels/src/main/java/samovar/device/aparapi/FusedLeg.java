package samovar.device.aparapi;

import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Coarsening;
import samovar.grid.Index;
import samovar.grid.Shape;

/**
 * A whole leg of the cycle on a flat level, in one launch and one trip through memory. A work-group keeps x for a
 * <em>patch</em> of cells in its local memory, and takes it through the leg's phases: filling it, the half-sweeps, and
 * writing it out. Each half-sweep, and the residual, spoils one more ring of the patch, so patches overlap.
 *
 * <p>A group reads cells that its neighbours write. So the way down leaves its x in {@link #spare}, and the way up
 * takes it from there. Cells outside the level hold 0, and the low face of a cell on a wall has K = 0.
 */
abstract class FusedLeg extends OperatorStencil {
    static final int PAIRS = 64;
    static final int WIDTH = 2 * PAIRS;
    static final int STRAND = 8;
    static final int HEIGHT = Tiling.GROUP / PAIRS * STRAND;
    static final int MARGIN = 4;

    /** Only its length reaches the device. */
    private static final float[] GROUP_MEMORY = new float[WIDTH * HEIGHT];

    /** Laid out as a {@link LevelLayout} is. */
    @Local
    final float[] patch = GROUP_MEMORY;

    final float[] spare;

    FusedLeg(OperatorArrays arrays, int level) {
        super(patches(arrays.level(level).shape()), arrays, level);
        spare = arrays.spare();
    }

    /** Whether a level's legs can be fused. In three dimensions, a patch that fits would be nearly all margin. */
    static boolean suits(Coarsening levels, int number) {
        Shape level = levels.shape(number);
        boolean flat = level.hasFaces(Axis.X) && level.hasFaces(Axis.Y) && !level.hasFaces(Axis.Z);
        return flat && !level.wraps() && levels.joins().get(number).equals(new Index(2, 2, 1));
    }

    /** One cell, and so one work-group, for each patch. */
    private static Tiling patches(Shape level) {
        Index kept = new Index(WIDTH - 2 * MARGIN, HEIGHT - 2 * MARGIN, 1);
        return new Tiling(Box.of(level.cells().ceilDiv(kept)), Index.ZERO, Index.ONE);
    }

    /** The x of a red cell when the leg begins, or 0 if {@code absent} is negative. */
    abstract float firstValue(int absent, int i, int j);

    /** Runs the leg, with so many half-sweeps, and {@linkplain #take takes} the strands of pairs inside the margin. */
    final void leg(int halfSweeps) {
        for (int n = getLocalId(); n < Tiling.GROUP; n += getLocalSize()) {
            fill(pair(n), top(n));
        }
        localBarrier();
        for (int colour = 1; colour <= halfSweeps; colour++) {
            for (int n = getLocalId(); n < Tiling.GROUP; n += getLocalSize()) {
                sweep(colour, pair(n), from(n, 1), to(n, 1));
            }
            localBarrier();
        }
        for (int n = getLocalId(); n < Tiling.GROUP; n += getLocalSize()) {
            if (outside(2 * pair(n), patchI() + MARGIN, min(cellsX, patchI() + WIDTH - MARGIN)) >= 0) {
                take(pair(n), 0, from(n, MARGIN), to(n, MARGIN));
            }
        }
    }

    /** Copies a strand of pairs out of the patch. */
    final void writeOut(float[] target, int pair, int from, int to) {
        int odd = min(2 * pair + 1, cellsX - 1);
        for (int j = from; j < to; j++) {
            target[cell(2 * pair, j, 0)] = patch[spot(2 * pair, j)];
            target[cell(odd, j, 0)] = patch[spot(odd, j)];
        }
    }

    /** The place of a cell in the patch. */
    final int spot(int i, int j) {
        return (j - patchJ()) * WIDTH + (i & 1) * PAIRS + ((i - patchI()) >> 1);
    }

    /** That of its neighbour to the west. The one to the east comes next. */
    final int westSpot(int here, int i) {
        return (i & 1) == 0 ? here + PAIRS - 1 : here - PAIRS;
    }

    /** Takes the red cells. The black ones are overwritten before they are read. */
    private void fill(int pair, int top) {
        for (int t = 0; t < STRAND; t++) {
            int j = top + t;
            int i = column(0, pair, j, 0);
            patch[spot(i, j)] = firstValue(outside(i, 0, cellsX) | outside(j, 0, cellsY), i, j);
            patch[spot(i ^ 1, j)] = 0.0f;
        }
    }

    private void sweep(int colour, int pair, int from, int to) {
        for (int first = from; first < to; first += BAND) {
            for (int t = 0; t < BAND; t++) {
                int j = min(first + t, to - 1);
                relax(column(colour, pair, j, 0), j);
            }
        }
    }

    private void relax(int column, int j) {
        int i = max(0, min(column, cellsX - 1));
        int at = cell(i, j, 0);
        int here = spot(column, j);
        int left = westSpot(here, column);
        float sum = fma(kx[east(at, i)], patch[left + 1], fma(kx[at], patch[left], f[at]));
        sum = fma(ky[north(at, j)], patch[here + WIDTH], fma(ky[at], patch[here - WIDTH], sum));
        float value = sum * inverse[at];
        patch[here] = i == column ? value : 0.0f;
    }

    /** The pair of columns of the patch's strand n, and its first row. */
    private int pair(int n) {
        return (patchI() >> 1) + n % PAIRS;
    }

    private int top(int n) {
        return patchJ() + n / PAIRS * STRAND;
    }

    /** Its rows inside the level, and inside a rim of the patch. */
    private int from(int n, int rim) {
        return max(top(n), max(0, patchJ() + rim));
    }

    private int to(int n, int rim) {
        return min(top(n) + STRAND, min(cellsY, patchJ() + HEIGHT - rim));
    }

    /** The coordinates of the patch's first cell. */
    private int patchI() {
        return getGroupId() % tilesX * (WIDTH - 2 * MARGIN) - MARGIN;
    }

    private int patchJ() {
        return getGroupId() / tilesX * (HEIGHT - 2 * MARGIN) - MARGIN;
    }

    static final class Down extends FusedLeg {
        Down(OperatorArrays arrays, int level) {
            super(arrays, level);
        }

        @Override
        public void run() {
            leg(3);
        }

        @Override
        float firstValue(int absent, int i, int j) {
            return x[absent < 0 ? NOWHERE : cell(i, j, 0)];
        }

        /** Starts the next level from the residual. */
        @Override
        void take(int pair, int k, int from, int to) {
            int even = 2 * pair;
            int odd = min(even + 1, cellsX - 1);
            for (int j = from; j < to; j += 2) {
                int next = min(j + 1, to - 1);
                float southWest = defect(even, j);
                float southEast = defect(odd, j);
                float northWest = defect(even, next);
                float northEast = defect(odd, next);
                float first = odd > even ? southWest + southEast : southWest;
                float second = odd > even ? northWest + northEast : northWest;
                float sum = next > j ? first + second : first;
                start(coarseCell(pair, j >> 1, 0), pair + (j >> 1), sum);
            }
            writeOut(spare, pair, from, to);
        }

        /** f − A x. */
        private float defect(int i, int j) {
            int at = cell(i, j, 0);
            int here = spot(i, j);
            int left = westSpot(here, i);
            float centre = patch[here];
            float sum = fma(-m[at], centre, f[at]);
            sum = fma(kx[east(at, i)], patch[left + 1] - centre, fma(kx[at], patch[left] - centre, sum));
            return fma(ky[north(at, j)], patch[here + WIDTH] - centre, fma(ky[at], patch[here - WIDTH] - centre, sum));
        }
    }

    static final class Up extends FusedLeg {
        Up(OperatorArrays arrays, int level) {
            super(arrays, level);
        }

        @Override
        public void run() {
            leg(4);
        }

        /** With the next level's correction. */
        @Override
        float firstValue(int absent, int i, int j) {
            return spare[absent < 0 ? NOWHERE : cell(i, j, 0)]
                    + x[absent < 0 ? NOWHERE : coarseCell(i >> 1, j >> 1, 0)];
        }

        @Override
        void take(int pair, int k, int from, int to) {
            writeOut(x, pair, from, to);
        }
    }
}
