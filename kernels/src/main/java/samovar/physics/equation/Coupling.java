package samovar.physics.equation;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Attachment;
import samovar.chunk.CheckpointState;
import samovar.chunk.Chunks;
import samovar.device.Expression;
import samovar.device.Operator;
import samovar.result.ResultField;

/** Another equation on the same chunks, which heats the cells and may depend on their temperatures. This is the driver's part. */
public interface Coupling extends Serializable {
    Coupling NONE = new None();

    /** The chunk's part. It is attached under its {@link #key}. */
    @FunctionalInterface
    interface Heat {
        /** What each cell gets, with any quantity taken from this sampler. */
        Expression watts(Sampler sampler);

        /** That of the heat which goes into the equation with this operator. */
        static Attachment<Heat> key(Operator operator) {
            return new Attachment<>(Heat.class, operator.name());
        }
    }

    /** There is no other equation. */
    record None() implements Coupling {}

    /** Whether {@link #follow} has anything to do. */
    default boolean followsTemperature() {
        return false;
    }

    /** Solves its equation at the temperatures that the chunks hold, unless it finds a value out of range. */
    default @Nullable Fault follow(Chunks chunks) {
        return null;
    }

    /** Its results at a time, as last solved. */
    default List<ResultField> read(Chunks chunks, double time) {
        return List.of();
    }

    default void keep(Chunks chunks, CheckpointState checkpoint) {}
}
