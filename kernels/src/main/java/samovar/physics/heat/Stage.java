package samovar.physics.heat;

import java.io.Serializable;

/**
 * One implicit equation: C (u − from)/dt = Σ K Δu + load − G u, with every term taken at {@code time}. That is a
 * backward Euler step, and with no end to dt it is the steady state.
 */
record Stage(Slot from, Slot into, double time, double dt) implements Serializable {
    static final Stage STEADY = new Stage(Slot.START, Slot.END, 0, Double.POSITIVE_INFINITY);

    /** The fields that the host keeps during a step. None outlives it. */
    enum Slot {
        START,
        /** After the whole step in one. */
        WHOLE,
        /** After half the step. */
        MIDDLE,
        /** After both halves. */
        HALVES,
        /** After the step's last stage, where no other builds on it. */
        END,
        /** Where the nonlinear terms were last taken, where they were before, and what the solve changed there. */
        ITERATE,
        LAST_ITERATE,
        CHANGE
    }

    boolean isSteady() {
        return Double.isInfinite(dt);
    }
}
