package samovar.physics.gridding;

import java.util.List;
import samovar.grid.Grid;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Quantity;
import samovar.physics.model.Region;
import samovar.physics.model.Zone;

/** Puts grid lines on the flat faces of materials and void, so that every cell beside such a face is whole. */
public final class FittedGrid {
    /** New lines may multiply the cells by this much, or bring them up to {@link #FEW_CELLS}. */
    private static final double MOST_GROWTH = 1.5;

    private static final double FEW_CELLS = 1_000_000;

    private FittedGrid() {}

    /** Once the cells may grow no more, the lighter faces are left inside cells. An axis that fits keeps its spacing. */
    public static Grid of(Grid grid, List<Region> regions) {
        double most = Math.max(FEW_CELLS, MOST_GROWTH * grid.shape().cells().product());
        return AxisLines.fit(grid, new Painting(regions, grid).flatFaces(), most);
    }

    /** Whether a model has a curved surface, a flat one that got no line, or a conductivity whose formula may jump. */
    public static boolean cutsCells(HeatModel model) {
        Painting painting = new Painting(model.regions(), model.grid());
        return painting.isCurved()
                || model.materials().stream()
                        .flatMap(material -> material.conductivity().stream())
                        .anyMatch(formula -> formula.dependsOn(Quantity.Variable.SPACE)
                                && formula.bounds(Zone.of(model.grid())).rough() > 0)
                || AxisLines.misses(model.grid(), painting.flatFaces());
    }
}
