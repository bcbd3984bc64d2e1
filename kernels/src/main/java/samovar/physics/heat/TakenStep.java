package samovar.physics.heat;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import samovar.physics.heat.ImplicitStage.Slot;

/**
 * How an implicit step was taken: all that is needed to take it again, or to differentiate it.
 *
 * @param readTime when the loads at its end are read
 * @param stages those that count towards it, in the order in which they were solved
 */
public record TakenStep(double from, double to, double readTime, List<ImplicitStage> stages) implements Serializable {
    /** The share that each stage's enthalpy has in that at the end. */
    public Map<Slot, Integer> outcome() {
        if (fills(Slot.END)) {
            return Map.of(Slot.END, 1);
        }
        return fills(Slot.WHOLE) ? Map.of(Slot.HALVES, 2, Slot.WHOLE, -1) : Map.of(Slot.HALVES, 1);
    }

    /** The same step with its times moved. */
    public TakenStep moved(DoubleUnaryOperator clock) {
        double start = clock.applyAsDouble(from);
        double end = clock.applyAsDouble(to);
        double stretch = (end - start) / (to - from);
        return new TakenStep(
                start,
                end,
                clock.applyAsDouble(readTime),
                stages.stream()
                        .map(stage -> new ImplicitStage(
                                stage.from(), stage.into(), stage.moment().moved(clock), stretch * stage.dt()))
                        .toList());
    }

    boolean fills(Slot slot) {
        return stages.stream().anyMatch(stage -> stage.into() == slot);
    }
}
