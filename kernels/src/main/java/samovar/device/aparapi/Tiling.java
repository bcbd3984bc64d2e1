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

    /** Tiles grow, to {@link #GROUP} strands of this many cells, only while there are enough to fill a large card. */
    private static final int LONGEST_STRAND = 8;

    private static final int ENOUGH_GROUPS = 512;

    /** Whole blocks would leave a large card idle while the last few are summed. */
    private static final Index LARGEST_SUM = new Index(256, 16, 4);

    /** Tiles that are wide, for coalesced access, and then tall, for long strands. */
    static Tiling of(Box box) {
        Index size = box.size();
        long cells = GROUP * Math.max(1, Math.min(LONGEST_STRAND, box.cells() / GROUP / ENOUGH_GROUPS));
        Index tile = Index.ONE;
        while (2 * tile.product() <= cells) {
            Axis axis = toGrow(tile, size);
            tile = tile.with(axis, 2 * tile.get(axis));
        }
        return new Tiling(box, box.lo(), tile);
    }

    /** A row of so many things, a thread to each. */
    static Tiling ofList(int length) {
        return new Tiling(Box.of(new Index(length, 1, 1)), Index.ZERO, new Index(GROUP, 1, 1));
    }

    /** Tiles that divide the blocks of the own cells, alike on every layout, so that a group's sum has a fixed shape. */
    static Tiling ofBlocks(Box box, Box own, Index block) {
        // A block may be thicker than a flat grid. The cells left out would have added nothing.
        Index tile = Index.of(axis -> box.hi().get(axis) == 1 ? 1 : Math.min(block.get(axis), LARGEST_SUM.get(axis)));
        return new Tiling(
                box, own.lo().minus(own.lo().minus(box.lo()).ceilDiv(tile).times(tile)), tile);
    }

    Index counts() {
        return box.hi().minus(origin).ceilDiv(tile);
    }

    /** The cells that a thread takes at a time: as many as leave a strand for every thread. */
    int strand() {
        return (int) Math.max(1, Math.min(tile.y(), tile.product() / GROUP));
    }

    /** The same tiles, on a part of the box. */
    Tiling within(Box part) {
        return new Tiling(part, origin, tile);
    }

    private static Axis toGrow(Index tile, Index size) {
        if (tile.x() < Math.min(size.x(), GROUP / 2)) {
            return Axis.X;
        }
        if (tile.y() < size.y()) {
            return Axis.Y;
        }
        return tile.z() < size.z() ? Axis.Z : Axis.X;
    }
}
