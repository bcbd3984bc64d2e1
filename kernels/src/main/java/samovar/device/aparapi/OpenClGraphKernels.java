package samovar.device.aparapi;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import samovar.device.Expression;
import samovar.device.GraphHierarchy;
import samovar.device.GraphKernels;
import samovar.device.GraphLevel;
import samovar.grid.Box;

/** Graph multigrid on an OpenCL device: its levels' buffers, and the launches of the way down and the way up. */
final class OpenClGraphKernels implements GraphKernels {
    private final CommandQueue queue;
    private final GraphNodeKernels.Nodes bottom;
    private final List<Traversal> down = new ArrayList<>();
    private final List<Traversal> up = new ArrayList<>();

    OpenClGraphKernels(
            CommandQueue queue, Buffers buffers, OperatorArrays arrays, double[] z, GraphHierarchy hierarchy) {
        this.queue = queue;
        LevelLayout cells = arrays.level(0);
        double[] spare = buffers.doubles(
                LevelLayout.hasOddSeam(cells.shape())
                        ? LevelLayout.length(arrays.plan().levels().downTo(0))
                        : 1);
        IntFunction<Stream<Traversal>> halfSweep =
                colour -> cells.halfSweep(z, spare, old -> new GraphCellKernels.Sweep(arrays, colour, z, old));
        List<GraphLevel> levels = hierarchy.levels();
        GraphNodeKernels.Nodes nodes =
                GraphNodeKernels.Nodes.allocate(buffers, levels.get(0).nodes(), hierarchy.parents());

        down.add(ExpressionKernel.storing(
                new Program(Expression.of(0), any -> z), cells, cells.shape().box(), z));
        IntStream.of(0, 1, 0, 1).forEach(colour -> halfSweep.apply(colour).forEach(down::add));
        down.add(new GraphCellKernels.Collect(arrays, z, hierarchy.scale(), nodes));
        up.add(new GraphCellKernels.Correct(cells, z, nodes));
        IntStream.of(1, 0, 1, 0).forEach(colour -> halfSweep.apply(colour).forEach(up::add));
        for (int n = 0; n < levels.size() - 1; n++) {
            GraphLevel level = levels.get(n);
            GraphNodeKernels.Nodes below =
                    GraphNodeKernels.Nodes.allocate(buffers, levels.get(n + 1).nodes(), level.parents());
            GraphNodeKernels.Edges edges = GraphNodeKernels.Edges.allocate(buffers, level, nodes, below);
            down.addAll(GraphNodeKernels.down(edges));
            up.addAll(0, GraphNodeKernels.up(edges));
            nodes = below;
        }
        bottom = nodes;
    }

    @Override
    public double[] descend() {
        double[] f = new double[bottom.count()];
        Box list = Tiling.ofList(f.length).box();
        queue.run(down);
        queue.run(
                new CopyKernel(list.size(), CopyKernel.Region.over(list, bottom.f()), CopyKernel.Region.over(list, f)));
        return f;
    }

    @Override
    public void ascend(double[] x) {
        queue.send(x, bottom.x());
        queue.run(up);
    }
}
