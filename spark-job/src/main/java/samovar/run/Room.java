package samovar.run;

import samovar.chunk.Decomposition;
import samovar.chunk.Layouts;
import samovar.cluster.Cluster;
import samovar.physics.BadInputException;

/** The check of size for work that is not a case, and so has no {@link Preview}. */
final class Room {
    private Room() {}

    /**
     * Throws a {@link BadInputException} unless the executors can hold the chunks. One job.
     *
     * @param grid as the user knows it
     * @param option the one that sets a chunk's size
     */
    static void require(Cluster cluster, Decomposition decomposition, String grid, String option) {
        long needed = Preview.heapFor(cluster.bytesNeeded(decomposition, 0));
        long heap = cluster.capacity().heapBytes();
        if (needed > heap) {
            throw new BadInputException(grid + " needs " + Preview.size(needed) + " of Java heap on an executor, and"
                    + " there is " + Preview.size(heap) + ". Use a smaller " + option + ", or a larger heap");
        }
        if (!Layouts.fits(decomposition, cluster.limit())) {
            throw new BadInputException(grid + " has a chunk too large for the arrays of " + cluster.deviceName()
                    + ". Use a smaller " + option);
        }
    }
}
