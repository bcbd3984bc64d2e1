package samovar.device.cpu;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import samovar.device.GraphLevel;
import samovar.device.LevelCoefficients;
import samovar.device.graph.Elimination;
import samovar.grid.Box;
import samovar.grid.Coarsening;
import samovar.grid.Index;
import samovar.grid.Shape;
import samovar.grid.Side;

/** The multigrid cycle below the chunks' levels, whose last is solved by elimination. It runs on the host whatever the device. */
public final class HostCycle {

    private final Hierarchy hierarchy;
    private final int[] visits;
    private final Box box;
    private final Elimination bottom;

    /**
     * Builds the levels from the operator of the first.
     *
     * @param visits how often each level but the last is visited for each visit to the one above
     */
    public HostCycle(Coarsening levels, int[] visits, LevelCoefficients operator) {
        this.visits = visits.clone();
        box = operator.box();
        hierarchy = Hierarchy.of(levels, operator);
        Shape last = levels.shape(levels.depth());
        bottom = new Elimination(graph(last, hierarchy.bottom().matrix.read(last.box())));
    }

    /** Returns x ≈ A⁻¹ f, both as arrays over the first level. */
    public float[] solve(float[] f) {
        hierarchy.level(0).write(CpuLevel.F, f);
        cycle(0);
        return hierarchy.level(0).read(CpuLevel.X, box);
    }

    private void cycle(int n) {
        if (n == hierarchy.depth()) {
            eliminate(hierarchy.bottom());
            return;
        }
        for (int visit = 0; visit < visits[n]; visit++) {
            if (visit == 0) {
                hierarchy.down(n);
            } else {
                hierarchy.down(n, List.of(hierarchy.level(n).smooth(0)));
            }
            cycle(n + 1);
            hierarchy.up(n, List.of());
        }
    }

    private void eliminate(CpuLevel level) {
        float[] values = level.read(CpuLevel.F, level.storage.shape.box());
        double[] f = new double[values.length];
        Arrays.setAll(f, n -> values[n]);
        double[] x = bottom.solve(f);
        for (int n = 0; n < x.length; n++) {
            values[n] = (float) x[n];
        }
        level.write(CpuLevel.X, values);
    }

    /** A node for each cell, with an edge for each side. One beyond a wall has no conductance, and leads nowhere else. */
    private static GraphLevel graph(Shape level, LevelCoefficients operator) {
        Box box = level.box();
        List<float[]> faces = List.of(operator.kx(), operator.ky(), operator.kz());
        int sides = Side.ALL.size();
        float[] m = new float[box.length()];
        int[] targets = new int[sides * m.length];
        float[] conductances = new float[targets.length];
        box.forEach((i, j, k, node) -> {
            m[node] = unlessNegligible(operator.m()[node]);
            Index cell = new Index(i, j, k);
            for (int n = 0; n < sides; n++) {
                Side side = Side.ALL.get(n);
                int next = cell.get(side.axis()) + side.sign();
                int inside = Math.floorMod(next, level.cells().get(side.axis()));
                int target =
                        next == inside || level.wraps(side.axis()) ? box.offset(cell.with(side.axis(), inside)) : node;
                targets[sides * node + n] = target;
                conductances[sides * node + n] = target == node
                        ? 0
                        : unlessNegligible(faces.get(side.axis().ordinal())[side.high() ? target : node]);
            }
        });
        int[] firstNode = IntStream.rangeClosed(0, m.length).toArray();
        int[] firstEdge = IntStream.of(firstNode).map(node -> sides * node).toArray();
        return new GraphLevel(level, firstNode, m, firstEdge, targets, conductances, new int[0]);
    }

    private static float unlessNegligible(float value) {
        return value > LevelMatrix.NEGLIGIBLE ? value : 0;
    }
}
