package samovar.chunk;

import java.util.Arrays;
import java.util.stream.IntStream;
import samovar.device.Field;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.grid.Shape;
import samovar.grid.Window;

/** Reads a field past the outer faces of the grid, where it is mirrored in a wall and repeats across a seam. */
public final class Surroundings {
    private Surroundings() {}

    /** The field over any box, such as a tile and its ghost cells. What the chunk's window does not hold is NaN. */
    public static double[] read(Chunk chunk, Field field, Box box) {
        Shape shape = chunk.decomposition().layout().shape();
        double[] values = new double[box.length()];
        Arrays.fill(values, Double.NaN);
        for (Window.Piece piece : chunk.window().pieces()) {
            int[] x = sources(shape, box, Axis.X, piece.box());
            int[] y = sources(shape, box, Axis.Y, piece.box());
            int[] z = sources(shape, box, Axis.Z, piece.box());
            int[][] sources = {x, y, z};
            Box part = new Box(
                    Index.of(axis -> held(sources[axis.ordinal()]).min().orElse(0)),
                    Index.of(axis -> held(sources[axis.ordinal()]).max().orElse(-1) + 1));
            if (!part.isEmpty()) {
                double[] stored = chunk.read(field, part);
                Box.of(box.size()).forEach((i, j, k, at) -> {
                    if ((x[i] | y[j] | z[k]) >= 0) {
                        values[at] = stored[part.offset(x[i], y[j], z[k])];
                    }
                });
            }
        }
        return values;
    }

    /** For each place of the box along an axis, the cell that it stands for, or −1 if that is not in the piece. */
    private static int[] sources(Shape shape, Box box, Axis axis, Box piece) {
        int n = shape.cells().get(axis);
        return IntStream.range(box.lo().get(axis), box.hi().get(axis))
                .map(i -> Math.floorMod(i, shape.periodic().contains(axis) ? n : 2 * n))
                .map(i -> i < n ? i : 2 * n - 1 - i)
                .map(i -> i >= piece.lo().get(axis) && i < piece.hi().get(axis) ? i : -1)
                .toArray();
    }

    private static IntStream held(int[] sources) {
        return IntStream.of(sources).filter(i -> i >= 0);
    }
}
