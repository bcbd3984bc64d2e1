package samovar.device;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A device that a JVM can see.
 *
 * @param kind the narrowest {@code run.device} that picks it: {@code cpu}, {@code gpu} or {@code opencl}
 * @param memoryBytes the device's own memory; for the CPU, the largest Java heap
 * @param obstacle why it cannot be used, or null if it can
 */
public record Candidate(
        String name,
        String kind,
        long memoryBytes,
        @Nullable String obstacle) implements Serializable {
    @Override
    public String toString() {
        return name + " (" + kind + (obstacle == null ? "" : "; unusable: " + obstacle) + ")";
    }
}
