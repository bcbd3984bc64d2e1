package samovar.physics.heat;

import java.util.Set;
import samovar.chunk.Chunk;
import samovar.device.Field;
import samovar.grid.Axis;
import samovar.grid.Grid;
import samovar.physics.March;
import samovar.physics.Problem;
import samovar.physics.model.HeatModel;
import samovar.solver.Solver;

/** A steady or transient heat problem. */
public record HeatProblem(HeatModel model) implements Problem {
    @Override
    public Grid grid() {
        return model.grid();
    }

    @Override
    public double coupling(Axis axis) {
        double width = grid().spacing(axis).width(0);
        return 1 / (width * width);
    }

    @Override
    public Set<Field> extraFields() {
        return Set.of(Field.B);
    }

    @Override
    public void load(Chunk chunk) {
        throw new UnsupportedOperationException("heat problems cannot be loaded yet");
    }

    @Override
    public March start(Solver solver) {
        throw new UnsupportedOperationException("heat problems cannot be marched yet");
    }
}
