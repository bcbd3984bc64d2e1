package samovar.run;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Chunks;
import samovar.physics.March;

/** A run as it stands between two steps, or in a pause of a steady solve. It is valid until the work goes on. */
public final class Scene {
    private final Moment now;
    private final March march;
    private final Chunks chunks;
    private @Nullable Map<String, Object> answers;

    Scene(Moment now, March march, Chunks chunks) {
        this.now = now;
        this.march = march;
        this.chunks = chunks;
    }

    public Moment now() {
        return now;
    }

    public March march() {
        return march;
    }

    public Chunks chunks() {
        return chunks;
    }

    public boolean isLast() {
        return march.isFinished();
    }

    /** {@link March#answers}, worked out once for all who ask. */
    public Map<String, Object> answers() {
        if (answers == null) {
            answers = march.answers(chunks);
        }
        return answers;
    }
}
