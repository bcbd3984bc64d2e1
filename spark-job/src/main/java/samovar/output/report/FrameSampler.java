package samovar.output.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import samovar.chunk.CheckpointState;
import samovar.output.picture.BinnedField;

/**
 * The frames behind the time slider, in bounded room. Frames are wanted at the multiples of a stride in steps, which
 * doubles whenever they are too many or too large. The latest, the hottest and the coldest always stay.
 */
final class FrameSampler {
    static final int MOST_FRAMES = 40;

    /** Room for five frames of noise, so always for those that stay. */
    private static final int MOST_CHARACTERS = 6_000_000;

    /** The level of void. Those below it run evenly from a frame's lowest value to its highest. */
    private static final int VOID = 0xffff;

    /**
     * A frame.
     *
     * @param levels panel after panel and row after row, as {@link Levels} packs them
     */
    record SampledFrame(int step, double time, double low, double high, String levels) {
        static SampledFrame of(int step, double time, BinnedField field) {
            return new SampledFrame(step, time, field.low(), field.high(), pack(field));
        }
    }

    private final List<SampledFrame> frames = new ArrayList<>();
    private int stride = 1;

    int stride() {
        return stride;
    }

    List<SampledFrame> frames() {
        return List.copyOf(frames);
    }

    void keep(CheckpointState checkpoint) {
        stride = checkpoint.keep("stride", stride);
        checkpoint.keepAll("stills", frames, SampledFrame[]::new);
    }

    void add(int step, double time, BinnedField field) {
        SampledFrame latest = SampledFrame.of(step, time, field);
        frames.add(latest);
        SampledFrame hottest = Collections.max(frames, Comparator.comparingDouble(SampledFrame::high));
        SampledFrame coldest = Collections.min(frames, Comparator.comparingDouble(SampledFrame::low));
        while (frames.size() > MOST_FRAMES
                || frames.stream().mapToInt(frame -> frame.levels.length()).sum() > MOST_CHARACTERS) {
            stride *= 2;
            frames.removeIf(frame -> frame.step % stride != 0
                    && !List.of(step, hottest.step, coldest.step).contains(frame.step));
        }
    }

    private static String pack(BinnedField field) {
        double[] values = field.panels().stream()
                .flatMapToDouble(BinnedField.Panel::values)
                .toArray();
        return Levels.pack(values.length, at -> Levels.of(values[at], field.low(), field.high(), VOID));
    }
}
