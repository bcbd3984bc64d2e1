package samovar.physics.geometry;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.grid.Side;
import samovar.physics.model.HeatModel;

/**
 * A boundary as it acts on the surfaces that face one way: on those of a wall, or on those that meet void.
 *
 * @param above those that may hide it there
 */
record PatchView(BoundaryPatch patch, Side side, boolean isWall, List<BoundaryPatch> above) {
    /** Part of a face, along its two axes. */
    private record Rectangle(Span first, Span second) {
        static Rectangle across(Axis axis, Function<Axis, Span> span) {
            return new Rectangle(
                    span.apply(Axis.ALL.get((axis.ordinal() + 1) % 3)),
                    span.apply(Axis.ALL.get((axis.ordinal() + 2) % 3)));
        }

        double area() {
            return first.length() * second.length();
        }

        Rectangle intersect(Rectangle other) {
            return new Rectangle(first.intersect(other.first), second.intersect(other.second));
        }

        /** The four rectangles that surround one inside this. */
        List<Rectangle> around(Rectangle inner) {
            return List.of(
                    new Rectangle(new Span(first.from(), inner.first.from()), second),
                    new Rectangle(new Span(inner.first.to(), first.to()), second),
                    new Rectangle(inner.first, new Span(second.from(), inner.second.from())),
                    new Rectangle(inner.first, new Span(inner.second.to(), second.to())));
        }
    }

    /** By side, and then topmost first. */
    static List<PatchView> all(HeatModel model) {
        Grid grid = model.grid();
        List<BoundaryPatch> patches = BoundaryPatch.topmostFirst(model);
        List<PatchView> views = new ArrayList<>();
        for (Side side : Side.ALL.subList(0, 2 * grid.axes().size())) {
            for (int n = 0; n < patches.size(); n++) {
                for (boolean isWall : grid.periodic().contains(side.axis()) ? List.of(false) : List.of(true, false)) {
                    Predicate<BoundaryPatch> acts =
                            patch -> patch.boundary().face().covers(side, isWall);
                    if (acts.test(patches.get(n))) {
                        views.add(new PatchView(
                                patches.get(n),
                                side,
                                isWall,
                                patches.subList(0, n).stream().filter(acts).toList()));
                    }
                }
            }
        }
        return views;
    }

    /** The same, for the sides of a box's cells alone. */
    PatchView near(Box cells) {
        return new PatchView(
                patch,
                side,
                isWall,
                above.stream()
                        .filter(other -> !other.within(cells, side).isEmpty())
                        .toList());
    }

    /** Whether it has all of the surfaces that it acts on. */
    boolean isWhole() {
        return above.isEmpty() && patch.boundary().patch() == null;
    }

    /** What it has of a cell's cross-section at a place on the side's axis, counted in cells. */
    double share(Index cell, double plane) {
        Axis across = side.axis();
        if (isWhole()) {
            return 1;
        }
        return !patch.span(across).holds(plane)
                ? 0
                : uncovered(
                        Rectangle.across(across, axis -> patch.span(axis).intersect(Span.ofCell(cell.get(axis)))),
                        above.stream()
                                .filter(other -> other.span(across).holds(plane))
                                .map(other -> Rectangle.across(across, other::span))
                                .toList());
    }

    /** The area of a rectangle that lies under none of the covers. */
    private static double uncovered(Rectangle rectangle, List<Rectangle> covers) {
        for (int n = 0; n < covers.size(); n++) {
            Rectangle hidden = rectangle.intersect(covers.get(n));
            if (hidden.area() > 0) {
                double area = 0;
                for (Rectangle rest : rectangle.around(hidden)) {
                    area += uncovered(rest, covers.subList(n + 1, covers.size()));
                }
                return area;
            }
        }
        return rectangle.area();
    }
}
