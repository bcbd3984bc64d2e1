package samovar.device;

import java.util.List;
import samovar.grid.Box;
import samovar.reduce.StepLimit;

/**
 * One limit on the time step, over some cells.
 *
 * @param box not empty; it only names the cells, so it may be in global coordinates
 * @param terms arrays over the box, in the order that the limiter lists them. Only an error may be NaN
 */
public record StepRule(Limiter limiter, double safety, Box box, List<double[]> terms) {
    /** The limit that a rate sets, at a place in the arrays. */
    public StepLimit limit(double rate, int at) {
        return new StepLimit(safety / rate, limiter.label(), box.cell(at));
    }
}
