package samovar.run;

import samovar.physics.Step;
import samovar.solver.Solve;

/** Watches a run from the driver. It cannot change the answer. */
public interface Observer {
    Observer NONE = new Observer() {};

    /** The chunks are about to be loaded. */
    default void starting(Preview preview) {}

    /** Called now and then during a long step, which is counted from 1. */
    default void solving(int step, Solve solve) {}

    /** Called for every step, in order. Short steps are reported in bursts, about a second apart. */
    default void stepTaken(Step step) {}
}
