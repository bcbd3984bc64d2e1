package samovar.device.aparapi;

import java.util.ArrayList;
import java.util.List;
import samovar.device.Field;
import samovar.device.GraphHierarchy;
import samovar.device.GraphKernels;
import samovar.device.LevelCoefficients;
import samovar.device.Operator;
import samovar.device.OperatorKernels;
import samovar.device.Plan;
import samovar.device.Products;
import samovar.device.Vectors;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.reduce.ExactSum;

/** An operator and its levels on an OpenCL device: each operation as a sequence of launches. */
final class OpenClOperator implements OperatorKernels, AutoCloseable {
    private final CommandQueue queue;
    private final OpenClFields fields;
    private final Operator operator;
    private final OperatorArrays arrays;
    private final Plan plan;
    private final List<Traversal> down = new ArrayList<>();
    private final List<Traversal> up = new ArrayList<>();
    private final Buffers graphLevels;

    OpenClOperator(CommandQueue queue, OpenClFields fields, Operator operator) {
        this.queue = queue;
        this.fields = fields;
        this.operator = operator;
        arrays = fields.allocate(operator);
        plan = arrays.plan();
        graphLevels = new Buffers(queue);
        for (int level = 0; level < plan.levels().depth(); level++) {
            down.addAll(SmootherKernels.down(arrays, level));
            up.addAll(0, SmootherKernels.up(arrays, level));
        }
    }

    @Override
    public LevelCoefficients coarsen(double scale) {
        List<Traversal> kernels = new ArrayList<>(List.of(new CoarseningKernels.Narrow(arrays, scale)));
        for (int level = 0; level < plan.levels().depth(); level++) {
            kernels.add(new CoarseningKernels.Invert(arrays, level));
            kernels.add(new CoarseningKernels.Join(arrays, level));
        }
        queue.run(kernels);
        List<float[]> faces = Axis.ALL.stream()
                .map(axis -> plan.bottom().hasFaces(axis)
                        ? fetchBottom(arrays.narrow().get(1 + axis.ordinal()))
                        : new float[plan.bottomOwn().length()])
                .toList();
        return new LevelCoefficients(
                plan.bottomOwn(), fetchBottom(arrays.narrow().get(0)), faces.get(0), faces.get(1), faces.get(2));
    }

    @Override
    public GraphKernels load(GraphHierarchy levels) {
        graphLevels.close();
        fields.allocate(operator.wideDirection());
        return new OpenClGraphKernels(queue, graphLevels, arrays, fields.allocate(operator.wideZ()), levels);
    }

    @Override
    public ExactSum residual(Field u, Field b) {
        return reduce(new ConjugateGradientKernels.FormResidual(arrays, fields.doubles(u), fields.doubles(b)))
                .sum(0);
    }

    @Override
    public void descend(double sigma) {
        queue.run(new SmootherKernels.Load(arrays, sigma));
        queue.run(down);
    }

    @Override
    public ExactSum advanceAndDescend(Field u, double alpha, double beta, double sigma) {
        GroupReduction advance = new ConjugateGradientKernels.Advance(arrays, fields.doubles(u), alpha, sigma);
        List<Traversal> kernels =
                new ArrayList<>(List.of(new ConjugateGradientKernels.Direct(arrays, (float) beta), advance));
        kernels.addAll(down);
        queue.run(kernels);
        return advance.sum(0);
    }

    @Override
    public float[] bottomRightHandSide() {
        return fetchBottom(arrays.f());
    }

    @Override
    public Products ascend(float[] x) {
        Box box = plan.bottom().box();
        queue.run(new CopyKernel(
                box.size(), CopyKernel.Region.over(box, x), arrays.bottom().region(arrays.x(), box)));
        queue.run(up);
        return reduce(new ConjugateGradientKernels.Multiply(arrays)).products();
    }

    @Override
    public void precondition(int run, Field r, Field z) {
        queue.run(new ClassicSolverKernels.SolveRuns(arrays, run, fields.doubles(r), fields.doubles(z)));
    }

    @Override
    public Products products(Field r, Field z) {
        return reduce(new ClassicSolverKernels.MultiplyWide(arrays, fields.doubles(r), fields.doubles(z)))
                .products();
    }

    @Override
    public ExactSum advance(Vectors vectors, double alpha, double beta) {
        double[] p = fields.doubles(vectors.p());
        queue.run(new ClassicSolverKernels.Turn(fields.level(), fields.doubles(vectors.z()), p, beta));
        return reduce(new ClassicSolverKernels.Move(
                        arrays, fields.doubles(vectors.u()), fields.doubles(vectors.r()), p, alpha))
                .sum(0);
    }

    @Override
    public void close() {
        graphLevels.close();
    }

    private GroupReduction reduce(GroupReduction kernel) {
        queue.run(kernel);
        return kernel;
    }

    private float[] fetchBottom(float[] handle) {
        Box box = plan.bottomOwn();
        float[] values = new float[box.length()];
        queue.run(new CopyKernel(box.size(), arrays.bottom().region(handle, box), CopyKernel.Region.over(box, values)));
        return values;
    }
}
