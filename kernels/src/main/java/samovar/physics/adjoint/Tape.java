package samovar.physics.adjoint;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Attachment;
import samovar.chunk.Chunk;
import samovar.device.Expression;
import samovar.device.Field;

/** Copies of fields that a chunk keeps on its host, each under a name. */
final class Tape {
    private static final Attachment<Tape> KEY = Attachment.of(Tape.class);

    private final Chunk chunk;
    private final Map<String, double[]> copies = new HashMap<>();

    private Tape(Chunk chunk) {
        this.chunk = chunk;
    }

    static Tape of(Chunk chunk) {
        return chunk.attachment(KEY, () -> new Tape(chunk));
    }

    void put(String name, Expression value) {
        copies.put(name, chunk.workspace().read(value, chunk.window().shape().box()));
    }

    /** Over the window's local grid. */
    double[] get(String name) {
        return Objects.requireNonNull(copies.get(name), name);
    }

    void restore(String name, Field field) {
        chunk.workspace().write(field, chunk.window().shape().box(), get(name));
    }

    void drop(@Nullable String name) {
        copies.remove(name);
    }
}
