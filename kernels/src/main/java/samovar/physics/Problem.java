package samovar.physics;

import java.io.Serializable;
import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.device.FieldList;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.result.Results;
import samovar.solver.Solver;

/** What is to be simulated. It is immutable, and small: each chunk works out its own cells from it. */
public interface Problem extends Serializable {
    Grid grid();

    /** A typical conductance of the faces across an axis. Only the ratios between axes matter. */
    double coupling(Axis axis);

    /** Whether surfaces cut its cells. */
    default boolean hasCutCells() {
        return false;
    }

    /** What its chunks hold, besides what the solver adds. */
    FieldList fields();

    /** The most heap that it keeps for each cell of a window, beside the device's fields. */
    default int hostBytesPerCell() {
        return 0;
    }

    /** Fills a new chunk's whole window with the initial state. */
    void load(Chunk chunk);

    /** Throws {@link BadInputException} for a fault that shows only in the cells. It leaves loaded chunks as they are. */
    default void check(Chunks chunks) {}

    /** The integrator of freshly loaded chunks to the end. Runs no job. */
    Integrator start(Solver solver);

    /** Whether its steps take no time, so that it has one frame: the last state. */
    boolean isSteady();

    /** A guess at how many linear solves it takes, by which a device is chosen. */
    default double expectedSolves() {
        return isSteady() ? 1 : 300;
    }

    /** About how much of the run, from 0 to 1, lies behind it after so many steps to such a time. */
    default double shareDone(int steps, double time) {
        return Math.min(1, steps);
    }

    /** Whether it has a {@link Variable#LIQUID_FRACTION}. */
    default boolean melts() {
        return false;
    }

    /** Whether it has a {@link Variable#SENSITIVITY}. */
    default boolean mapsSensitivity() {
        return false;
    }

    Legend legend();

    /** The temperature that a chunk holds between two steps. It is NaN where there is none, as in void. */
    Expression temperature(Chunk chunk);

    /** The field of labels that tell each cell's material. */
    Field labels();

    /** The {@link Variable#MATERIAL} of a label. It rises by one from each to the next. */
    default int material(int label) {
        return label;
    }

    /** A variable over a box of a chunk's own cells, between two steps. Several threads may ask at once. */
    double[] read(Chunk chunk, Variable variable, Box box);

    /** What tasks are sent, to load and read chunks: itself, less all that only its integrator needs. */
    default Problem forChunks() {
        return this;
    }

    /** Every field that its results can have, with no values. */
    Results unknownResults();
}
