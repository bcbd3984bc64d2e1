package samovar.output.voxel;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.grid.Side;

/** What some cells put into a box of voxels. Each entry is a maximum, so the order of the cells does not matter. */
final class VoxelBlock implements Serializable {
    /** A voxel's marks are the label of its middle cell, the rank of its rarest label, and its boundary on each side. */
    static final int MIDDLE = 0;

    static final int RAREST = 1;

    private static final int SIDES = 2;
    private static final int MARKS = SIDES + 6;
    private static final long serialVersionUID = 1;

    private final List<VoxelAxis> axes;
    private final Box box;
    private final char[] marks;
    private final double[] highs;

    /** With room for a box of cells. */
    VoxelBlock(List<VoxelAxis> axes, Box cells) {
        this.axes = axes;
        box = new Box(voxelOf(cells.lo()), voxelOf(cells.hi().minus(Index.ONE)).plus(Index.ONE));
        marks = new char[MARKS * box.length()];
        highs = new double[box.length()];
        Arrays.fill(highs, Double.NEGATIVE_INFINITY);
    }

    /** The kind of mark that holds a side's boundary. */
    static int of(Side side) {
        return SIDES + 2 * side.axis().ordinal() + (side.high() ? 1 : 0);
    }

    int length() {
        return highs.length;
    }

    int mark(int voxel, int kind) {
        return marks[MARKS * voxel + kind];
    }

    /** −∞ if none of its cells has a temperature. */
    double high(int voxel) {
        return highs[voxel];
    }

    /** Takes in columns of cells within one layer of voxels: the labels of its middle plane, if they reach it, and their maxima. */
    void addColumns(Box floor, double @Nullable [] labels, double[] ranks, double[] temperatures) {
        int[] columns = new int[floor.size().x()];
        boolean[] middles = new boolean[columns.length];
        for (int n = 0; n < columns.length; n++) {
            columns[n] = axes.get(0).voxelOf(floor.lo().x() + n) - box.lo().x();
            middles[n] = axes.get(0).isMiddle(floor.lo().x() + n);
        }
        floor.rowStarts().forEach((i, j, k, row) -> {
            int first =
                    box.offset(box.lo().x(), axes.get(1).voxelOf(j), axes.get(2).voxelOf(k));
            boolean isMiddleRow = axes.get(1).isMiddle(j);
            for (int n = 0, at = row * columns.length; n < columns.length; n++, at++) {
                int voxel = first + columns[n];
                if (labels != null && isMiddleRow && middles[n]) {
                    raise(MARKS * voxel + MIDDLE, (int) labels[at]);
                }
                raise(MARKS * voxel + RAREST, (int) ranks[at]);
                if (temperatures[at] > highs[voxel]) {
                    highs[voxel] = temperatures[at];
                }
            }
        });
    }

    void addFace(Index cell, Side side, int boundary) {
        raise(MARKS * box.offset(voxelOf(cell)) + of(side), boundary + 1);
    }

    /** Takes in a block whose voxels are among these. */
    synchronized void include(VoxelBlock part) {
        part.box.forEach((i, j, k, from) -> {
            int to = box.offset(i, j, k);
            highs[to] = Math.max(highs[to], part.highs[from]);
            for (int kind = 0; kind < MARKS; kind++) {
                raise(MARKS * to + kind, part.mark(from, kind));
            }
        });
    }

    private void raise(int at, int mark) {
        if (mark > marks[at]) {
            marks[at] = (char) mark;
        }
    }

    private Index voxelOf(Index cell) {
        return new Index(
                axes.get(0).voxelOf(cell.x()),
                axes.get(1).voxelOf(cell.y()),
                axes.get(2).voxelOf(cell.z()));
    }
}
