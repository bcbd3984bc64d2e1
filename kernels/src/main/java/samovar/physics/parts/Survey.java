package samovar.physics.parts;

import java.io.Serializable;
import java.util.function.Function;
import samovar.chunk.Chunk;
import samovar.grid.Axis;
import samovar.grid.Box;

/** Says which faces join cells, and what marks each cell brings to its part. */
@FunctionalInterface
public interface Survey extends Serializable {
    /**
     * What holds over a box.
     *
     * @param conductance of each cell's low face across an axis, which joins two cells if it is positive. It is asked
     *     for once, and only for an axis that has faces
     * @param marks eight flags for each cell, whose meaning is the caller's
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Findings(Function<Axis, double[]> conductance, byte[] marks) {}

    /** Looks at a small box of the chunk's own cells. Called from several threads. */
    Findings of(Chunk chunk, Box box);
}
