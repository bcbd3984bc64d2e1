package samovar.device;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.reduce.ExactSum;
import samovar.reduce.Extreme;

/** The right answer to every operation of a {@link Workspace}, in plain loops. */
final class PlainWorkspace implements Workspace {
    private final Plan plan;
    private final Box box;
    private final Map<Field, double[]> fields = new HashMap<>();
    private final Map<Operator, PlainOperator> operators = new HashMap<>();

    PlainWorkspace(Plan plan) {
        this.plan = plan;
        box = plan.shape().box();
        plan.fields()
                .operators()
                .forEach(operator -> operators.put(operator, new PlainOperator(plan, operator, this::values)));
    }

    @Override
    public void write(Field field, Box part, double[] values) {
        Optional<Axis> wall = plan.fields()
                .axisOfConductance(field)
                .filter(axis -> !plan.shape().wraps(axis));
        part.forEach((i, j, k, at) -> {
            if (field.isSinglePrecision()) {
                singles(field)[box.offset(i, j, k)] = (float) values[at];
            } else {
                boolean isWall = wall.isPresent() && new Index(i, j, k).get(wall.get()) == 0;
                values(field)[box.offset(i, j, k)] = isWall ? 0 : values[at];
            }
        });
    }

    @Override
    public double[] read(Expression expression, Box part) {
        double[] values = new double[part.length()];
        part.forEach((i, j, k, at) -> values[at] = value(expression, new Index(i, j, k)));
        return values;
    }

    @Override
    public void writeLabels(Field field, Box part, char[] labels) {
        write(
                field,
                part,
                IntStream.range(0, labels.length).mapToDouble(at -> labels[at]).toArray());
    }

    @Override
    public char[] readLabels(Field field, Box part) {
        char[] labels = new char[part.length()];
        part.forEach((i, j, k, at) -> labels[at] = (char) values(field)[box.offset(i, j, k)]);
        return labels;
    }

    @Override
    public void assign(Field field, Expression expression, Box part) {
        write(field, part, read(expression, part));
    }

    @Override
    public List<ExactSum> sums(List<Expression> expressions, Box part) {
        return expressions.stream()
                .map(expression -> {
                    ExactSum sum = new ExactSum();
                    Arrays.stream(read(expression, part)).forEach(sum::add);
                    return sum;
                })
                .toList();
    }

    @Override
    public List<Extreme> maxima(List<Expression> expressions, Box part) {
        return expressions.stream()
                .map(expression -> part.indices().stream()
                        .map(cell -> new Extreme(value(expression, cell) + 0.0, cell))
                        .reduce(Extreme::merge)
                        .orElseThrow())
                .toList();
    }

    @Override
    public double[] gather(Expression expression, int[] cells) {
        return IntStream.of(cells)
                .mapToDouble(at -> value(expression, box.cell(at)))
                .toArray();
    }

    @Override
    public void scatterAdd(Field field, int[] cells, double[] values) {
        for (int n = 0; n < cells.length; n++) {
            assign(field, field.plus(values[n]), Box.around(box.cell(cells[n])));
        }
    }

    @Override
    public OperatorKernels kernels(Operator operator) {
        return operators.get(operator);
    }

    @Override
    public double[] average(Field first, Field second, int sweeps) {
        double[] residues = new double[sweeps];
        for (int n = 0; n < sweeps; n++) {
            residues[n] = n % 2 == 0 ? sweep(second, first) : sweep(first, second);
        }
        return residues;
    }

    @Override
    public void close() {}

    private double value(Expression expression, Index cell) {
        if (expression instanceof Expression.Constant constant) {
            return constant.value();
        }
        if (expression instanceof Field field) {
            return field.isSinglePrecision() ? singles(field)[box.offset(cell)] : values(field)[box.offset(cell)];
        }
        if (expression instanceof Expression.Neighbour neighbour) {
            Axis axis = neighbour.side().axis();
            int next = cell.get(axis) + neighbour.side().sign();
            int inside = Math.floorMod(next, box.hi().get(axis));
            return next == inside || plan.shape().wraps(axis) ? value(neighbour.field(), cell.with(axis, inside)) : 0;
        }
        if (expression instanceof Expression.Profile profile) {
            return profile.values()[cell.get(profile.axis())];
        }
        if (expression instanceof Expression.Lookup lookup) {
            return lookup.table()[Math.max(0, Math.min((int) value(lookup.index(), cell), lookup.table().length - 1))];
        }
        if (expression instanceof Expression.Interpolated curve) {
            return curve.spline().at(value(curve.argument(), cell));
        }
        Expression.Apply apply = (Expression.Apply) expression;
        double[] operands = new double[apply.operands().size()];
        Arrays.setAll(operands, n -> value(apply.operands().get(n), cell));
        return apply.operation().apply(operands);
    }

    private double sweep(Field to, Field from) {
        double[] old = values(from);
        double[] next = values(to);
        double[] changes = new double[old.length];
        int row = box.size().x();
        box.forEach((i, j, k, at) -> {
            if (i > 0 && i < row - 1 && j > 0 && j < box.size().y() - 1) {
                next[at] = 0.25 * (((old[at - 1] + old[at + 1]) + old[at - row]) + old[at + row]);
                changes[at] = plan.own().contains(new Index(i, j, k)) ? Math.abs(next[at] - old[at]) : 0;
            }
        });
        return Arrays.stream(changes).reduce(0, Math::max);
    }

    private double[] values(Field field) {
        return fields.computeIfAbsent(field, any -> new double[box.length()]);
    }

    private float[] singles(Field field) {
        return operators.values().stream()
                .flatMap(operator -> operator.singles(field).stream())
                .findAny()
                .orElseThrow();
    }
}
