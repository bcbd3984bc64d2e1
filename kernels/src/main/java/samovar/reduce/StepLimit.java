package samovar.reduce;

import java.util.Comparator;
import samovar.grid.Index;

/** The longest time step allowed, what limits it and where. Merging takes the shortest. */
public record StepLimit(double dt, String limiter, Index cell) implements Summary<StepLimit> {
    public static final StepLimit NONE = new StepLimit(Double.POSITIVE_INFINITY, "none", Index.ZERO);

    private static final Comparator<StepLimit> BY_PLACE =
            Comparator.comparing(StepLimit::cell).thenComparing(StepLimit::limiter);

    /** Another length, for the same cause. */
    public StepLimit lasting(double other) {
        return new StepLimit(other, limiter, cell);
    }

    @Override
    public StepLimit merge(StepLimit other) {
        return Ranking.SMALLEST_FIRST.keeps(dt, other.dt, () -> BY_PLACE.compare(this, other)) ? this : other;
    }
}
