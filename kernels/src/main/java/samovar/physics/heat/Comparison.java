package samovar.physics.heat;

import java.util.Arrays;
import samovar.chunk.Chunks;
import samovar.device.Field;
import samovar.physics.heat.Stage.Slot;
import samovar.reduce.Extreme;
import samovar.reduce.Summary;

/**
 * How a step taken in two halves differs from the same step taken whole. The difference is the local error of the
 * halves, and adding it to them makes the step of second order.
 *
 * @param error the largest difference
 * @param lateChange the largest change during the second half
 * @param spread the values before and after the halves
 */
record Comparison(Extreme error, double lateChange, Spread spread) implements Summary<Comparison> {
    /** Leaves the halves' answer in U, with the difference added if asked, and adds that to the middle. One job. */
    static Comparison make(Chunks chunks, boolean extrapolate) {
        return chunks.apply(chunk -> {
            Assembly assembly = Assembly.of(chunk);
            assembly.close();
            return assembly.reduce(slab -> make(slab, extrapolate));
        });
    }

    /**
     * For a mode that decays at the rate z/dt, the error is z/(2 + 2z) of the late change. Extrapolation overshoots from
     * z = 4.8 up; this is true from z = 1, so that a mixture of modes is caught too.
     */
    boolean mayOvershoot() {
        return error.value() > 0.25 * lateChange;
    }

    @Override
    public Comparison merge(Comparison other) {
        return new Comparison(
                error.max(other.error), Math.max(lateChange, other.lateChange), spread.merge(other.spread));
    }

    private static Comparison make(Slab slab, boolean extrapolate) {
        double[] whole = slab.get(Slot.WHOLE);
        double[] middle = slab.get(Slot.MIDDLE);
        double[] halves = slab.get(Slot.HALVES);
        Comparison comparison = new Comparison(
                slab.furthestApart(halves, whole),
                slab.furthestApart(halves, middle).value(),
                slab.spread(slab.get(Slot.START)).merge(slab.spread(halves)));
        if (extrapolate) {
            Arrays.setAll(middle, at -> middle[at] + (halves[at] - whole[at]));
            Arrays.setAll(halves, at -> halves[at] + (halves[at] - whole[at]));
        }
        slab.write(Field.U, halves);
        return comparison;
    }
}
