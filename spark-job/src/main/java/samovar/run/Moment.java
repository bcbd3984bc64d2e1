package samovar.run;

import java.io.Serializable;
import samovar.physics.Step;

/**
 * How far a run has come.
 *
 * @param seconds on the clock, spent in steps and their rounds but not in observers
 */
public record Moment(int steps, double time, long iterations, double seconds) implements Serializable {
    public static final Moment START = new Moment(0, 0, 0, 0);

    Moment after(Step step, Effort effort) {
        return new Moment(step.number(), step.time(), iterations + step.iterations(), seconds + effort.seconds());
    }

    Moment plusSeconds(double more) {
        return new Moment(steps, time, iterations, seconds + more);
    }
}
