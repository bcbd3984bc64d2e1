package samovar.output.picture;

import static samovar.output.picture.Canvas.INK;
import static samovar.output.picture.Canvas.LINE_HEIGHT;

import java.util.List;
import samovar.output.picture.Scale.Tick;

/** A rectangle to plot in, and the ticks and labels around it. */
record Axes(int left, int top, int width, int height) {
    /** The room that the lower axis takes. */
    static final int BELOW = 2 * LINE_HEIGHT + 14;

    private static final int TICK = 5;
    private static final int GAP = 4;
    private static final int ROW_PITCH = 44;

    /** The room that an upright axis takes. */
    static int beside(Scale scale, int height) {
        return TICK + 3 * GAP + widest(scale.ticks(height, ROW_PITCH)) + LINE_HEIGHT;
    }

    void drawBelow(Canvas canvas, Scale scale, String label) {
        int pitch = Math.max(50, widest(scale.ticks(width, 50)) + 3 * GAP);
        for (Tick tick : scale.ticks(width, pitch)) {
            int x = left - 1 + (int) Math.round(tick.share() * (width + 1));
            canvas.fill(x, top + height, 1, TICK, INK);
            canvas.write(x - Canvas.width(tick.label()) / 2, top + height + TICK + 2, tick.label());
        }
        canvas.write(left + (width - Canvas.width(label)) / 2, top + height + BELOW - LINE_HEIGHT - GAP, label);
    }

    void drawLeft(Canvas canvas, Scale scale, String label) {
        for (Tick tick : scale.ticks(height, ROW_PITCH)) {
            canvas.fill(left - TICK, row(tick), TICK, 1, INK);
            canvas.write(left - TICK - GAP - Canvas.width(tick.label()), row(tick) - LINE_HEIGHT / 2, tick.label());
        }
        canvas.writeUpwards(left - beside(scale, height), top + height / 2, label);
    }

    void drawRight(Canvas canvas, Scale scale, String label) {
        for (Tick tick : scale.ticks(height, ROW_PITCH)) {
            canvas.fill(left + width, row(tick), TICK, 1, INK);
            canvas.write(left + width + TICK + GAP, row(tick) - LINE_HEIGHT / 2, tick.label());
        }
        canvas.writeUpwards(left + width + beside(scale, height) - LINE_HEIGHT, top + height / 2, label);
    }

    void outline(Canvas canvas) {
        canvas.outline(left, top, width, height);
    }

    private int row(Tick tick) {
        return top + height - (int) Math.round(tick.share() * (height + 1));
    }

    private static int widest(List<Tick> ticks) {
        return ticks.stream().mapToInt(tick -> Canvas.width(tick.label())).reduce(0, Math::max);
    }
}
