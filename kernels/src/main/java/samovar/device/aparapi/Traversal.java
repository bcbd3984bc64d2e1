package samovar.device.aparapi;

import com.aparapi.Kernel;
import samovar.grid.Box;

/**
 * The first link of the kernel: it walks a work-group over its tile of cells, and reduces what the cells contribute.
 *
 * <p>Aparapi translates the methods that {@link #run} reaches into OpenCL, and sends the scalar fields with each launch.
 * Those methods keep to the Java that it understands: no switch, break, overloading or private fields, no OpenCL
 * keyword as a name, and no method named like a getter. A product is never added except by {@code fma}, or the compiler could fuse it as it pleased.
 */
abstract class Traversal extends Kernel {
    /** Follows a thread's last cell. */
    static final int END = -1;

    /** Each thread's two running totals. */
    @Local
    final double[] totals = new double[2 * Tiling.GROUP];

    int loX;
    int loY;
    int loZ;
    int hiX;
    int hiY;
    int hiZ;
    int originX;
    int originY;
    int originZ;
    int tilesX;
    int tilesY;
    /** The base-2 logarithm of a tile's side. */
    int bitsX;

    int bitsY;
    int bitsZ;

    final void cover(Tiling tiling) {
        Box box = tiling.box();
        loX = box.lo().x();
        loY = box.lo().y();
        loZ = box.lo().z();
        hiX = box.hi().x();
        hiY = box.hi().y();
        hiZ = box.hi().z();
        originX = tiling.origin().x();
        originY = tiling.origin().y();
        originZ = tiling.origin().z();
        tilesX = tiling.counts().x();
        tilesY = tiling.counts().y();
        bitsX = Integer.numberOfTrailingZeros(tiling.tile().x());
        bitsY = Integer.numberOfTrailingZeros(tiling.tile().y());
        bitsZ = Integer.numberOfTrailingZeros(tiling.tile().z());
    }

    /**
     * This thread's first cell if the operation is the wanted one, else {@link #END}. Thread t takes the tile's cells t,
     * t + the group's size, and so on: a sum's shape is fixed by its tile.
     */
    final int first(int operation, int wanted) {
        if (operation != wanted) {
            return END;
        }
        return seek(getLocalId());
    }

    /** This thread's cell after cell n of the tile, or {@link #END}. */
    final int next(int n) {
        return seek(n + getLocalSize());
    }

    /**
     * The next cell, or n again if that is the last. An operation that reads little takes two cells at a time, since it
     * takes many loads in flight to keep the bus busy.
     */
    final int partner(int n) {
        return max(n, next(n));
    }

    /** The coordinates of cell n of the tile. */
    final int i(int n) {
        return originX + ((getGroupId() % tilesX) << bitsX) + (n & ((1 << bitsX) - 1));
    }

    final int j(int n) {
        return originY + ((getGroupId() / tilesX % tilesY) << bitsY) + ((n >> bitsX) & ((1 << bitsY) - 1));
    }

    final int k(int n) {
        return originZ + ((getGroupId() / tilesX / tilesY) << bitsZ) + (n >> (bitsX + bitsY));
    }

    /** Skips the cells of a tile that lie outside the box. */
    private int seek(int from) {
        int cells = 1 << (bitsX + bitsY + bitsZ);
        int n = from;
        while ((beyond(n) & (n - cells)) < 0) {
            n += getLocalSize();
        }
        return n < cells ? n : END;
    }

    /** Negative if cell n of the tile lies outside the box. */
    private int beyond(int n) {
        return outside(i(n), loX, hiX) | outside(j(n), loY, hiY) | outside(k(n), loZ, hiZ);
    }

    final void clearTotals() {
        totals[getLocalId()] = 0.0;
        totals[getLocalId() + Tiling.GROUP] = 0.0;
    }

    /** Negative unless lo ≤ n &lt; hi. */
    final int outside(int n, int lo, int hi) {
        return (n - lo) | (hi - 1 - n);
    }

    /** The place of a cell in an array over the box that the launch covers. */
    final int packed(int i, int j, int k) {
        return ((k - loZ) * (hiY - loY) + j - loY) * (hiX - loX) + i - loX;
    }

    /** Adds a·b to this thread's first or second total. */
    final void accumulate(int which, double a, double b) {
        int at = which * Tiling.GROUP + getLocalId();
        totals[at] = fma(a, b, totals[at]);
    }

    /** Raises this thread's second total to the value. NaN wins. */
    final void raise(double value) {
        totals[Tiling.GROUP + getLocalId()] = larger(totals[Tiling.GROUP + getLocalId()], value);
    }

    /**
     * Halves the threads' totals down to thread 0's, from {@code reach} apart; a reach of 0 does nothing. Some drivers
     * hang on a barrier under a condition, so every operation calls this.
     *
     * @param maximum nonzero if the second total is a maximum, not a sum
     */
    final void reduce(int reach, int maximum) {
        int first = getLocalId();
        int second = first + Tiling.GROUP;
        for (int step = reach; step > 0; step = step >> 1) {
            localBarrier();
            if (first < step) {
                totals[first] = totals[first] + totals[first + step];
                totals[second] = combine(totals[second], totals[second + step], maximum);
            }
        }
    }

    private double combine(double a, double b, int maximum) {
        return maximum == 0 ? a + b : larger(a, b);
    }

    /** Of two magnitudes. Their sum is NaN just if one is. */
    private double larger(double a, double b) {
        double sum = a + b;
        return sum == sum + 0.0 ? max(a, b) : sum;
    }
}
