package samovar.device.aparapi;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.device.Operator;
import samovar.device.OperatorKernels;
import samovar.device.Plan;
import samovar.device.Workspace;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.grid.Side;
import samovar.reduce.ExactSum;
import samovar.reduce.Extreme;

/** One chunk on an OpenCL device: each operation as a sequence of launches. */
final class OpenClWorkspace implements Workspace {
    private final CommandQueue queue;
    private final Plan plan;
    private final Buffers buffers;
    private final OpenClFields fields;
    private final LevelLayout level;
    private final Map<Operator, OpenClOperator> operators = new HashMap<>();

    /** Allocates from the buffers, which it then owns. */
    OpenClWorkspace(CommandQueue queue, Plan plan, Buffers buffers) {
        this.queue = queue;
        this.plan = plan;
        this.buffers = buffers;
        fields = new OpenClFields(plan, buffers);
        level = fields.level();
        plan.fields()
                .operators()
                .forEach(operator -> operators.put(operator, new OpenClOperator(queue, fields, operator)));
    }

    /** The bytes of the device's memory that a plan takes. */
    static long bytesFor(Plan plan) {
        return OpenClFields.bytesFor(plan) + plan.fields().operators().size() * OperatorArrays.bytesFor(plan);
    }

    @Override
    public void write(Field field, Box box, double[] values) {
        send(field, box, field.isSinglePrecision() ? narrowed(values) : values);
        closeWall(field, box);
    }

    @Override
    public double[] read(Expression expression, Box box) {
        if (expression instanceof Field field && field.precision() == Field.Precision.DOUBLE) {
            return fetch(field, box, new double[box.length()]);
        }
        return pack(expression, box, box);
    }

    @Override
    public boolean sharesDeviceWith(Workspace other) {
        return other instanceof OpenClWorkspace beside && beside.queue.equals(queue);
    }

    @Override
    public void take(Field field, Box box, Workspace source, Index shift) {
        if (source instanceof OpenClWorkspace other && sharesDeviceWith(other)) {
            queue.run(new CopyKernel(
                    box.size(), other.fields.region(field, box.shift(shift)), fields.region(field, box)));
            closeWall(field, box);
        } else {
            Workspace.super.take(field, box, source, shift);
        }
    }

    @Override
    public double[] highestAlongZ(Expression expression, Box box) {
        return pack(expression, box, Side.low(Axis.Z).layer(box));
    }

    @Override
    public void writeLabels(Field field, Box box, char[] labels) {
        send(field, box, labels);
    }

    @Override
    public char[] readLabels(Field field, Box box) {
        return fetch(field, box, new char[box.length()]);
    }

    @Override
    public void assign(Field field, Expression expression, Box box) {
        store(field, expression, box);
        closeWall(field, box);
    }

    @Override
    public List<ExactSum> sums(List<Expression> expressions, Box box) {
        Tiling blocks = Tiling.ofBlocks(box, plan.own(), plan.block());
        return launch(expressions, box, program -> ExpressionKernel.summing(program, level, blocks)).stream()
                .map(kernel -> kernel.sum(0))
                .toList();
    }

    @Override
    public List<Extreme> maxima(List<Expression> expressions, Box box) {
        Tiling blocks = Tiling.ofBlocks(box, plan.own(), plan.block());
        return launch(expressions, box, program -> ExpressionKernel.maximising(program, level, blocks)).stream()
                .map(kernel -> kernel.largest(box))
                .toList();
    }

    @Override
    public double[] gather(Expression expression, int[] cells) {
        double[] values = new double[cells.length];
        launch(
                List.of(expression),
                plan.shape().box(),
                program -> ExpressionKernel.gathering(program, level, fields.require(cells), values));
        return values;
    }

    @Override
    public void scatterAdd(Field field, int[] cells, double[] values) {
        queue.run(new ScatterKernel(level, fields.doubles(field), fields.require(cells), values));
        closeWall(field, plan.shape().box());
    }

    @Override
    public OperatorKernels kernels(Operator operator) {
        return Objects.requireNonNull(operators.get(operator), operator.name());
    }

    @Override
    public double[] average(Field first, Field second, int sweeps) {
        List<double[]> both = List.of(fields.doubles(first), fields.doubles(second));
        List<JacobiKernel> kernels = IntStream.range(0, sweeps)
                .mapToObj(n -> new JacobiKernel(plan, level, both.get(n % 2), both.get(1 - n % 2)))
                .toList();
        queue.run(kernels);
        return kernels.stream()
                .mapToDouble(
                        sweep -> Math.max(0, sweep.largest(plan.shape().box()).value()))
                .toArray();
    }

    @Override
    public void flush() {
        queue.await();
    }

    @Override
    public long bytesMoved() {
        return queue.bytesMoved();
    }

    @Override
    public void close() {
        operators.values().forEach(OpenClOperator::close);
        buffers.close();
    }

    private void send(Field field, Box box, Object values) {
        queue.run(new CopyKernel(box.size(), CopyKernel.Region.over(box, values), fields.region(field, box)));
    }

    private <T> T fetch(Field field, Box box, T values) {
        queue.run(new CopyKernel(box.size(), fields.region(field, box), CopyKernel.Region.over(box, values)));
        return values;
    }

    /** The highest value over each cell of a box's floor, which may be the whole box. */
    private double[] pack(Expression expression, Box box, Box floor) {
        double[] values = new double[floor.length()];
        int layers = box.hi().z() - floor.hi().z() + 1;
        launch(List.of(expression), box, program -> ExpressionKernel.packing(program, level, floor, layers, values));
        return values;
    }

    private void store(Field field, Expression expression, Box box) {
        if (expression instanceof Field source && source.precision() == field.precision()) {
            queue.run(new CopyKernel(box.size(), fields.region(source, box), fields.region(field, box)));
        } else {
            launch(
                    List.of(expression),
                    box,
                    program -> ExpressionKernel.storing(program, level, box, fields.handle(field)));
        }
    }

    /** Runs a kernel for each expression, and waits once. */
    private List<ExpressionKernel> launch(
            List<Expression> expressions, Box box, Function<Program, ExpressionKernel> use) {
        try (Evaluation evaluation = new Evaluation(queue, fields, fields.require(box))) {
            List<ExpressionKernel> kernels =
                    expressions.stream().map(evaluation::program).map(use).toList();
            queue.run(kernels);
            return kernels;
        }
    }

    /** Follows a change to a field on a box. Where it is the conductance of a wall, it must be 0. */
    private void closeWall(Field field, Box box) {
        plan.fields()
                .axisOfConductance(field)
                .filter(axis -> !box.isEmpty()
                        && box.lo().get(axis) == 0
                        && !plan.shape().wraps(axis))
                .ifPresent(axis -> store(field, Expression.of(0), Side.low(axis).layer(box)));
    }

    private static float[] narrowed(double[] values) {
        float[] singles = new float[values.length];
        for (int n = 0; n < values.length; n++) {
            singles[n] = (float) values[n];
        }
        return singles;
    }
}
