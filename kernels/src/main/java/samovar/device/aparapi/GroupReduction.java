package samovar.device.aparapi;

import samovar.device.Products;
import samovar.grid.Box;
import samovar.reduce.ExactSum;
import samovar.reduce.Extreme;

/**
 * A kernel that can {@link #reduce}: each work-group then leaves two totals, which are two sums, or the place of a
 * largest value and that value.
 */
abstract class GroupReduction extends Stencil {
    /** A NaN is ranked as +∞ at a place this much earlier than its own, and so beats every number. */
    private static final double NAN_LEAD = 0x1p40;

    /** Only its length reaches the device. */
    private static final double[] GROUP_MEMORY = new double[2 * Tiling.GROUP];

    /** Each thread's running totals. */
    @Local
    final double[] running = GROUP_MEMORY;

    /** Each group's totals. */
    final double[] totals;

    /** Aparapi cannot write it as a literal. */
    double infinity = Double.POSITIVE_INFINITY;

    // The cells that count.
    final int ownLoX;
    final int ownLoY;
    final int ownLoZ;
    final int ownHiX;
    final int ownHiY;
    final int ownHiZ;

    GroupReduction(Tiling tiling, LevelLayout level, Box own) {
        super(tiling, level);
        totals = own.isEmpty() ? CommandQueue.NO_DOUBLES : new double[2 * groups()];
        ownLoX = own.lo().x();
        ownLoY = own.lo().y();
        ownLoZ = own.lo().z();
        ownHiX = own.hi().x();
        ownHiY = own.hi().y();
        ownHiZ = own.hi().z();
    }

    @Override
    Object result() {
        return totals;
    }

    /** After the launch: the sum of the first totals or of the second. */
    final ExactSum sum(int which) {
        ExactSum sum = new ExactSum();
        for (int at = which; at < totals.length; at += 2) {
            sum.add(totals[at]);
        }
        return sum;
    }

    final Products products() {
        return new Products(sum(0), sum(1));
    }

    /** After a launch over a box: what it has {@linkplain #raise raised} its totals to. */
    final Extreme largest(Box box) {
        double place = 0;
        double most = Double.NEGATIVE_INFINITY;
        for (int at = 0; at < totals.length; at += 2) {
            if (totals[at + 1] > most || (totals[at + 1] == most && totals[at] < place)) {
                place = totals[at];
                most = totals[at + 1];
            }
        }
        return place < 0
                ? new Extreme(Double.NaN, box.cell((int) (place + NAN_LEAD)))
                : new Extreme(most + 0.0, box.cell((int) place));
    }

    /**
     * Traverses the tile, and halves the totals of so many threads down to thread 0's. Some drivers hang on a barrier
     * under a condition, so a kernel that only sometimes has totals takes those of no thread at other times.
     *
     * @param maximum nonzero if the totals are a largest value, not sums
     */
    final void reduce(int maximum, int threads) {
        int thread = getLocalId();
        running[thread] = maximum == 0 ? 0.0 : infinity;
        running[thread + Tiling.GROUP] = maximum == 0 ? 0.0 : -infinity;
        traverse();
        for (int gap = threads >> 1; gap > 0; gap = gap >> 1) {
            localBarrier();
            if (thread < gap) {
                combine(running[thread + gap], running[thread + gap + Tiling.GROUP], maximum);
            }
        }
        if (threads > 0 && thread == 0) {
            totals[2 * getGroupId()] = running[0];
            totals[2 * getGroupId() + 1] = running[Tiling.GROUP];
        }
    }

    /** Adds to this thread's first or second total. */
    final void accumulate(int which, double value) {
        int at = which * Tiling.GROUP + getLocalId();
        running[at] = running[at] + value;
    }

    /** Raises this thread's largest value. NaN wins, and a tie goes to the first place. */
    final void raise(double value, int place) {
        double rank = value == value + 0.0 ? value : infinity;
        double lead = value == value + 0.0 ? 0.0 : NAN_LEAD;
        keepLarger(place - lead, rank);
    }

    /** Adds a·b to a sum if the cell is own. Others may hold NaN. */
    final double addIfOwn(double sum, double a, double b, int i, int j, int k) {
        double more = fma(a, b, sum);
        return foreign(i, j, k) < 0 ? sum : more;
    }

    /** Negative unless the cell is own. */
    final int foreign(int i, int j, int k) {
        return outside(i, ownLoX, ownHiX) | outside(j, ownLoY, ownHiY) | outside(k, ownLoZ, ownHiZ);
    }

    private void combine(double first, double second, int maximum) {
        if (maximum == 0) {
            accumulate(0, first);
            accumulate(1, second);
        } else {
            keepLarger(first, second);
        }
    }

    private void keepLarger(double place, double value) {
        int at = getLocalId();
        double most = running[at + Tiling.GROUP];
        double earlier = value == most ? min(place, running[at]) : running[at];
        running[at] = value > most ? place : earlier;
        running[at + Tiling.GROUP] = max(value, most);
    }
}
