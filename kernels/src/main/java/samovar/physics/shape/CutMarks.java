package samovar.physics.shape;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;

/** Marks the cells of a box that triangles pass through, one triangle after another. */
final class CutMarks implements IntConsumer {
    private final float[] corners;
    private final double[][] lines;
    private final UnaryOperator<Brick> inside;
    private final ClippedTriangle part = new ClippedTriangle();
    private final BitSet cells = new BitSet();

    /** Takes the box's grid lines on each axis, and what of a cell a triangle has to reach. */
    CutMarks(float[] corners, double[][] lines, UnaryOperator<Brick> inside) {
        this.corners = corners;
        this.lines = lines;
        this.inside = inside;
    }

    /** Over the box. */
    BitSet cells() {
        return cells;
    }

    @Override
    public void accept(int triangle) {
        int[] from = new int[3];
        int[] to = new int[3];
        for (int a = 0; a < 3; a++) {
            int at = 9 * triangle + a;
            from[a] = Math.max(0, linesUpTo(a, Math.min(corners[at], Math.min(corners[at + 3], corners[at + 6]))) - 1);
            to[a] = Math.min(
                    lines[a].length - 1,
                    linesUpTo(a, Math.max(corners[at], Math.max(corners[at + 3], corners[at + 6]))));
            if (from[a] >= to[a]) {
                return;
            }
        }
        mark(triangle, from, to);
    }

    /** Halves a box of cells until it is one cell, or the triangle misses it. */
    private void mark(int triangle, int[] from, int[] to) {
        int axis = Vector3.steepest(new double[] {to[0] - from[0], to[1] - from[1], to[2] - from[2]});
        int length = to[axis] - from[axis];
        if (length == 1) {
            int at = from[0] + (lines[0].length - 1) * (from[1] + (lines[1].length - 1) * from[2]);
            if (!cells.get(at) && part.clip(corners, triangle, inside.apply(brick(from, to)))) {
                cells.set(at);
            }
        } else if (length == 2 || part.clip(corners, triangle, brick(from, to))) {
            int[] middle = to.clone();
            middle[axis] = from[axis] + length / 2;
            mark(triangle, from, middle);
            middle = from.clone();
            middle[axis] = from[axis] + length / 2;
            mark(triangle, middle, to);
        }
    }

    private Brick brick(int[] from, int[] to) {
        return Brick.of(a -> lines[a][from[a]], a -> lines[a][to[a]]);
    }

    private int linesUpTo(int axis, double position) {
        int found = Arrays.binarySearch(lines[axis], position);
        return found < 0 ? -found - 1 : found + 1;
    }
}
