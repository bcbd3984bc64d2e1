package samovar.physics.connectivity;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Index;

/** The parts of a box that fits in the cache, as if nothing lay around it: two bytes a cell, and one a part. */
final class TileLabels {
    /** No more than a {@code char} can label. */
    private static final int CELLS = 1 << 15;

    private final Box box;
    private final char[] labels;
    private final byte[] marks;

    /** For each axis, which faces of the low side conduct, in storage order. */
    private final List<BitSet> doors = new ArrayList<>();

    /** Takes each cell's own marks, with the {@link #opening} of each of its low faces that conducts. */
    TileLabels(Box box, char[] flags) {
        this.box = box;

        labels = new char[box.length()];
        int runs = labelRuns(flags);
        DisjointSets forest = new DisjointSets(runs);
        int row = box.size().x();
        int plane = row * box.size().y();
        joinRuns(forest, flags, opening(Axis.Y), row, plane);
        joinRuns(forest, flags, opening(Axis.Z), plane, labels.length);
        marks = new byte[labelParts(forest, runs)];

        for (int at = 0; at < labels.length; at++) {
            marks[labels[at]] |= (byte) flags[at];
        }
        for (Axis axis : Axis.ALL) {

            BitSet open = new BitSet();
            side(axis, false).forEach((i, j, k, at) -> open.set(at, (flags[box.offset(i, j, k)] & opening(axis)) != 0));
            doors.add(open);
        }
    }

    static int opening(Axis axis) {
        return 1 << (ConnectedParts.MARK_BITS + axis.ordinal());
    }

    /** The size of the tiles of a box: as near a cube as it allows, so that few faces lie between tiles. */
    static Index size(Box whole) {
        Index size = Index.ONE;
        for (int turn = 0; size.product() < Math.min(CELLS, whole.cells()); turn++) {
            Axis axis = Axis.ALL.get(turn % 3);
            if (size.get(axis) < whole.size().get(axis)) {
                size = size.with(axis, 2 * size.get(axis));
            }
        }
        return size;
    }

    Box box() {
        return box;
    }

    /** The first or last layer of cells along an axis. */
    Box side(Axis axis, boolean high) {
        int layer = high ? box.hi().get(axis) - 1 : box.lo().get(axis);
        return box.with(axis, layer, layer + 1);
    }

    /** Which cells of the low side are joined to the cell beyond it, by their place in an array over that side. */
    BitSet doors(Axis axis) {
        return doors.get(axis.ordinal());
    }

    int label(int i, int j, int k) {
        return labels[box.offset(i, j, k)];
    }

    byte marks(int label) {
        return marks[label];
    }

    void addMarks(int label, byte more) {
        marks[label] |= more;
    }

    /** Gives each cell the marks of its part, in an array over a box that holds them all. */
    void markCells(char[] cells, Box around) {
        int width = box.size().x();
        box.rowStarts().forEach((i, j, k, row) -> {
            for (int n = 0, at = around.offset(i, j, k); n < width; n++) {
                cells[at + n] = (char) Byte.toUnsignedInt(marks[labels[row * width + n]]);
            }
        });
    }

    PartMarks partMarks() {
        BitSet sets = new BitSet();
        for (byte set : marks) {
            sets.set(Byte.toUnsignedInt(set));
        }
        return new PartMarks(sets);
    }

    /** Numbers the runs of cells that are joined along x, and counts them. */
    private int labelRuns(char[] flags) {
        int opening = opening(Axis.X);
        int row = box.size().x();
        int run = -1;
        for (int start = 0; start < labels.length; start += row) {
            labels[start] = (char) ++run;
            for (int at = start + 1; at < start + row; at++) {
                run += (flags[at] & opening) != 0 ? 0 : 1;
                labels[at] = (char) run;
            }
        }
        return run + 1;
    }

    /** Joins each cell's run to that of the cell {@code stride} before it, inside each stretch of {@code span} cells. */
    private void joinRuns(DisjointSets forest, char[] flags, int opening, int stride, int span) {
        int lastRun = -1;
        int lastBefore = -1;
        for (int start = 0; start < labels.length; start += span) {
            for (int at = start + stride; at < start + span; at++) {
                if ((flags[at] & opening) != 0 && (labels[at] != lastRun || labels[at - stride] != lastBefore)) {
                    lastRun = labels[at];
                    lastBefore = labels[at - stride];
                    forest.join(lastRun, lastBefore);
                }
            }
        }
    }

    /** Replaces the number of each cell's run by that of its part, and counts the parts. */
    private int labelParts(DisjointSets forest, int runs) {
        char[] partOfRun = new char[runs];
        int parts = 0;
        for (int run = 0; run < runs; run++) {
            int root = forest.root(run);
            partOfRun[run] = root == run ? (char) parts++ : partOfRun[root];
        }
        for (int at = 0; at < labels.length; at++) {
            labels[at] = partOfRun[labels[at]];
        }
        return parts;
    }
}
