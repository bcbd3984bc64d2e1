package samovar.physics.cells;

import java.io.Serializable;
import java.util.Comparator;
import samovar.grid.Index;
import samovar.physics.model.Origin;

/** Something that makes a model unfit to solve, seen at a cell. The least of several is the one to report. */
record Fault(Index cell, Origin origin, String complaint, boolean followsTemperature) implements Serializable {
    static final Comparator<Fault> FIRST = Comparator.comparing(Fault::cell)
            .thenComparing(fault -> fault.origin().key())
            .thenComparing(Fault::complaint);

    void raise() {
        throw origin.refuse(complaint);
    }
}
