package samovar.device.aparapi;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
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
    private final KernelLauncher launcher;
    private final Plan plan;
    private final FieldAccess access;
    private final Map<Operator, OperatorKernels> operators = new HashMap<>();
    private final AtomicBoolean closed = new AtomicBoolean();

    OpenClWorkspace(KernelLauncher launcher, Plan plan, List<LevelLayout> levels, Map<Field, Arena.Slot> slots) {
        this.launcher = launcher;
        this.plan = plan;
        this.access = new FieldAccess(launcher, levels.get(0), slots);
        for (Operator operator : plan.fields().operators()) {
            operators.put(operator, new OpenClOperator(launcher, access, plan, operator, levels));
        }
    }

    @Override
    public void write(Field field, Box box, double[] values) {
        access.require(box);
        Optional<Box> wall = wall(field, box);
        double[] open = wall.isPresent() ? values.clone() : values;
        wall.ifPresent(faces -> Box.copy(new double[faces.length()], faces, open, box));
        access.write(field, box, open);
    }

    @Override
    public double[] read(Expression expression, Box box) {
        access.require(box);
        if (expression instanceof Field field && field.precision() != Field.Precision.LABEL) {
            return access.read(field, box);
        }
        return pack(expression, box, 1);
    }

    /** One launch, between the chunks of an arena. */
    @Override
    public void take(Field field, Box box, Workspace source, Index shift) {
        if (!(source instanceof OpenClWorkspace other && other.launcher == launcher && shift.x() % 2 == 0)) {
            Workspace.super.take(field, box, source, shift);
            return;
        }
        access.require(box);
        other.access.require(box.shift(shift));
        access.compute(List.of(field), kernel -> {
            kernel.field = access.handle(field);
            kernel.takeFrom(other.access.level(), shift);
            launcher.launch(Tiling.of(box), Dispatcher.TAKE_FIELD);
            return this;
        });
        wall(field, box).ifPresent(faces -> store(field, Expression.of(0), faces));
    }

    @Override
    public double[] highestAlongZ(Expression expression, Box box) {
        access.require(box);
        return pack(expression, Side.low(Axis.Z).layer(box), box.size().z());
    }

    @Override
    public void writeLabels(Field field, Box box, char[] labels) {
        access.require(box);
        access.writeLabels(field, box, labels);
    }

    @Override
    public char[] readLabels(Field field, Box box) {
        access.require(box);
        return access.readLabels(field, box);
    }

    @Override
    public void assign(Field field, Expression expression, Box box) {
        access.require(box);
        store(field, expression, box);
        wall(field, box).ifPresent(faces -> store(field, Expression.of(0), faces));
    }

    @Override
    public List<ExactSum> sums(List<Expression> expressions, Box box) {
        return reduce(expressions, box, ExpressionKernels.SUM, totals -> totals.sum(0));
    }

    @Override
    public List<Extreme> maxima(List<Expression> expressions, Box box) {
        return reduce(expressions, box, ExpressionKernels.LARGEST, totals -> totals.largest(0, box));
    }

    @Override
    public double[] gather(Expression expression, int[] cells) {
        double[] values = new double[cells.length];
        return access.compute(List.of(), kernel -> {
            for (int from = 0; from < cells.length; from += KernelArrays.STRIP_CELLS) {
                int count = list(kernel, cells, from, KernelArrays.STRIP_CELLS);
                send(kernel, expression);
                launcher.launch(Tiling.of(Box.of(new Index(count, 1, 1))), ExpressionKernels.GATHER);
                System.arraycopy(launcher.fetch(kernel.strip), KernelArrays.PAYLOAD, values, from, count);
            }
            return values;
        });
    }

    @Override
    public void scatterAdd(Field field, int[] cells, double[] values) {
        int most = KernelArrays.STRIP_CELLS / 2;
        access.compute(List.of(field), kernel -> {
            kernel.field = access.handle(field);
            for (int from = 0; from < cells.length; from += most) {
                int count = list(kernel, cells, from, most);
                System.arraycopy(values, from, kernel.strip, KernelArrays.PAYLOAD + most, count);
                launcher.send(kernel.strip);
                launcher.launch(Tiling.of(Box.of(new Index(count, 1, 1))), Dispatcher.SCATTER_ADD);
            }
            return this;
        });
        wall(field, plan.shape().box()).ifPresent(faces -> store(field, Expression.of(0), faces));
    }

    @Override
    public OperatorKernels kernels(Operator operator) {
        return Objects.requireNonNull(operators.get(operator), operator.name());
    }

    @Override
    public double[] average(Field first, Field second, int sweeps) {
        double[] residues = new double[sweeps];
        Box interior = plan.interior();
        if (interior.isEmpty()) {
            return residues;
        }
        Tiling blocks =
                Tiling.ofBlocks(plan.shape().box(), plan.own(), plan.block()).within(interior);
        return access.compute(List.of(first, second), kernel -> {
            kernel.sumOver(interior.intersect(plan.own()));
            int most =
                    Math.min(Dispatcher.MOST_PASSES, (kernel.sums.length - KernelArrays.PAYLOAD) / 2 / blocks.groups());
            for (int done = 0; done < sweeps; done += most) {
                int[] passes = new int[Math.min(most, sweeps - done)];
                Arrays.fill(passes, Dispatcher.AVERAGE);
                kernel.fieldR = access.handle(done % 2 == 0 ? first : second);
                kernel.fieldZ = access.handle(done % 2 == 0 ? second : first);
                GroupTotals totals = launcher.reduce(blocks, passes);
                for (int pass = 0; pass < passes.length; pass++) {
                    residues[done + pass] =
                            Math.max(0, totals.largest(pass, interior).value());
                }
            }
            return residues;
        });
    }

    @Override
    public void flush() {
        launcher.alone(kernel -> {
            launcher.flush();
            return this;
        });
    }

    @Override
    public long bytesMoved() {
        return launcher.bytesMoved();
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            launcher.release();
        }
    }

    private double[] pack(Expression expression, Box box, int layers) {
        double[] values = new double[box.length()];
        return access.compute(List.of(), kernel -> {
            send(kernel, expression);
            kernel.layers = layers;
            launcher.collect(box, ExpressionKernels.PACK, values);
            return values;
        });
    }

    private void store(Field field, Expression expression, Box box) {
        if (box.isEmpty()) {
            return;
        }
        boolean isLabel = field.precision() == Field.Precision.LABEL;
        access.compute(List.of(field), kernel -> {
            kernel.field = access.handle(field);
            if (!isLabel && expression instanceof Field source && source.precision() == Field.Precision.DOUBLE) {
                kernel.fieldR = access.handle(source);
                launcher.launch(Tiling.of(box), Dispatcher.COPY);
            } else {
                send(kernel, expression);
                launcher.launch(Tiling.of(box), isLabel ? ExpressionKernels.STORE_LABELS : ExpressionKernels.STORE);
            }
            return this;
        });
    }

    private <T> List<T> reduce(List<Expression> expressions, Box box, int operation, Function<GroupTotals, T> result) {
        access.require(box);
        Tiling blocks = Tiling.ofBlocks(box, plan.own(), plan.block());
        return access.compute(
                List.of(),
                kernel -> expressions.stream()
                        .map(expression -> {
                            send(kernel, expression);
                            return result.apply(launcher.reduce(blocks, operation));
                        })
                        .toList());
    }

    private void send(Dispatcher kernel, Expression expression) {
        kernel.prepare(new Program(expression, access::handle));
        launcher.send(kernel.strip);
    }

    /** Lists some cells in the strip, and returns their number. */
    private int list(Dispatcher kernel, int[] cells, int from, int most) {
        int count = Math.min(most, cells.length - from);
        int length = plan.shape().box().length();
        for (int n = 0; n < count; n++) {
            kernel.strip[KernelArrays.PAYLOAD + n] = Objects.checkIndex(cells[from + n], length);
        }
        return count;
    }

    /** The cells of a box on which a field is the conductance of a wall, and so must be 0. */
    private Optional<Box> wall(Field field, Box box) {
        return plan.fields()
                .axisOfConductance(field)
                .filter(axis -> !box.isEmpty()
                        && box.lo().get(axis) == 0
                        && !plan.shape().wraps(axis))
                .map(axis -> Side.low(axis).layer(box));
    }
}
