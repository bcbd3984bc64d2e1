package samovar.physics.heat;

import java.io.Serializable;

/**
 * The search for the length of a step that ends where a sensor meets its threshold: false position on the overshoot,
 * with the Illinois rule, which halves the value at an end of the bracket that stays twice.
 */
final class SwitchSearch implements Serializable {
    private static final long serialVersionUID = 1;

    /** Only a sensor that jumps needs more than a few. */
    private static final int MOST_TRIES = 20;

    private double shorter;
    private double under;
    private double longer = Double.POSITIVE_INFINITY;
    private double over;
    private double latest;
    private int tries;

    /** Takes the overshoot at the start of the step, which is negative. */
    SwitchSearch(double atStart) {
        under = atStart;
    }

    /** The length to try. It is infinite until a step has overshot. */
    double next() {
        return Double.isInfinite(longer) || isSpent() ? longer : shorter + (longer - shorter) * under / (under - over);
    }

    /** Whether the shortest step that is known to overshoot has to do. */
    boolean isSpent() {
        return tries >= MOST_TRIES;
    }

    void take(double length, double overshoot) {
        double kept = overshoot * latest > 0 ? 0.5 : 1;
        if (overshoot > 0) {
            longer = length;
            over = overshoot;
            under *= kept;
        } else {
            shorter = length;
            under = overshoot;
            over *= kept;
        }
        latest = overshoot;
        tries++;
    }
}
