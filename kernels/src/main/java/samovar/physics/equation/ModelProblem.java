package samovar.physics.equation;

import samovar.device.Field;
import samovar.grid.Grid;
import samovar.physics.Problem;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.geometry.PlacedModel;
import samovar.physics.model.HeatModel;

/** A problem that is posed by a model, and so can be solved on any grid. */
public interface ModelProblem extends Problem {
    HeatModel model();

    /** The same problem on another grid over the same space. It must have no image or field. */
    ModelProblem on(Grid other);

    @Override
    default Grid grid() {
        return model().grid();
    }

    @Override
    default boolean hasCutCells() {
        return ModelSample.placed(model()).hasCuts();
    }

    @Override
    default Field labels() {
        return CellGeometry.MATERIALS;
    }

    @Override
    default int material(int label) {
        return PlacedModel.material(label);
    }
}
