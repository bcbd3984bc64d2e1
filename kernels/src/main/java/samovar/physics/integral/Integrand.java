package samovar.physics.integral;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.CoordinateSystem;
import samovar.grid.Index;
import samovar.physics.model.Bounds;
import samovar.physics.model.Points;
import samovar.physics.model.Quantity;
import samovar.physics.model.Zone;

/**
 * A quantity under Gauss's rules, and its zones cut in two.
 *
 * @param dimensions those of x, y, z and time along which it varies
 * @param breaks the known times of its jumps and kinks, in order
 * @param coordinates means along a radius are weighted by its girth
 */
@SuppressWarnings("ArrayRecordComponent")
record Integrand(Quantity quantity, int[] dimensions, double[] breaks, CoordinateSystem coordinates) {
    /** A cut must leave no more than this share of the roughness, or else the longest side is cut. */
    private static final double PROGRESS = 0.75;

    /** A zone, and what the quantity does in it. */
    record Piece(Zone zone, Bounds bounds) {}

    static Integrand of(Quantity quantity, CoordinateSystem coordinates) {
        return new Integrand(
                quantity,
                IntStream.rangeClosed(0, Zone.TIME)
                        .filter(n -> n == Zone.TIME
                                ? quantity.dependsOn(Quantity.Variable.TIME)
                                : quantity.variesAlong(Axis.ALL.get(n)))
                        .toArray(),
                quantity.breaks(),
                coordinates);
    }

    Piece piece(Zone zone) {
        return new Piece(zone, quantity.bounds(zone));
    }

    /** The dimensions along which there is something to integrate. */
    int[] open(Zone zone) {
        return IntStream.of(dimensions).filter(n -> zone.width(n) > 0).toArray();
    }

    /** A zone's weight along some dimensions. */
    double measure(Zone zone, int[] open) {
        double measure = 1;
        for (int n : open) {
            measure *= zone.width(n) * (n == 0 ? coordinates.meanGirth(zone.low(n), zone.high(n)) : 1);
        }
        return measure;
    }

    /**
     * One rule's mean over the box of each cell, and over a span of time. Points at which the quantity is undefined are
     * left out, since a box may reach past the place where it applies.
     *
     * @param ends the low and the high ends of the boxes, by axis and then by cell
     */
    double[] means(GaussRule rule, Box cells, double[][][] ends, Zone when, double[] temperatures) {
        int[] counts = {1, 1, 1, 1};
        for (int n : dimensions) {
            counts[n] =
                    (n == Zone.TIME ? when.width(n) == 0 : Arrays.equals(ends[0][n], ends[1][n])) ? 1 : rule.points();
        }
        Mean mean = new Mean(cells.length());
        for (int point = 0; point < counts[0] * counts[1] * counts[2] * counts[3]; point++) {
            double[][] places = new double[Zone.TIME][];
            double[][] weights = new double[Zone.TIME][];
            int digits = point;
            for (int n = 0; n < Zone.TIME; digits /= counts[n++]) {
                places[n] = new double[ends[0][n].length];
                weights[n] = new double[places[n].length];
                for (int at = 0; at < places[n].length; at++) {
                    double low = ends[0][n][at];
                    double high = ends[1][n][at];
                    int node = digits % counts[n];
                    places[n][at] = (counts[n] == 1 ? GaussRule.ONE : rule).place(node, low, high);
                    // A flat box among others counts once, as it would alone.
                    weights[n][at] =
                            counts[n] == 1 || low == high ? (node == 0 ? 1 : 0) : weight(n, rule, node, low, high);
                }
            }
            GaussRule inTime = counts[Zone.TIME] == 1 ? GaussRule.ONE : rule;
            double time = inTime.place(digits, when.low(Zone.TIME), when.high(Zone.TIME));
            mean.add(
                    quantity.evaluate(new Points(cells, places[0], places[1], places[2], time, false, temperatures)),
                    weights,
                    inTime.weight(digits));
        }
        return mean.values();
    }

    /** The same over one zone, with all the points of one time in a single evaluation. */
    double mean(GaussRule rule, Zone zone, int[] open) {
        GaussRule[] rules = {GaussRule.ONE, GaussRule.ONE, GaussRule.ONE, GaussRule.ONE};
        for (int n : open) {
            rules[n] = rule;
        }
        double[][] places = new double[rules.length][];
        for (int n = 0; n < rules.length; n++) {
            places[n] = new double[rules[n].points()];
            for (int point = 0; point < places[n].length; point++) {
                places[n][point] = rules[n].place(point, zone.low(n), zone.high(n));
            }
        }
        Box box = Box.of(new Index(places[0].length, places[1].length, places[2].length));
        double[] temperatures = new double[box.length()];
        Arrays.fill(temperatures, zone.low(Zone.TEMPERATURE));
        Mean mean = new Mean(1);
        for (int point = 0; point < places[Zone.TIME].length; point++) {
            double[] values = quantity.evaluate(
                    new Points(box, places[0], places[1], places[2], places[Zone.TIME][point], false, temperatures));
            double inTime = rules[Zone.TIME].weight(point);
            box.forEach((i, j, k, at) -> mean.add(
                    0,
                    values[at],
                    (places[0].length == 1 ? 1 : weight(0, rule, i, zone.low(0), zone.high(0)))
                            * rules[1].weight(j)
                            * rules[2].weight(k)
                            * inTime));
        }
        return mean.values()[0];
    }

    /** Cuts a piece where that takes most of its roughness away. There are no halves once doubles cannot part them. */
    List<Piece> halves(Piece piece, int[] open, Zone whole) {
        List<Piece> best = List.of();
        List<Piece> longest = List.of();
        double least = 2 * PROGRESS * piece.bounds.rough();
        double length = 0;
        for (int n : open) {
            Zone zone = piece.zone;
            double cut = n == Zone.TIME ? cutInTime(zone) : zone.middle(n);
            if (cut <= zone.low(n) || cut >= zone.high(n)) {
                continue;
            }
            List<Piece> halves = List.of(piece(zone.with(n, zone.low(n), cut)), piece(zone.with(n, cut, zone.high(n))));
            double rough = halves.get(0).bounds.rough() + halves.get(1).bounds.rough();
            if (rough < least) {
                least = rough;
                best = halves;
            }
            if (zone.width(n) / whole.width(n) > length) {
                length = zone.width(n) / whole.width(n);
                longest = halves;
            }
        }
        return best.isEmpty() ? longest : best;
    }

    /** At the middle one of the breaks inside, if there are any. */
    private double cutInTime(Zone zone) {
        int first = Math.abs(Arrays.binarySearch(breaks, zone.low(Zone.TIME)) + 1);
        int found = Arrays.binarySearch(breaks, zone.high(Zone.TIME));
        int end = found < 0 ? -found - 1 : found;
        return first < end ? breaks[(first + end) >>> 1] : zone.middle(Zone.TIME);
    }

    private double weight(int dimension, GaussRule rule, int point, double low, double high) {
        return rule.weight(point) * (dimension == 0 ? coordinates.girth(rule.place(point, low, high)) : 1);
    }
}
