package samovar.physics.heat;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.physics.integral.Moment;

/**
 * One implicit equation for u: (H(u) − H_from)/dt = Σ K Δu + load − G u, with every term taken at a moment. That is
 * a backward Euler step in the enthalpy H, and with no end to dt it is the steady state.
 */
public record ImplicitStage(Slot from, Slot into, Moment moment, double dt) implements Serializable {

    /** u at the start of the step. */
    static final Field START = Field.of("start");

    /** A state during a step, as the joules that each cell has gained since its start. None outlives the step. */
    public enum Slot {
        START,
        /** After the whole step in one. */
        WHOLE,
        /** After half the step. */
        MIDDLE,
        /** After both halves. */
        HALVES,
        /** The middle, with the difference between the halves and the whole added. */
        CORRECTED_MIDDLE,
        /** After a stage on which no other builds. It is not stored. */
        END;

        /** Those that have a field. */
        static final List<Slot> STORED = List.of(WHOLE, MIDDLE, HALVES);

        Field field() {
            return Field.of("gained-" + name());
        }

        /** The share that each stage's enthalpy, or the start's, has in its own. */
        public Map<Slot, Integer> shares() {
            return this == CORRECTED_MIDDLE ? Map.of(MIDDLE, 1, HALVES, 1, WHOLE, -1) : Map.of(this, 1);
        }

        Expression gained() {
            return switch (this) {
                case START -> Expression.of(0);
                case CORRECTED_MIDDLE -> MIDDLE.field().plus(HALVES.field().minus(WHOLE.field()));
                default -> field();
            };
        }
    }

    static ImplicitStage steady(Moment moment) {
        return new ImplicitStage(Slot.START, Slot.END, moment, Double.POSITIVE_INFINITY);
    }

    /**
     * What the cells should have gained after this stage, by those before it in its step, or null if they do not say. Where
     * the gain is a parabola in time, the whole step gains twice as much as the second half does.
     *
     * @param isLinear whether the guess may pass what has been reached. After a long step, a law of T might not hold there
     */
    @Nullable
    Expression guess(List<ImplicitStage> earlier, boolean isLinear) {
        Field whole = Slot.WHOLE.field();
        Field middle = Slot.MIDDLE.field();
        if (earlier.stream().anyMatch(stage -> stage.into == Slot.WHOLE)) {
            return switch (into) {
                case MIDDLE -> whole.times(0.5);
                case HALVES -> isLinear ? middle.plus(whole.times(0.5)) : whole;
                default -> null;
            };
        }
        if (earlier.isEmpty() || !isLinear) {
            return null;
        }
        return switch (into) {
            case HALVES -> middle.times(2);
            case WHOLE -> Slot.HALVES.field().minus(middle).times(2);
            default -> null;
        };
    }

    boolean isSteady() {
        return Double.isInfinite(dt);
    }
}
