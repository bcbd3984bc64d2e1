package samovar.output.voxel;

import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import samovar.chunk.Chunk;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.grid.Side;
import samovar.physics.Problem;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.geometry.BoundaryFaces;
import samovar.physics.geometry.Surface;
import samovar.physics.heat.HeatProblem;
import samovar.physics.model.Boundary;

/** Where a problem's boundaries act. */
final class BoundaryMarks {
    /** Takes a face of a cell, and the place in {@link #of} of a boundary that acts on it. */
    @FunctionalInterface
    interface FaceVisitor {
        void visit(Index cell, Side side, int boundary);
    }

    private BoundaryMarks() {}

    /** In the order in which they hide each other: whole faces, and then patches. */
    static List<Boundary> of(Problem problem) {
        return problem instanceof HeatProblem heat
                ? heat.model().boundaries().stream()
                        .sorted(Comparator.comparing(boundary -> boundary.patch() != null))
                        .toList()
                : List.of();
    }

    /** Visits some boundaries' faces on a chunk's own cells. */
    static void forEach(Problem problem, Chunk chunk, Predicate<Boundary> isWanted, FaceVisitor visitor) {
        if (!(problem instanceof HeatProblem heat)) {
            return;
        }
        List<String> names = of(problem).stream().map(Boundary::name).toList();
        int[] places = heat.model().boundaries().stream()
                .mapToInt(boundary -> names.indexOf(boundary.name()))
                .toArray();
        for (BoundaryFaces.Tile tile :
                DiffusionEquation.of(chunk).geometry().boundaryFaces().tiles()) {
            for (BoundaryFaces.Group faces : tile.groups()) {
                int count = isWanted.test(heat.model().boundaries().get(faces.boundary())) ? faces.size() : 0;
                for (int face = 0; face < count; face++) {
                    Surface cut =
                            faces.surfaces().isEmpty() ? null : faces.surfaces().get(face);
                    Index cell = cut == null ? faces.box().cell(faces.places()[face]) : cut.host();
                    if (chunk.own().contains(cell)) {
                        for (Side side : cut == null || cut.place() != Surface.Place.WITHIN
                                ? List.of(faces.side())
                                : sides(cut, heat.grid())) {
                            visitor.visit(cell, side, places[faces.boundary()]);
                        }
                    }
                }
            }
        }
    }

    /** A cut cell is drawn whole, so a slanted surface marks each of its sides that it leans towards, but for walls. */
    private static List<Side> sides(Surface cut, Grid grid) {
        return Side.ALL.stream()
                .filter(side -> side.sign() * cut.facet().normal()[side.axis().ordinal()] > 1e-6)
                .filter(side -> side.equals(cut.facet().side())
                        || !side.layer(grid.shape().box()).contains(cut.host()))
                .toList();
    }
}
