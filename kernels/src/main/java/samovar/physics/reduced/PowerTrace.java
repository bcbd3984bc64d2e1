package samovar.physics.reduced;

import java.io.Serializable;
import java.util.Arrays;

/**
 * A region's watts, as the rows of a table. The end values persist.
 *
 * @param region a place in the model's regions
 * @param times never falling; one that repeats is a jump
 * @param isHeld whether a row's value lasts until the next row, in place of a straight line to it
 */
@SuppressWarnings("ArrayRecordComponent")
public record PowerTrace(int region, double[] times, double[] watts, boolean isHeld) implements Serializable {
    /**
     * Fills in the watts, less an offset, just after each of some rising edges from the first on, and just before the next.
     * No row may lie between two edges.
     */
    void sample(double[] edges, int first, double offset, double[] early, double[] late) {
        int found = Arrays.binarySearch(times, edges[first]);
        int next = found < 0 ? -found - 1 : found;
        for (int at = 0; at < early.length; at++) {
            while (next < times.length && times[next] <= edges[first + at]) {
                next++;
            }
            early[at] = before(next, edges[first + at]) - offset;
            late[at] = before(next, edges[first + at + 1]) - offset;
        }
    }

    /** The mean from time 0 to an end. */
    double mean(double end) {
        double joules = 0;
        double from = 0;
        for (int next = 0; from < end; next++) {
            double to = next < times.length ? Math.min(end, times[next]) : end;
            if (to > from) {
                joules += 0.5 * (before(next, from) + before(next, to)) * (to - from);
                from = to;
            }
        }
        return joules / end;
    }

    /** The watts at a time between a row and the one before it. */
    private double before(int next, double time) {
        int last = Math.max(0, next - 1);
        return isHeld || next == 0 || next == times.length
                ? watts[last]
                : watts[last] + (time - times[last]) / (times[next] - times[last]) * (watts[next] - watts[last]);
    }
}
