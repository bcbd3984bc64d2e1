package samovar.device.cpu;

import java.util.List;
import org.jspecify.annotations.Nullable;
import samovar.device.Field;
import samovar.device.GraphHierarchy;
import samovar.device.GraphKernels;
import samovar.device.LevelCoefficients;
import samovar.device.Operator;
import samovar.device.OperatorKernels;
import samovar.device.Plan;
import samovar.device.Products;
import samovar.device.Vectors;
import samovar.device.cpu.CpuFields.Place;
import samovar.device.cpu.Wavefront.Pass;
import samovar.reduce.ExactSum;

/** An operator and its levels in Java arrays. An iteration makes two trips through them: one down and one up. */
final class CpuOperator implements OperatorKernels {
    private final Plan plan;
    private final Operator operator;
    private final CpuFields fields;
    private final RowLayout layout;
    /** r, m and K, in the slots of {@link CpuFields}. */
    private final double[] data;

    private final CpuLevel top;
    private final Rows rows;
    private final Wavefront wavefront;
    private final Hierarchy hierarchy;
    private final BlockSums sums;
    private final ClassicSolverLoops classic;

    private @Nullable RepeatedRows repeated;

    CpuOperator(Plan plan, CpuFields fields, Operator operator, Hierarchy hierarchy, Wavefront wavefront) {
        this.plan = plan;
        this.operator = operator;
        this.fields = fields;
        this.hierarchy = hierarchy;
        this.wavefront = wavefront;
        layout = fields.layout;
        data = fields.place(operator.residual()).data();
        top = hierarchy.level(0);
        rows = top.rows;

        sums = new BlockSums(plan, wavefront);
        classic = new ClassicSolverLoops(fields, data, wavefront, sums);
        int offset = top.storage.at(0, 0, 0) - layout.at(0, 0, 0);
        fields.share(operator.z(), top.data, offset);
        fields.share(operator.direction(), top.data, offset + CpuLevel.P * layout.field);
    }

    @Override
    public GraphKernels load(GraphHierarchy levels) {
        return new CpuGraphKernels(plan, fields, operator, rows, wavefront, levels);
    }

    @Override
    public LevelCoefficients coarsen(double scale) {
        LevelMatrix matrix = top.matrix;
        matrix.build(repeated(), wavefront, (j, k, scratch) -> {
            for (int slot = LevelMatrix.M; slot < LevelMatrix.slots(plan.shape()); slot++) {
                narrow(matrix.data, matrix.cell(slot, 0, j, k), CpuFields.M + slot - LevelMatrix.M, j, k, scale, 0);
            }
        });
        hierarchy.coarsen();
        return hierarchy.bottom().matrix.read(plan.bottomOwn());
    }

    @Override
    public ExactSum residual(Field unknown, Field rightHandSide) {
        Place u = fields.place(unknown);
        Place b = fields.place(rightHandSide);
        Place r = fields.place(operator.residual());
        Pass residual = new Pass(() -> fields.wrap(u), (j, k, scratch) -> {
            for (int parity = 0; parity < 2; parity++) {
                rows.wideResidual(
                        data, layout, layout.at(parity, j, k), layout.west(parity), layout.count(parity), u, b, r);
                top.clear(CpuLevel.P, parity, j, k);
            }
        });
        wavefront.run(layout, List.of(residual, squaredNorm()));
        return sums.takeSquares();
    }

    @Override
    public void descend(double sigma) {
        descend(List.of(Pass.pointwise((j, k, scratch) -> beginCycle(sigma, j, k))));
    }

    @Override
    public ExactSum advanceAndDescend(Field unknown, double alpha, double beta, double sigma) {
        Place u = fields.place(unknown);
        RowLayout t = top.storage;
        int p = CpuLevel.P * t.field;
        RepeatedRows alike = repeated();
        Pass turn = Pass.pointwise((j, k, scratch) -> {
            for (int parity = 0; parity < 2; parity++) {
                rows.turn(top.data, t.at(parity, j, k), p + t.at(parity, j, k), t.count(parity), (float) beta);
            }
        });
        Pass advance = top.reading(CpuLevel.P, (j, k, scratch) -> {
            for (int parity = 0; parity < 2; parity++) {
                rows.advance(data, layout, alike, u, top, parity, j, k, alpha);
            }
            beginCycle(sigma, j, k);
        });
        descend(List.of(turn, advance, squaredNorm()));
        return sums.takeSquares();
    }

    @Override
    public float[] bottomRightHandSide() {
        return hierarchy.bottom().read(CpuLevel.F, plan.bottomOwn());
    }

    @Override
    public Products ascend(float[] bottom) {
        hierarchy.bottom().write(CpuLevel.X, bottom);
        for (int n = hierarchy.depth() - 1; n > 0; n--) {
            hierarchy.up(n, List.of());
        }
        hierarchy.up(0, List.of(sums.products(top)));
        return sums.takeProducts();
    }

    @Override
    public void precondition(int run, Field r, Field z) {
        classic.precondition(run, fields.place(r), fields.place(z));
    }

    @Override
    public Products products(Field r, Field z) {
        return classic.products(fields.place(r), fields.place(z));
    }

    @Override
    public ExactSum advance(Vectors vectors, double alpha, double beta) {
        return classic.advance(vectors, alpha, beta, rows);
    }

    private void descend(List<Pass> before) {
        hierarchy.down(0, before);
        for (int n = 1; n < hierarchy.depth(); n++) {
            hierarchy.down(n);
        }
    }

    /** f = σ r + bias, and the first half-sweep, on one row. */
    private void beginCycle(double sigma, int j, int k) {
        narrow(top.data, CpuLevel.F * top.storage.field + top.storage.at(0, j, k), CpuFields.R, j, k, sigma, BIAS);
        top.smoothFromZero(j, k);
    }

    private Pass squaredNorm() {
        return sums.squares(layout, new Place(data, CpuFields.R * layout.field), rows);
    }

    /** Rounds a row of one of the operator's fields, given where its even half is to go. */
    private void narrow(float[] out, int even, int from, int j, int k, double scale, double shift) {
        for (int parity = 0; parity < 2; parity++) {
            rows.narrow(
                    out,
                    even - parity * layout.half,
                    data,
                    from * layout.field + layout.at(parity, j, k),
                    layout.count(parity),
                    scale,
                    shift);
        }
    }

    /** Those of m and K as they are now. */
    private RepeatedRows repeated() {
        List<Field> own = operator.doubleFields();
        if (fields.takeChanges(own.subList(CpuFields.M, own.size())) || repeated == null) {
            repeated = RepeatedRows.of(layout, data, wavefront);
        }
        return repeated;
    }
}
