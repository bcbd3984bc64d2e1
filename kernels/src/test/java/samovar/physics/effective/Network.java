package samovar.physics.effective;

import java.util.Arrays;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.grid.Shape;

/** Unit cells as a network of resistors, reduced by star-mesh steps. These never subtract, so no contrast hurts them. */
final class Network {
    private Network() {}

    /** The effective conductivity along an axis, of cells with these conductivities. */
    static double conductivity(Shape shape, double[] k, Axis along) {
        Box box = shape.box();
        int hot = k.length;
        int cold = hot + 1;
        int length = shape.cells().get(along);
        double[][] g = new double[cold + 1][cold + 1];
        box.forEach((x, y, z, at) -> {
            Index cell = new Index(x, y, z);
            for (Axis axis : Axis.ALL) {
                if (cell.get(axis) > 0 || (axis != along && shape.wraps(axis))) {
                    Index low = cell.with(
                            axis,
                            Math.floorMod(cell.get(axis) - 1, shape.cells().get(axis)));
                    int other = box.offset(low.x(), low.y(), low.z());
                    connect(g, at, other, 2 / (1 / k[at] + 1 / k[other]));
                }
            }
            connect(g, at, hot, cell.get(along) == 0 ? 2 * k[at] : 0);
            connect(g, at, cold, cell.get(along) == length - 1 ? 2 * k[at] : 0);
        });
        for (int star = 0; star < hot; star++) {
            double total = Arrays.stream(g[star], star + 1, cold + 1).sum();
            for (int a = star + 1; a <= cold && total > 0; a++) {
                for (int b = a + 1; b <= cold; b++) {
                    connect(g, a, b, g[star][a] * g[star][b] / total);
                }
            }
        }
        return g[hot][cold] * length * length / k.length;
    }

    private static void connect(double[][] g, int a, int b, double conductance) {
        g[a][b] += conductance;
        g[b][a] += conductance;
    }
}
