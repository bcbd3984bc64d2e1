package samovar.input;

import java.io.Serializable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import samovar.device.select.DeviceChoice;
import samovar.grid.Index;

/**
 * Where a case runs: the keys under {@code run}.
 *
 * @param chunkCounts the chunks asked for on each axis, or null for {@code auto}
 */
public record RunSettings(DeviceChoice device, @Nullable Index chunkCounts) implements Serializable {
    /** The chunks asked for on each axis, 1 on those that the grid leaves out; empty for {@code auto}. */
    public Optional<Index> chunks() {
        return Optional.ofNullable(chunkCounts);
    }
}
