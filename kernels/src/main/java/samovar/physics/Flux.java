package samovar.physics;

import java.util.function.Function;
import samovar.chunk.Chunk;
import samovar.chunk.Surroundings;
import samovar.device.Field;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.grid.Shape;

/** The heat flux that passes between cells, brought to their centres. */
public final class Flux {
    private Flux() {}

    /**
     * For each of some own cells, half the flux along an axis through each face that it shares with another cell.
     *
     * @param transfer gives the conductance per unit area of each cell's low face, over a box in one piece of the window
     */
    public static double[] betweenCells(Chunk chunk, Box box, Axis axis, Function<Box, double[]> transfer) {
        double[] flux = new double[box.length()];
        Shape shape = chunk.decomposition().layout().shape();
        if (!shape.hasFaces(axis)) {
            return flux;
        }
        Index step = Index.ZERO.with(axis, 1);
        int end = box.hi().get(axis);
        Box around = box.with(axis, box.lo().get(axis) - 1, end + 1);
        double[] u = Surroundings.read(chunk, Field.U, around);
        double[] faces = new double[u.length];
        Box.copy(transfer.apply(box), box, faces, around);
        if (end < shape.cells().get(axis) || shape.wraps(axis)) {
            int next = end % shape.cells().get(axis);
            Box.copy(transfer.apply(box.with(axis, next, next + 1)), box.with(axis, end, end + 1), faces, around);
        }
        int stride = Box.of(around.size()).offset(step.x(), step.y(), step.z());
        box.forEach((i, j, k, at) -> {
            int cell = around.offset(i, j, k);
            flux[at] = 0.5 * (intoCell(faces, u, cell, stride) + intoCell(faces, u, cell + stride, stride));
        });
        return flux;
    }

    private static double intoCell(double[] faces, double[] u, int cell, int stride) {
        return faces[cell] == 0 ? 0 : faces[cell] * (u[cell - stride] - u[cell]);
    }
}
