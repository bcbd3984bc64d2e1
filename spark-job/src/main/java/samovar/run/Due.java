package samovar.run;

import java.io.Serializable;

/**
 * The end of the first step that reaches a step number or a simulated time. It shortens no step: landing on a time
 * exactly is the physics' business.
 */
public record Due(long step, double time) implements Serializable {
    public static final Due NEVER = new Due(Long.MAX_VALUE, Double.POSITIVE_INFINITY);

    public static Due atTime(double time) {
        return new Due(NEVER.step, time);
    }

    /** The next step whose number is a multiple of {@code interval}, or never if that is 0. */
    public static Due everySteps(int interval, Moment now) {
        return interval == 0 ? NEVER : new Due((now.steps() / interval + 1L) * interval, NEVER.time);
    }

    /** Whichever comes first. */
    public Due or(Due other) {
        return new Due(Math.min(step, other.step), Math.min(time, other.time));
    }

    boolean isReached(int steps, double reached) {
        return steps >= step || reached >= time;
    }
}
