package samovar.physics.adjoint;

import java.util.List;
import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.device.Expression;
import samovar.device.FieldList;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.physics.Integrator;
import samovar.physics.Legend;
import samovar.physics.Problem;
import samovar.physics.Variable;
import samovar.physics.equation.ModelProblem;
import samovar.physics.model.HeatModel;
import samovar.physics.readings.CellVariables;
import samovar.result.Results;
import samovar.solver.Solver;

/**
 * A heat problem or an effective-conductivity study that also reports the derivatives of some outputs by some variables.
 *
 * @param variations a variable may have several, with steps that shrink
 * @param copies the fields that the adjoint of a transient may keep
 */
public record SensitivityProblem(ModelProblem base, List<Output> outputs, List<Variation> variations, int copies)
        implements ModelProblem {
    /** A variant that differs everywhere is a second chunk on the host, of about this size. */
    private static final int PATCH_BYTES_PER_CELL = 120;

    public SensitivityProblem(ModelProblem base, List<Output> outputs, List<Variation> variations) {
        this(base, outputs, variations, base.isSteady() ? 2 : BackwardSweep.copies(base.grid()));
    }

    @Override
    public HeatModel model() {
        return base.model();
    }

    /** The other grid is a refinement of its own. */
    @Override
    public SensitivityProblem on(Grid other) {
        return new SensitivityProblem(
                base.on(other),
                outputs,
                variations.stream().map(one -> one.refinedAs(other)).toList());
    }

    @Override
    public double coupling(Axis axis) {
        return base.coupling(axis);
    }

    @Override
    public FieldList fields() {
        return base.fields()
                .and(Transposed.fields(model()))
                .and(isSteady() ? List.of(CellVariables.SENSITIVITY) : BackwardSweep.fields());
    }

    @Override
    public int hostBytesPerCell() {
        return base.hostBytesPerCell() + PATCH_BYTES_PER_CELL + Double.BYTES * copies;
    }

    @Override
    public void load(Chunk chunk) {
        base.load(chunk);
    }

    @Override
    public void check(Chunks chunks) {
        base.check(chunks);
    }

    @Override
    public Integrator start(Solver solver) {
        return new SensitivityIntegrator(this, solver);
    }

    @Override
    public boolean isSteady() {
        return base.isSteady();
    }

    @Override
    public double shareDone(int steps, double time) {
        return base.shareDone(steps, time);
    }

    @Override
    public boolean melts() {
        return base.melts();
    }

    @Override
    public boolean mapsSensitivity() {
        return isSteady();
    }

    @Override
    public Legend legend() {
        return base.legend();
    }

    @Override
    public Expression temperature(Chunk chunk) {
        return base.temperature(chunk);
    }

    @Override
    public double[] read(Chunk chunk, Variable variable, Box box) {
        return base.read(chunk, variable, box);
    }

    @Override
    public Problem forChunks() {
        return base.forChunks();
    }

    @Override
    public Results unknownResults() {
        return base.unknownResults();
    }
}
