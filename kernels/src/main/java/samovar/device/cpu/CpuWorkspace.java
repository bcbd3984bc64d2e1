package samovar.device.cpu;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ForkJoinTask;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.device.Operator;
import samovar.device.OperatorKernels;
import samovar.device.Plan;
import samovar.device.Workspace;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.reduce.ExactSum;
import samovar.reduce.Extreme;

/** A chunk in Java arrays. */
final class CpuWorkspace implements Workspace {
    private final Plan plan;
    private final CpuFields fields;
    private final CpuExpressions expressions;
    private final Rows rows;
    private final Wavefront wavefront;
    private final Map<Operator, CpuOperator> operators = new HashMap<>();

    CpuWorkspace(Plan plan, Rows fastest, int threads) {
        this.plan = plan;
        // Clearing fresh pages is slow enough to share between threads.
        ForkJoinTask<CpuFields> doubles =
                ForkJoinTask.adapt(() -> new CpuFields(plan)).fork();
        List<Operator> held = plan.fields().operators();
        List<CpuLevel> tops = held.stream()
                .map(any -> new CpuLevel(plan.shape(), CpuLevel.P, fastest))
                .toList();
        fields = doubles.join();
        expressions = new CpuExpressions(fields, plan, threads);
        rows = fields.layout.isPadded() ? fastest : Rows.SCALAR;
        wavefront = new Wavefront(threads, fields.layout);
        for (int n = 0; n < held.size(); n++) {
            Hierarchy levels = new Hierarchy(tops.get(n), plan.levels(), fastest, wavefront);
            operators.put(held.get(n), new CpuOperator(plan, fields, held.get(n), levels, wavefront));
        }
    }

    /** Whether Java arrays can hold  the finest level's fields. Its matrix has as many as an operator. */
    static boolean fits(Plan plan) {
        return RowLayout.fits(plan.shape(), CpuFields.slots(plan));
    }

    static long bytesFor(Plan plan) {
        return plan.fields().operators().size() * Hierarchy.bytesFor(plan.levels(), CpuLevel.P)
                + CpuFields.bytesFor(plan);
    }

    @Override
    public void write(Field field, Box box, double[] values) {
        fields.write(field, box, values);
    }

    @Override
    public double[] read(Expression expression, Box box) {
        return expression instanceof Field field && field.precision() == Field.Precision.DOUBLE
                ? fields.read(field, box)
                : expressions.read(expression, box);
    }

    @Override
    public void take(Field field, Box box, Workspace source, Index shift) {
        if (source instanceof CpuWorkspace other) {
            fields.take(field, box, other.fields, shift);
        } else {
            Workspace.super.take(field, box, source, shift);
        }
    }

    @Override
    public void writeLabels(Field field, Box box, char[] labels) {
        fields.writeLabels(field, box, labels);
    }

    @Override
    public char[] readLabels(Field field, Box box) {
        return fields.readLabels(field, box);
    }

    @Override
    public void assign(Field field, Expression expression, Box box) {
        expressions.assign(field, expression, box);
    }

    @Override
    public List<ExactSum> sums(List<Expression> terms, Box box) {
        return expressions.sums(terms, box);
    }

    @Override
    public List<Extreme> maxima(List<Expression> values, Box box) {
        return expressions.maxima(values, box);
    }

    @Override
    public double[] gather(Expression expression, int[] cells) {
        return expressions.gather(expression, cells);
    }

    @Override
    public void scatterAdd(Field field, int[] cells, double[] values) {
        expressions.scatterAdd(field, cells, values);
    }

    @Override
    public OperatorKernels kernels(Operator operator) {
        return Objects.requireNonNull(operators.get(operator), operator.name());
    }

    @Override
    public double[] average(Field first, Field second, int sweeps) {
        JacobiSweep forth = new JacobiSweep(plan, fields, rows, second, first);
        JacobiSweep back = new JacobiSweep(plan, fields, rows, first, second);
        double[] residues = new double[sweeps];
        for (int n = 0; n < sweeps; n++) {
            residues[n] = (n % 2 == 0 ? forth : back).sweep(wavefront);
        }
        return residues;
    }

    @Override
    public void close() {}
}
