package samovar.input;

import java.io.Serializable;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import samovar.device.select.DeviceChoice;
import samovar.grid.Index;

/**
 * Where a case runs: the keys under {@code run}.
 *
 * @param chunkCounts the chunks asked for on each axis, or null for {@code auto}
 * @param snapshotEvery on the wall clock, or null for the default
 * @param snapshotSteps 0 for none by steps
 */
public record RunSettings(
        DeviceChoice device,
        @Nullable Index chunkCounts,
        @Nullable Duration snapshotEvery,
        int snapshotSteps) implements Serializable {
    private static final Duration USUAL_INTERVAL = Duration.ofMinutes(5);

    public Duration snapshotInterval() {
        return Objects.requireNonNullElse(snapshotEvery, USUAL_INTERVAL);
    }

    public boolean asksForSnapshots() {
        return snapshotEvery != null || snapshotSteps > 0;
    }

    /** The chunks asked for on each axis, 1 on those that the grid leaves out; empty for {@code auto}. */
    public Optional<Index> chunks() {
        return Optional.ofNullable(chunkCounts);
    }
}
