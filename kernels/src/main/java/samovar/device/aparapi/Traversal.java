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

    /** Does one operation's work for one cell. */
    abstract void visit(int operation, int i, int j, int k);

    /** Thread t takes the tile's cells t, t + the group's size, and so on: a sum's shape is fixed by its tile. */
    final void walkTile(int operation) {
        totals[getLocalId()] = 0.0;
        totals[getLocalId() + Tiling.GROUP] = 0.0;
        int row = getGroupId() / tilesX;
        int plane = row / tilesY;
        int firstI = originX + ((getGroupId() - row * tilesX) << bitsX);
        int firstJ = originY + ((row - plane * tilesY) << bitsY);
        int firstK = originZ + (plane << bitsZ);
        int cells = 1 << (bitsX + bitsY + bitsZ);
        for (int n = getLocalId(); n < cells; n += getLocalSize()) {
            int i = firstI + (n & ((1 << bitsX) - 1));
            int j = firstJ + ((n >> bitsX) & ((1 << bitsY) - 1));
            int k = firstK + (n >> (bitsX + bitsY));
            if ((outside(i, loX, hiX) | outside(j, loY, hiY) | outside(k, loZ, hiZ)) >= 0) {
                visit(operation, i, j, k);
            }
        }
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
