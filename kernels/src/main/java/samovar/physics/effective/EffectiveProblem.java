package samovar.physics.effective;

import java.util.List;
import java.util.Set;
import samovar.chunk.Chunk;
import samovar.device.Field;
import samovar.grid.Axis;
import samovar.grid.Grid;
import samovar.physics.March;
import samovar.physics.Problem;
import samovar.physics.model.HeatModel;
import samovar.solver.Solver;

/** The effective conductivity of a model's materials, along each of some axes in turn. */
public record EffectiveProblem(HeatModel model, List<Axis> axes) implements Problem {
    public EffectiveProblem {
        axes = List.copyOf(axes);
    }

    @Override
    public Grid grid() {
        return model.grid();
    }

    @Override
    public double coupling(Axis axis) {
        throw new UnsupportedOperationException("the effective-conductivity study cannot be run yet");
    }

    @Override
    public Set<Field> extraFields() {
        return Set.of(Field.B);
    }

    @Override
    public void load(Chunk chunk) {
        throw new UnsupportedOperationException("the effective-conductivity study cannot be run yet");
    }

    @Override
    public March start(Solver solver) {
        throw new UnsupportedOperationException("the effective-conductivity study cannot be run yet");
    }
}
