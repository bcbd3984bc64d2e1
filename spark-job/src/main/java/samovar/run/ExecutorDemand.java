package samovar.run;

import java.util.OptionalLong;
import samovar.cluster.Allocation;
import samovar.device.select.DeviceChoice;
import samovar.input.Case;
import samovar.physics.BadInputException;

/** How many executors a run asks for under dynamic allocation. */
final class ExecutorDemand {
    /** With fewer cells on an executor, an iteration is mostly its round. */
    private static final long CELLS_FOR_EACH = 1 << 24;

    /** The least share of {@code -Xmx} that a collector offers as heap. */
    private static final double USABLE_SHARE = 0.85;

    private ExecutorDemand() {}

    /**
     * One for each chunk that the case names. Otherwise as many as the settings start with, or as the grid keeps busy,
     * or as hold it, whichever is most. A grid that all the executors allowed could not hold is refused.
     */
    static int of(Case input, Allocation allocation) {
        int most = Math.min(allocation.most(), SizeCheck.MOST_CHUNKS);
        if (input.run().chunks().isPresent()) {
            most = (int) Math.min(most, input.run().chunks().get().product());
        } else {
            long busy = input.problem().grid().shape().cells().product() / CELLS_FOR_EACH;
            long heap = (long) (USABLE_SHARE * allocation.memoryBytes());
            for (long count = Math.max(allocation.initial(), busy); count < most; count += (count + 3) / 4) {
                if (fits(input, (int) count, heap)) {
                    return (int) count;
                }
            }
        }
        return plan(input, most, allocation.memoryBytes()).executors();
    }

    private static boolean fits(Case input, int executors, long heapBytes) {
        try {
            plan(input, executors, heapBytes);
            return true;
        } catch (BadInputException tooFew) {
            return false;
        }
    }

    private static RunPlan plan(Case input, int executors, long heapBytes) {
        return RunPlan.of(input, DeviceChoice.CPU.open(), executors, OptionalLong.of(heapBytes));
    }
}
