package samovar.device;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import samovar.device.PlainLevel.Face;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.reduce.ExactSum;

/** The right answer to every operation of a {@link Workspace}, in plain loops. */
final class PlainWorkspace implements Workspace {
    private final Plan plan;
    private final Box box;
    private final Map<Field, double[]> fields = new EnumMap<>(Field.class);
    private final List<PlainLevel> levels = new ArrayList<>();
    private final PlainLevel top;
    private final float[] p;

    PlainWorkspace(Plan plan) {
        this.plan = plan;
        box = plan.shape().box();
        top = new PlainLevel(plan.shape());
        p = new float[box.length()];
        for (Field field : Field.values()) {
            fields.put(field, new double[box.length()]);
        }
    }

    @Override
    public void write(Field field, Box part, double[] values) {
        part.forEach((i, j, k, at) -> {
            boolean wall = Axis.ALL.stream()
                    .anyMatch(axis -> field == Field.conductance(axis) && top.isWall(axis, new Index(i, j, k)));
            if (field == Field.Z) {
                top.x[box.offset(i, j, k)] = (float) values[at];
            } else {
                fields.get(field)[box.offset(i, j, k)] = wall ? 0 : values[at];
            }
        });
    }

    @Override
    public double[] read(Field field, Box part) {
        double[] values = new double[part.length()];
        part.forEach((i, j, k, at) ->
                values[at] = field == Field.Z ? top.x[box.offset(i, j, k)] : fields.get(field)[box.offset(i, j, k)]);
        return values;
    }

    @Override
    public double largest(Field field) {
        return Arrays.stream(read(field, plan.own())).map(Math::abs).reduce(0, Math::max);
    }

    @Override
    public Operator coarsen(double scale) {
        box.forEach((i, j, k, at) -> {
            top.m[at] = (float) (scale * fields.get(Field.M)[at]);
            for (int axis = 0; axis < 3; axis++) {
                top.k[axis][at] = (float) (scale * conductances(axis)[at]);
            }
        });
        levels.clear();
        levels.add(top);
        plan.levels().joins().forEach(join -> levels.add(bottom().coarsen(join)));
        Operator own = Operator.zero(plan.bottomOwn());
        new Operator(bottom().box, bottom().m, bottom().k[0], bottom().k[1], bottom().k[2]).copyTo(own);
        return own;
    }

    @Override
    public ExactSum residual(Field b) {
        double[] u = fields.get(Field.U);
        double[] r = fields.get(Field.R);
        box.forEach((i, j, k, at) -> {
            r[at] = Math.fma(-fields.get(Field.M)[at], u[at], fields.get(b)[at]);
            for (Face face : top.faces(i, j, k)) {
                r[at] = Math.fma(conductances(face.axis())[face.holder()], u[face.neighbour()] - u[at], r[at]);
            }
        });
        Arrays.fill(p, 0);
        return squaredNorm();
    }

    @Override
    public void descend(double sigma) {
        box.forEach((i, j, k, at) -> top.f[at] = (float) Math.fma(sigma, fields.get(Field.R)[at], (double) BIAS));
        for (int n = 0; n < plan.levels().depth(); n++) {
            PlainLevel level = levels.get(n);
            Index join = plan.levels().joins().get(n);
            Arrays.fill(level.x, 0);
            List.of(0, 1, 0, 1).forEach(level::half);
            level.sum(level.residual(), join, join, levels.get(n + 1).f);
        }
    }

    @Override
    public ExactSum advanceAndDescend(double alpha, double beta, double sigma) {
        double[] u = fields.get(Field.U);
        double[] r = fields.get(Field.R);
        box.forEach((i, j, k, at) -> p[at] = Math.fma((float) beta, p[at], top.x[at]));
        box.forEach((i, j, k, at) -> {
            double here = p[at];
            double product = fields.get(Field.M)[at] * here;
            for (Face face : top.faces(i, j, k)) {
                product = Math.fma(conductances(face.axis())[face.holder()], here - p[face.neighbour()], product);
            }
            u[at] = Math.fma(alpha, here, u[at]);
            r[at] = Math.fma(-alpha, product, r[at]);
        });
        descend(sigma);
        return squaredNorm();
    }

    @Override
    public float[] bottomRightHandSide() {
        float[] own = new float[plan.bottomOwn().length()];
        Box.copy(bottom().f, bottom().box, own, plan.bottomOwn());
        return own;
    }

    @Override
    public Products ascend(float[] bottom) {
        System.arraycopy(bottom, 0, bottom().x, 0, bottom.length);
        for (int n = plan.levels().depth() - 1; n >= 0; n--) {
            PlainLevel level = levels.get(n);
            PlainLevel below = levels.get(n + 1);
            Index join = plan.levels().joins().get(n);
            level.box.forEach((i, j, k, at) ->
                    level.x[at] += below.x[below.box.offset(i / join.x(), j / join.y(), k / join.z())]);
            List.of(1, 0, 1, 0).forEach(level::half);
        }
        Products products = new Products(new ExactSum(), new ExactSum());
        plan.own().forEach((i, j, k, unused) -> {
            int at = box.offset(i, j, k);
            double z = top.x[at];
            products.gamma().add(top.f[at] * z);
            products.delta().add(top.m[at] * z * z);
            for (Face face : top.faces(i, j, k)) {
                double rise = z - top.x[face.neighbour()];
                products.delta().add(face.low() ? top.k[face.axis()][at] * rise * rise : 0);
            }
        });
        return products;
    }

    @Override
    public void close() {}

    private PlainLevel bottom() {
        return levels.get(levels.size() - 1);
    }

    private double[] conductances(int axis) {
        return fields.get(Field.conductance(Axis.ALL.get(axis)));
    }

    private ExactSum squaredNorm() {
        ExactSum sum = new ExactSum();
        Arrays.stream(read(Field.R, plan.own())).forEach(r -> sum.add(r * r));
        return sum;
    }
}
