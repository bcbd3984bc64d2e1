package samovar.run;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import samovar.chunk.CheckpointState;
import samovar.input.Case;
import samovar.output.Frame;

/**
 * Shows a writer the states that are frames: the last and, with {@code output.every}, the initial one and the first to
 * reach each multiple of that interval.
 */
public final class FrameObserver implements Observer {
    /** A running sum of steps may fall short of a multiple by this share, and still have reached it. */
    private static final double ROUNDING = 1e-10;

    private final Case input;
    private final @Nullable Double every;
    private final Consumer<Frame> writer;
    private final List<Double> times = new ArrayList<>();

    public FrameObserver(Case input, Consumer<Frame> writer) {
        this.input = input;
        this.every = input.output().every();
        this.writer = writer;
    }

    /** Every format's frames are at the same times. */
    @Override
    public void keep(CheckpointState checkpoint) {
        checkpoint.keepAll("frames", times, Double[]::new);
    }

    @Override
    public void settled(RunState first) {
        if (every != null) {
            show(first);
        }
    }

    @Override
    public Trigger nextTrigger(RunClock now) {
        if (every == null) {
            return Trigger.NEVER;
        }
        double interval = (1 - ROUNDING) * every;
        return Trigger.atTime((Math.floor(now.time() / interval) + 1) * interval);
    }

    @Override
    public void triggered(RunState state) {
        if (!state.isLast()) {
            show(state);
        }
    }

    @Override
    public void finished(RunState last) {
        show(last);
    }

    private void show(RunState state) {
        times.add(state.now().time());
        writer.accept(new Frame(List.copyOf(times), input.problem().forChunks(), state.chunks()));
    }
}
