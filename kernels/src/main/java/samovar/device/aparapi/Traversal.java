package samovar.device.aparapi;

import com.aparapi.Kernel;
import samovar.grid.Box;
import samovar.grid.Index;

/**
 * What every kernel is: one launch over a box of cells, with a work-group to each tile.
 *
 * <p>A thread takes a <em>strand</em> at a time: the cells (i, j, k) with from ≤ j &lt; to. Neighbouring threads then
 * read neighbouring values, and little but j changes from one cell to the next. A load cannot pass a store, and it takes
 * many loads in flight to keep the bus busy, so a kernel that reads little loads several rows before it stores one.
 *
 * <p>Aparapi translates the methods that {@link #run} reaches into OpenCL, and the fields that they use become the
 * arguments. Those methods keep to the Java that it understands: no switch, break, overloading or private fields, no
 * OpenCL keyword as a name, and no method named like a getter. {@link CommandQueue} says what the arrays stand for.
 */
abstract class Traversal extends Kernel {
    /** The rows that are loaded together by the kernels that read least. */
    static final int BAND = 4;

    final int loX;
    final int loY;
    final int loZ;
    final int hiX;
    final int hiY;
    final int hiZ;
    final int originX;
    final int originY;
    final int originZ;
    final int tilesX;
    final int tilesY;

    /** The base-2 logarithm of a tile's side. */
    final int bitsX;

    final int bitsY;
    final int bitsZ;

    /** That of a strand's length. */
    final int strandBits;

    private final int groups;

    Traversal(Tiling tiling) {
        Box box = tiling.box();
        Index counts = tiling.counts();
        loX = box.lo().x();
        loY = box.lo().y();
        loZ = box.lo().z();
        hiX = box.hi().x();
        hiY = box.hi().y();
        hiZ = box.hi().z();
        originX = tiling.origin().x();
        originY = tiling.origin().y();
        originZ = tiling.origin().z();
        tilesX = counts.x();
        tilesY = counts.y();
        bitsX = Integer.numberOfTrailingZeros(tiling.tile().x());
        bitsY = Integer.numberOfTrailingZeros(tiling.tile().y());
        bitsZ = Integer.numberOfTrailingZeros(tiling.tile().z());
        strandBits = Integer.numberOfTrailingZeros(tiling.strand());
        groups = box.isEmpty() ? 0 : Math.toIntExact(counts.product());
    }

    final int groups() {
        return groups;
    }

    /** The array that the launch fills for the host, if any. */
    Object result() {
        return CommandQueue.NO_DOUBLES;
    }

    @Override
    public void run() {
        traverse();
    }

    /** The kernel's work on a strand. */
    abstract void take(int i, int k, int from, int to);

    /** Thread t takes the tile's strands t, t + the group's size, and so on: a sum's shape is fixed by its tile. */
    final void traverse() {
        int tileX = originX + ((getGroupId() % tilesX) << bitsX);
        int tileY = originY + ((getGroupId() / tilesX % tilesY) << bitsY);
        int tileZ = originZ + ((getGroupId() / tilesX / tilesY) << bitsZ);
        int strands = 1 << (bitsX + bitsY + bitsZ - strandBits);
        for (int n = getLocalId(); n < strands; n += getLocalSize()) {
            int i = tileX + (n & ((1 << bitsX) - 1));
            int j = tileY + ((n >> bitsX << strandBits) & ((1 << bitsY) - 1));
            int k = tileZ + (n >> (bitsX + bitsY - strandBits));
            int from = max(j, loY);
            int to = min(j + (1 << strandBits), hiY);
            if ((outside(i, loX, hiX) | outside(k, loZ, hiZ) | (to - 1 - from)) >= 0) {
                take(i, k, from, to);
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
}
