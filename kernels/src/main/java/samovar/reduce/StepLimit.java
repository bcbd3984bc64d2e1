package samovar.reduce;

import java.util.Comparator;
import samovar.grid.Index;

/** The longest time step allowed, what limits it and where. Merging takes the shortest. */
public record StepLimit(double dt, String limiter, Index cell) implements Summary<StepLimit> {
    public static final StepLimit NONE = new StepLimit(Double.POSITIVE_INFINITY, "none", Index.ZERO);

    private static final Comparator<StepLimit> SHORTEST_FIRST = Comparator.comparingDouble(
                    (StepLimit limit) -> -limit.dt)
            .reversed()
            .thenComparing(StepLimit::cell)
            .thenComparing(StepLimit::limiter);

    @Override
    public StepLimit merge(StepLimit other) {
        return SHORTEST_FIRST.compare(this, other) <= 0 ? this : other;
    }
}
