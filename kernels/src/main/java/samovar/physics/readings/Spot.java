package samovar.physics.readings;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.reduce.Extreme;
import samovar.reduce.Ranking;
import samovar.reduce.Summary;
import samovar.result.Statistics;

/**
 * A largest value, in a cell or on one of its surfaces.
 *
 * @param point where on a surface; empty for the cell's own value, which wins a tie
 */
public record Spot(Extreme extreme, List<Double> point) implements Summary<Spot> {
    static final Spot NONE = new Spot(new Extreme(Double.NEGATIVE_INFINITY, Index.ZERO), List.of());

    private static final Comparator<Spot> BY_PLACE = Comparator.comparingInt((Spot spot) -> spot.point.size())
            .thenComparing(spot -> spot.extreme.cell())
            .thenComparing(spot -> spot.point.toArray(Double[]::new), Arrays::compare);

    public double value() {
        return extreme.value();
    }

    @Override
    public Spot merge(Spot other) {
        return Ranking.LARGEST_FIRST.keeps(value(), other.value(), () -> BY_PLACE.compare(this, other)) ? this : other;
    }

    public Statistics.Point on(Grid grid) {
        return new Statistics.Point(value(), point.isEmpty() ? grid.centre(extreme.cell()) : point);
    }

    Spot withValue(double value) {
        return new Spot(new Extreme(value, extreme.cell()), point);
    }
}
