package samovar.output;

import java.util.List;
import samovar.chunk.Chunks;
import samovar.physics.Problem;

/**
 * A state of the run that is to be written. It stays on the driver: a task takes the problem and the time.
 *
 * @param times of all the frames so far, this one last
 */
public record Frame(List<Double> times, Problem problem, Chunks chunks) {
    /** Counted from 0. */
    public int number() {
        return times.size() - 1;
    }

    public double time() {
        return times.get(number());
    }
}
