package samovar.physics.reduced;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import samovar.chunk.Attachment;
import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.grid.Index;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.Reductions;
import samovar.physics.readings.MaximumPoints;
import samovar.physics.readings.Readings;
import samovar.reduce.Extreme;
import samovar.reduce.Gathered;

/**
 * A chunk's part in finding the points that can be the hottest of a region, anywhere in a {@link StateBox}. Each point is
 * held against an anchor, which is the mean of those that are hottest at the box's centre. Its lead over the anchor is at
 * most that at the centre plus the sizes of its changes along all the axes.
 */
final class HotPoints {
    private static final Attachment<HotPoints[]> KEY = Attachment.of(HotPoints[].class);

    /** The most values that the driver takes, over all the points and axes. */
    private static final double MOST_VALUES = 0x1p25;

    private enum Figure {
        HIGHEST,
        ANCHOR,
        COUNT
    }

    /** The leads of some of one maximum's points at the centre, or their changes along an axis. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Leads(Index chunk, int maximum, double[] values) implements Serializable {}

    private final MaximumPoints points;
    private final double[] centre;
    private final double[] bounds;
    private double[] changes;
    private int[] chosen = {};

    private HotPoints(MaximumPoints points) {
        this.points = points;
        centre = points.values();
        bounds = new double[centre.length];
        changes = centre;
    }

    /**
     * Takes two jobs for each axis of the box.
     *
     * @param regions for each maximum, its region, or −1 for all the solid
     * @param allowed in K: a point that can lead by no more is left out
     * @return empty if too many points can be the hottest
     */
    static Optional<List<Envelope>> find(
            Chunks chunks,
            LinearResponse response,
            Projection.Modes modes,
            StateBox box,
            int[] regions,
            double allowed) {
        Readings first = response.inspect(chunks, modes.weights(box.centre())).readings();
        Reductions tops = chunks.apply(chunk -> attach(chunk, regions, first));
        Reductions counts = chunks.apply(chunk -> each(chunk, (n, own, found) -> {
            own.choose(at -> own.centre[at]
                    == tops.maximum(Figure.HIGHEST, n).orElseThrow().value());
            found.sum(Figure.COUNT, n).add(own.chosen.length);
        }));
        int axes = box.axes().size();
        // Each anchor's value at the centre, and then its change along each axis.
        double[][] anchors = new double[axes + 1][];
        anchors[0] = IntStream.range(0, regions.length)
                .mapToDouble(n -> tops.maximum(Figure.HIGHEST, n).orElseThrow().value())
                .toArray();
        List<double[]> corners = box.axes().stream()
                .map(axis -> modes.weights(Dense.mix(new double[] {1, 1}, List.of(box.centre(), axis), axis.length)))
                .toList();
        for (int k = 0; k < axes; k++) {
            double[] before = anchors[k];
            boolean isFirst = k == 0;
            Reductions sums = response.visit(chunks, corners.get(k), chunk -> {
                MaximumPoints.readSurfaces(DiffusionEquation.of(chunk));
                return each(chunk, (n, own, found) -> {
                    own.bound(before[n], isFirst);
                    own.readChanges();
                    Arrays.stream(own.chosen)
                            .forEach(at -> found.sum(Figure.ANCHOR, n).add(own.changes[at]));
                });
            });
            anchors[k + 1] = IntStream.range(0, regions.length)
                    .mapToDouble(n -> sums.total(Figure.ANCHOR, n) / counts.total(Figure.COUNT, n))
                    .toArray();
        }
        double[] last = anchors[axes];
        Reductions rivals = chunks.apply(chunk -> each(chunk, (n, own, found) -> {
            own.bound(last[n], axes == 0);
            own.choose(at -> own.bounds[at] > allowed);
            found.sum(Figure.COUNT, 0).add(own.chosen.length);
        }));
        Optional<List<Envelope>> envelopes = rivals.total(Figure.COUNT, 0) * axes > MOST_VALUES
                ? Optional.empty()
                : Optional.of(gather(chunks, response, corners, anchors, box, allowed));
        chunks.run(chunk -> chunk.detach(KEY));
        return envelopes;
    }

    private static List<Envelope> gather(
            Chunks chunks,
            LinearResponse response,
            List<double[]> corners,
            double[][] anchors,
            StateBox box,
            double allowed) {
        List<Gathered<Leads>> columns = new ArrayList<>();
        double[] atCentre = anchors[0];
        columns.add(chunks.<Gathered<Leads>>apply(chunk -> leads(chunk, atCentre, true)));
        for (double[] corner : corners) {
            double[] anchor = anchors[columns.size()];
            columns.add(response.<Gathered<Leads>>visit(chunks, corner, chunk -> leads(chunk, anchor, false)));
        }
        Contenders contenders = new Contenders(box);
        return IntStream.range(0, anchors[0].length)
                .parallel()
                .mapToObj(n -> {
                    List<double[]> leads = columns.stream()
                            .map(column -> column.items().stream()
                                    .filter(some -> some.maximum == n)
                                    .sorted(Comparator.comparing(Leads::chunk))
                                    .flatMapToDouble(some -> Arrays.stream(some.values))
                                    .toArray())
                            .toList();
                    // The anchor comes first. The rest are sorted, so that their order does not depend on the chunks.
                    List<double[]> points = Stream.concat(
                                    Stream.of(new double[leads.size()]),
                                    Dense.transposed(leads).stream().sorted(Arrays::compare))
                            .toList();
                    return new Envelope(
                            box,
                            Arrays.stream(anchors).mapToDouble(all -> all[n]).toArray(),
                            contenders.among(points, allowed),
                            allowed);
                })
                .toList();
    }

    private static Reductions attach(Chunk chunk, int[] regions, Readings first) {
        chunk.attach(
                KEY,
                Arrays.stream(regions)
                        .mapToObj(region -> new HotPoints(
                                new MaximumPoints(DiffusionEquation.of(chunk), region, first.isThin(region))))
                        .toArray(HotPoints[]::new));
        return each(
                chunk,
                (n, own, found) -> Arrays.stream(own.centre)
                        .max()
                        .ifPresent(top -> found.raise(Figure.HIGHEST, n, new Extreme(top, Index.ZERO))));
    }

    private static Gathered<Leads> leads(Chunk chunk, double[] anchors, boolean isCentre) {
        MaximumPoints.readSurfaces(DiffusionEquation.of(chunk));
        HotPoints[] all = chunk.attachment(KEY);
        return new Gathered<>(IntStream.range(0, all.length)
                .filter(n -> all[n].chosen.length > 0)
                .mapToObj(n -> {
                    double[] values = isCentre ? all[n].centre : all[n].readChanges();
                    return new Leads(
                            chunk.key(),
                            n,
                            Arrays.stream(all[n].chosen)
                                    .mapToDouble(at -> values[at] - anchors[n])
                                    .toArray());
                })
                .toList());
    }

    @FunctionalInterface
    private interface Task {
        void run(int maximum, HotPoints own, Reductions found);
    }

    private static Reductions each(Chunk chunk, Task task) {
        HotPoints[] all = chunk.attachment(KEY);
        Reductions found = new Reductions();
        IntStream.range(0, all.length).forEach(n -> task.run(n, all[n], found));
        return found;
    }

    private void choose(IntPredicate test) {
        chosen = IntStream.range(0, centre.length).filter(test).toArray();
    }

    private double[] readChanges() {
        double[] values = points.values();
        Arrays.setAll(values, at -> values[at] - centre[at]);
        changes = values;
        return values;
    }

    /** Counts the values last read, now that the anchor's is known. */
    private void bound(double anchor, boolean isCentre) {
        for (int at = 0; at < bounds.length; at++) {
            bounds[at] += isCentre ? changes[at] - anchor : Math.abs(changes[at] - anchor);
        }
    }
}
