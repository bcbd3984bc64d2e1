package samovar.physics.geometry;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.grid.Side;
import samovar.physics.model.Boundary;
import samovar.physics.model.Face;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Solid;
import samovar.physics.shape.Form;

/**
 * A boundary placed on the grid, or one of its copies round a periodic axis. One with no box spans the grid.
 *
 * @param index its place in the model
 */
record BoundaryPatch(int index, Boundary boundary, List<Span> spans) {
    /** Those on all surfaces come last. Otherwise boxes hide whole faces, and a later one of either kind hides an earlier. */
    static List<BoundaryPatch> topmostFirst(HeatModel model) {
        return IntStream.range(0, model.boundaries().size())
                .boxed()
                .flatMap(n -> copies(model, n))
                .sorted(Comparator.comparing((BoundaryPatch patch) -> patch.boundary.face() != Face.ALL)
                        .thenComparing(patch -> patch.boundary.patch() != null)
                        .thenComparingInt(BoundaryPatch::index)
                        .reversed())
                .toList();
    }

    Span span(Axis axis) {
        return spans.get(axis.ordinal());
    }

    /** The cells of a box whose face on this side it reaches. */
    Box within(Box box, Side side) {
        Box touched = Span.cells(spans);
        Span across = span(side.axis());
        int shift = side.high() ? 1 : 0;
        return touched.with(
                        side.axis(), (int) Math.ceil(across.from()) - shift, (int) Math.floor(across.to()) + 1 - shift)
                .intersect(box);
    }

    private static Stream<BoundaryPatch> copies(HeatModel model, int index) {
        Boundary boundary = model.boundaries().get(index);
        Grid grid = model.grid();
        return Form.of(
                        Objects.requireNonNullElse(boundary.patch(), new Solid.Everywhere()),
                        grid.axes().size())
                .copiesIn(grid)
                .map(copy -> new BoundaryPatch(index, boundary, Span.around(grid, copy.bounds())));
    }
}
