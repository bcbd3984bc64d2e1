package samovar.physics.reduced;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import samovar.chunk.CheckpointState;
import samovar.chunk.Chunks;
import samovar.grid.Index;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Solid;
import samovar.physics.readings.Readings;
import samovar.physics.reduced.LinearResponse.CellPoint;
import samovar.physics.reduced.LinearResponse.Sample;
import samovar.reduce.Extreme;

/**
 * The maxima of a reduced model, which are not linear in its state. Each is taken over a few watched points: those that
 * were the hottest when the whole field was inspected, and that the points watched until then did not come close to.
 */
final class HotPoints implements Serializable {
    private static final long serialVersionUID = 1;

    /** So many points are read at a time, which bounds the memory. */
    private static final int BATCH = 64;

    /** A point that is watched for one of the maxima, with its u₀ and its gain on each mode. */
    @SuppressWarnings("ArrayRecordComponent")
    record Watched(int maximum, Index cell, Index neighbour, double start, double[] gains) implements Serializable {}

    private final LinearResponse response;
    private final Projection.Modes modes;

    /** For each maximum, its region, or −1 for all the solid. */
    private final int[] regions;

    /** For each maximum, those that its points also count for: its own, and those of the regions that hold its region. */
    private final List<int[]> around;

    private final List<Watched> watched = new ArrayList<>();

    HotPoints(HeatModel model, LinearResponse response, Projection.Modes modes, int[] regions) {
        this.response = response;
        this.modes = modes;
        this.regions = regions.clone();
        List<Solid> shapes = Arrays.stream(regions)
                .mapToObj(n ->
                        n < 0 ? new Solid.Everywhere() : model.regions().get(n).solid())
                .toList();
        this.around = shapes.stream()
                .map(inner -> IntStream.range(0, regions.length)
                        .filter(n -> holds(shapes.get(n), inner))
                        .toArray())
                .toList();
    }

    private static boolean holds(Solid outer, Solid inner) {
        if (outer instanceof Solid.Cuboid big && inner instanceof Solid.Cuboid small) {
            return IntStream.range(0, big.min().size())
                    .allMatch(axis -> big.min().get(axis) <= small.min().get(axis)
                            && small.max().get(axis) <= big.max().get(axis));
        }
        return outer instanceof Solid.Everywhere || outer.equals(inner);
    }

    void keep(CheckpointState checkpoint) {
        checkpoint.keepAll("watched", watched, Watched[]::new);
    }

    /** The maxima of u after each row of a trajectory. */
    final class Maxima {
        private final Trajectory trajectory;
        private final double[][] values;
        private final BitSet lost = new BitSet();
        private int counted;

        Maxima(Trajectory trajectory) {
            this.trajectory = trajectory;
            this.values = new double[regions.length][trajectory.rows()];
            Arrays.stream(values).forEach(rows -> Arrays.fill(rows, Double.NEGATIVE_INFINITY));
            count();
        }

        double[] of(int maximum) {
            return values[maximum];
        }

        /** Whether a maximum was found where no point can follow it, as on a heated surface. */
        boolean isLost(int maximum) {
            return lost.get(maximum);
        }

        /** The first row at which a maximum is highest. */
        int peak(int maximum) {
            double[] rows = values[maximum];
            return IntStream.range(0, rows.length).reduce(0, (best, row) -> rows[row] > rows[best] ? row : best);
        }

        /** Holds a row to the field that the chunks have of it, and watches the points that it missed by over so many K. Says if there were none. */
        boolean check(Chunks chunks, int row, Readings field, double allowed) {
            List<Extreme> hottest = Arrays.stream(regions)
                    .mapToObj(region -> region < 0
                            ? field.hottest().extreme()
                            : field.hottestIn(region).orElseThrow())
                    .toList();
            IntPredicate isMissed = n -> hottest.get(n).value() - values[n][row] > allowed;
            int[] missed = IntStream.range(0, regions.length).filter(isMissed).toArray();
            int before = watched.size();
            if (missed.length > 0) {
                watch(
                        chunks,
                        missed,
                        Arrays.stream(missed)
                                .mapToObj(n -> hottest.get(n).cell())
                                .toList());
                count();
                Arrays.stream(missed).filter(isMissed).forEach(lost::set);
            }
            return watched.size() == before;
        }

        private void count() {
            while (counted < watched.size()) {
                List<Watched> some = watched.subList(counted, Math.min(watched.size(), counted + BATCH));
                List<double[]> rises =
                        trajectory.read(some.stream().map(Watched::gains).toList());
                for (int n = 0; n < some.size(); n++) {
                    for (int maximum : around.get(some.get(n).maximum)) {
                        raise(values[maximum], some.get(n).start, rises.get(n));
                    }
                }
                counted += some.size();
            }
        }
    }

    /** For each of some maxima, the hottest point of a cell. */
    private void watch(Chunks chunks, int[] maxima, List<Index> cells) {
        Map<Index, CellPoint> points = response.hottestPoints(chunks, cells);
        Map<Index, Sample> samples = response.samples(
                chunks,
                points.values().stream()
                        .flatMap(point -> Stream.of(point.cell(), point.neighbour()))
                        .toList());
        for (int n = 0; n < maxima.length; n++) {
            int maximum = maxima[n];
            CellPoint point = Objects.requireNonNull(points.get(cells.get(n)));
            Sample own = Objects.requireNonNull(samples.get(point.cell()));
            Sample next = Objects.requireNonNull(samples.get(point.neighbour()));
            double[] shares = {1 - point.share(), point.share()};
            if (watched.stream()
                    .noneMatch(one -> one.maximum == maximum
                            && one.cell.equals(own.cell())
                            && one.neighbour.equals(next.cell()))) {
                double[] fields = Dense.mix(shares, List.of(own.fields(), next.fields()), own.fields().length);
                watched.add(new Watched(
                        maximum,
                        own.cell(),
                        next.cell(),
                        shares[0] * own.start() + shares[1] * next.start(),
                        Dense.times(modes.shapes(), fields)));
            }
        }
    }

    private static void raise(double[] highest, double start, double[] rises) {
        for (int row = 0; row < highest.length; row++) {
            highest[row] = Math.max(highest[row], start + rises[row]);
        }
    }
}
