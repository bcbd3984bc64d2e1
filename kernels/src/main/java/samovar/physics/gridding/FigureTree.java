package samovar.physics.gridding;

import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import samovar.physics.shape.Brick;

/** A hierarchy of bounding boxes, which finds the figure that was painted last in some place. */
final class FigureTree {
    private final Brick bounds;
    private final Figure last;
    private final List<FigureTree> halves;

    /** Takes at least one figure. Only their parts within {@code space} can be found. */
    FigureTree(List<Figure> figures, Brick space) {
        if (figures.size() == 1) {
            last = figures.get(0);
            bounds = last.bounds().intersect(space);
            halves = List.of();
            return;
        }
        Figure[] sorted = figures.toArray(Figure[]::new);
        Arrays.sort(sorted, Comparator.comparingDouble(mostSpread(figures, space)));
        FigureTree one = new FigureTree(Arrays.asList(sorted).subList(0, sorted.length / 2), space);
        FigureTree other = new FigureTree(Arrays.asList(sorted).subList(sorted.length / 2, sorted.length), space);
        halves = one.last.region() > other.last.region() ? List.of(one, other) : List.of(other, one);
        last = halves.get(0).last;
        bounds = one.bounds.hull(other.bounds);
    }

    /** The last of the figures that meet a brick. */
    @Nullable
    Figure topmost(Brick brick) {
        return topmost(brick, null);
    }

    private @Nullable Figure topmost(Brick brick, @Nullable Figure found) {
        if ((found != null && found.region() >= last.region()) || !bounds.meets(brick)) {
            return found;
        }
        if (last.meets(brick)) {
            return last;
        }
        return halves.isEmpty()
                ? found
                : halves.get(1).topmost(brick, halves.get(0).topmost(brick, found));
    }

    /** The coordinate of the figures' middles that differs most, as a share of the space. */
    private static ToDoubleFunction<Figure> mostSpread(List<Figure> figures, Brick space) {
        return IntStream.range(0, 3)
                .<ToDoubleFunction<Figure>>mapToObj(axis ->
                        figure -> (Math.max(figure.bounds().low()[axis], space.low()[axis])
                                        + Math.min(figure.bounds().high()[axis], space.high()[axis]))
                                / space.length(axis))
                .max(Comparator.comparingDouble(middle -> {
                    DoubleSummaryStatistics range =
                            figures.stream().mapToDouble(middle).summaryStatistics();
                    return range.getMax() - range.getMin();
                }))
                .orElseThrow();
    }
}
