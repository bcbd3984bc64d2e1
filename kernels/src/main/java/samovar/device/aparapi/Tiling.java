package samovar.device.aparapi;

import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Index;

/**
 * How a launch shares out a box of cells: one work-group to a tile.
 *
 * @param origin the low corner of the first tile, which may lie outside the box
 * @param tile each side a power of two
 */
record Tiling(Box box, Index origin, Index tile) {
    /** The most threads of a work-group. */
    static final int GROUP = 256;

    /** Tiles grow, to this many cells for each thread, only while there are enough of them to fill a large card. */
    private static final int MOST_CELLS_A_THREAD = 8;

    private static final int ENOUGH_GROUPS = 2048;

    /** Tiles that are wide, for coalesced access, and otherwise compact, so that neighbours are found in the cache. */
    static Tiling of(Box box) {
        Index size = box.size();
        long cells = GROUP * Math.max(1, Math.min(MOST_CELLS_A_THREAD, box.cells() / GROUP / ENOUGH_GROUPS));
        Index tile = Index.ONE;
        while (2 * tile.product() <= cells) {
            Axis axis = toGrow(tile, size);
            tile = tile.with(axis, 2 * tile.get(axis));
        }
        return new Tiling(box, box.lo(), tile);
    }

    /** Tiles that coincide with the blocks of the own cells, so that a group's sum is a block's. */
    static Tiling ofBlocks(Box box, Box own, Index block) {
        Index origin = own.lo().minus(own.lo().minus(box.lo()).ceilDiv(block).times(block));
        // A block may be thicker than a flat grid. The cells left out would have added nothing.
        return new Tiling(box, origin, Index.of(axis -> box.hi().get(axis) == 1 ? 1 : block.get(axis)));
    }

    Index counts() {
        return box.hi().minus(origin).ceilDiv(tile);
    }

    int groups() {
        return Math.toIntExact(counts().product());
    }

    private static Axis toGrow(Index tile, Index size) {
        boolean shortInY = tile.y() < size.y();
        boolean shortInZ = tile.z() < size.z();
        if (tile.x() < Math.min(size.x(), GROUP / 4) || !(shortInY || shortInZ)) {
            return Axis.X;
        }
        return shortInZ && (tile.z() < tile.y() || !shortInY) ? Axis.Z : Axis.Y;
    }
}
