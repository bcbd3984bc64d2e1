package samovar.physics.heat;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.DoubleConsumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import samovar.grid.Grid;
import samovar.physics.model.Bounds;
import samovar.physics.model.Points;
import samovar.physics.model.Quantity;
import samovar.physics.model.Timing;
import samovar.physics.model.Zone;

/**
 * The course in time of part of a quantity, surveyed before the first step, so that steps can follow it. The run is cut
 * until each piece is straight and its bounds prove that nothing hides in it.
 *
 * <p>Of a part that also varies in space or with T, only the envelope is followed. The error estimate sees the rest.
 */
final class LoadHistory implements Serializable {
    private static final long serialVersionUID = 1;

    /** The bounds of an envelope are loose, and may pass what is seen by this share of its size. */
    private static final double ROUGHLY = 0.02;

    /** A jump takes about 45. */
    private static final int MOST_CUTS = 1 << 23;

    private static final int LEAST_PIECES = 16;

    /** No symmetry hides a bend from the point at this share of a piece, as it may from the middle. */
    private static final double GOLDEN = 0.3819660112501051;

    /** From its first value to the one just before its end. */
    private record Piece(double from, double to, double first, double last) {
        double chord(double time) {
            return first + (last - first) * ((time - from) / (to - from));
        }
    }

    private final Quantity quantity;
    private final Zone everywhere;
    private final boolean isEnvelope;
    private final NavigableSet<Double> jumps = new TreeSet<>();
    private double least = Double.POSITIVE_INFINITY;
    private double most = Double.NEGATIVE_INFINITY;

    /** The known kinks, and as many more times as straight lines need to follow the load. */
    private final double[] times;

    private final double[] values;

    private LoadHistory(Quantity quantity, Zone everywhere, Timing timing) {
        this.quantity = quantity;
        this.everywhere = everywhere;
        isEnvelope = quantity.dependsOn(Quantity.Variable.SPACE) || quantity.dependsOn(Quantity.Variable.TEMPERATURE);
        times = survey(timing.end(), timing.tolerance() / 2);
        values = Arrays.stream(times).map(time -> read(time, false)).toArray();
    }

    /** One for each part of a quantity that varies in time. A part that depends on T is read at this temperature. */
    static Stream<LoadHistory> of(Quantity quantity, Grid grid, double temperature, Timing timing) {
        return quantity.parts()
                .filter(part -> part.dependsOn(Quantity.Variable.TIME))
                .map(part ->
                        new LoadHistory(part, Zone.of(grid).with(Zone.TEMPERATURE, temperature, temperature), timing));
    }

    /** The times of the jumps that were found, besides those that the quantity declares. */
    Set<Double> jumps() {
        return jumps;
    }

    /**
     * The latest time up to {@code to} at which a step may end, if the parabola through its start, middle and end is to
     * miss the load by no more than {@code share} of its range, and no crest is to pass its ends by more. No jump may lie in between.
     */
    double followedUntil(double from, double to, double share) {
        int first = Math.abs(Arrays.binarySearch(times, from) + 1);
        double end = to;
        while (first < times.length && times[first] < end) {
            double start = read(from, false);
            double middle = read(0.5 * (from + end), false) - start;
            double last = read(end, true) - start;
            double worst = share * range();
            double worstAt = end;
            for (int n = first; n < times.length && times[n] < end; n++) {
                double s = (times[n] - from) / (end - from);
                double miss = Math.abs(values[n] - start - s * (4 * (1 - s) * middle + (2 * s - 1) * last));
                miss = Math.max(miss, Math.abs(values[n] - start - last / 2) - Math.abs(last / 2));
                if (miss > worst) {
                    worst = miss;
                    worstAt = times[n];
                }
            }
            if (worstAt == end) {
                break;
            }
            end = worstAt;
        }
        return end;
    }

    /** Cuts all the pieces of one depth before any of the next, so that a pulse is found before its tails are. */
    private double[] survey(double end, double detail) {
        double[] ends = DoubleStream.concat(
                        IntStream.rangeClosed(0, LEAST_PIECES).mapToDouble(n -> end * n / LEAST_PIECES),
                        Arrays.stream(quantity.breaks()).filter(time -> time > 0 && time < end))
                .sorted()
                .distinct()
                .toArray();
        List<Piece> pieces = IntStream.range(1, ends.length)
                .mapToObj(n -> new Piece(ends[n - 1], ends[n], note(ends[n - 1], false), note(ends[n], true)))
                .toList();
        DoubleStream.Builder kept = DoubleStream.builder();
        for (long cuts = 0; !pieces.isEmpty(); cuts += pieces.size() / 2) {
            if (cuts > MOST_CUTS) {
                throw quantity.origin()
                        .refuse(
                                "changes too often for steps to follow it: there may be up to about 90,000 pulses or 10,000"
                                        + " waves in time.end. With a fixed time.step, each step gets the integral of a power, source or flux");
            }
            List<Piece> next = new ArrayList<>();
            pieces.forEach(piece -> cut(piece, detail, next, kept));
            pieces = next;
        }
        return DoubleStream.concat(Arrays.stream(ends), kept.build())
                .sorted()
                .distinct()
                .toArray();
    }

    private void cut(Piece piece, double detail, List<Piece> halves, DoubleConsumer kept) {
        double middle = 0.5 * (piece.from + piece.to);
        if (middle == piece.from || middle == piece.to) {
            if (Math.abs(piece.last - piece.first) > detail * range()) {
                jumps.add(piece.to);
            }
            return;
        }
        double value = note(middle, false);
        double aside = piece.from + GOLDEN * (piece.to - piece.from);
        double bend =
                Math.max(Math.abs(note(aside, false) - piece.chord(aside)), Math.abs(value - piece.chord(middle)));
        double slack = detail * range();
        if (bend > slack || hidden(piece, middle) > slack) {
            halves.add(new Piece(piece.from, middle, piece.first, value));
            halves.add(new Piece(middle, piece.to, value, piece.last));
            kept.accept(middle);
        }
    }

    /** How far it may stray inside a piece, unseen. */
    private double hidden(Piece piece, double middle) {
        Bounds whole = during(piece.from, piece.to);
        if (!isEnvelope) {
            return whole.rough();
        }
        Bounds seen = during(middle, middle);
        return Double.isFinite(seen.width()) ? whole.width() - seen.width() - ROUGHLY * Math.max(most, -least) : 0;
    }

    /** A load that is constant but for rounding has no course to follow. */
    private double range() {
        return most - least + 1e-9 * Math.max(most, -least);
    }

    private double note(double time, boolean before) {
        double value = read(time, before);
        least = Math.min(least, value);
        most = Math.max(most, value);
        return value;
    }

    /** A value that is not finite reads as 0: it may lie outside the place where it applies, or else a step refuses it. */
    private double read(double time, boolean before) {
        double value;
        if (isEnvelope) {
            double instant = before ? Math.nextDown(time) : time;
            Bounds bounds = during(instant, instant);
            value = bounds.high() + GOLDEN * bounds.low();
        } else {
            value = quantity.evaluate(Points.anywhere(time, before, 0))[0];
        }
        return Double.isFinite(value) ? value : 0;
    }

    private Bounds during(double from, double to) {
        return quantity.bounds(everywhere.with(Zone.TIME, from, to));
    }
}
