package samovar.physics.gridding;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import samovar.grid.Grid;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Mesh;
import samovar.physics.model.Region;
import samovar.physics.model.Solid;
import samovar.physics.shape.Brick;
import samovar.physics.shape.Form;

/** Chooses the first grid of a case that gives no cells. It is coarse: answers come from 4 times the cells an axis, or more. */
public final class AutomaticGrid {
    /** The third grid has about this many cells at most, unless its lines alone take more. */
    private static final double USUAL_CELLS = 2e6;

    /** Past this many cells in the third grid, the lighter faces get no line. */
    private static final double MOST_CELLS = 8e6;

    private static final double COARSENING_STEP = 1.1;

    /** Beyond this, a round shape could fit inside one cell. */
    private static final double MOST_COARSENING_OF_CURVES = 5;

    private AutomaticGrid() {}

    /** Takes a model whose grid has only the walls and the lines that the user placed. */
    public static Grid of(HeatModel model) {
        Grid frame = model.grid();
        double refinement = 1 << (2 * frame.axes().size());
        Painting painting = new Painting(model.regions(), frame);
        Features features = new Features(model, painting);
        List<FlatFace> faces = Stream.concat(painting.flatFaces().stream(), features.edges().stream())
                .toList();
        Grid lined = AxisLines.fit(frame, faces, MOST_CELLS / refinement);
        List<Grading> axes = frame.axes().stream()
                .map(axis -> features.grading(axis, lined.spacing(axis)))
                .toList();
        double most =
                Math.max(USUAL_CELLS / refinement, 2.0 * lined.shape().cells().product());
        double coarsening = DoubleStream.iterate(1, factor -> factor * COARSENING_STEP)
                .filter(factor ->
                        axes.stream().mapToDouble(axis -> axis.cells(factor)).reduce(1, (a, b) -> a * b) <= most)
                .findFirst()
                .orElseThrow();
        double allowed = painting.isCurved() ? Math.min(coarsening, MOST_COARSENING_OF_CURVES) : coarsening;
        return frame.with(axes.stream().map(axis -> axis.spacing(allowed)).toList());
    }

    /** The box around some regions' shapes. It is infinite along an axis on which they have no ends. */
    public static Solid.Cuboid around(List<Region> regions, int axes) {
        Brick hull = regions.stream()
                .map(region -> region.solid() instanceof Solid.Polyhedron part
                        ? meantBounds(part.mesh())
                        : Form.of(region.solid(), axes).bounds())
                .reduce(Brick::hull)
                .orElse(Brick.ALL_SPACE);
        return new Solid.Cuboid(
                DoubleStream.of(hull.low()).boxed().toList(),
                DoubleStream.of(hull.high()).boxed().toList());
    }

    private static Brick meantBounds(Mesh mesh) {
        Solid.Cuboid stored = mesh.bounds();
        return Brick.of(
                axis -> Facets.meant(stored.min().get(axis), mesh.scale()),
                axis -> Facets.meant(stored.max().get(axis), mesh.scale()));
    }
}
