package samovar.physics.gridding;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import samovar.grid.Spacing;

/**
 * The widths that cells should have along one axis: the largest that meet every need and grow steadily away from it.
 * That is a piecewise linear h(x), and a stretch takes ∫ dx / h cells.
 */
final class Grading {
    /** Cells no wider than this from one position to another, which may be the same. */
    record Need(double from, double to, double width) {}

    /** The slope of h at which each cell is 1.5 times as wide as its neighbour. */
    private static final double SLOPE = StrictMath.log(1.5);

    /** A stretch that is over a whole number of cells by less than this gets no further one. */
    private static final double SPARE = 0.1;

    /** A stretch over which h is linear, and the cells before it. */
    private record Ramp(double from, double to, double first, double last, double before) {
        double cells() {
            return isLevel() ? (to - from) / first : (to - from) * StrictMath.log(last / first) / (last - first);
        }

        double position(double count) {
            double share = (count - before) / cells();
            return from
                    + (to - from)
                            * (isLevel() ? share : (StrictMath.pow(last / first, share) - 1) / (last / first - 1));
        }

        private boolean isLevel() {
            return Math.abs(last - first) <= 1e-6 * first;
        }
    }

    private final double[] lines;

    /** The cells before each line. */
    private final double[] counts;

    private final List<Ramp> ramps = new ArrayList<>();
    private double total;

    /** Takes rising lines that are kept, the walls among them, and needs within those, of which one spans the axis. */
    Grading(double[] lines, List<Need> needs, boolean isPeriodic) {
        this.lines = lines.clone();
        counts = new double[lines.length];
        double[] nodes = DoubleStream.concat(
                        DoubleStream.of(lines),
                        needs.stream().flatMapToDouble(need -> DoubleStream.of(need.from, need.to)))
                .sorted()
                .distinct()
                .toArray();
        double[] atNodes = new double[nodes.length];
        double[] between = new double[nodes.length - 1];
        lay(needs, nodes, atNodes, between);
        spread(nodes, atNodes);
        if (isPeriodic) {
            atNodes[0] = Math.min(atNodes[0], atNodes[between.length]);
            atNodes[between.length] = atNodes[0];
            spread(nodes, atNodes);
        }
        int line = 1;
        for (int n = 0; n < between.length; n++) {
            addGap(nodes[n], nodes[n + 1], atNodes[n], atNodes[n + 1], between[n]);
            if (nodes[n + 1] == lines[line]) {
                counts[line++] = total;
            }
        }
    }

    /** With every width multiplied by a factor. */
    int cells(double coarsening) {
        return IntStream.range(1, lines.length)
                .map(line -> cellsUpTo(line, coarsening))
                .sum();
    }

    Spacing spacing(double coarsening) {
        DoubleStream.Builder edges = DoubleStream.builder().add(lines[0]);
        int ramp = 0;
        for (int line = 1; line < lines.length; line++) {
            int cells = cellsUpTo(line, coarsening);
            for (int cell = 1; cell < cells; cell++) {
                double count = counts[line - 1] + (counts[line] - counts[line - 1]) * cell / cells;
                while (ramp + 1 < ramps.size() && ramps.get(ramp + 1).before <= count) {
                    ramp++;
                }
                edges.add(ramps.get(ramp).position(count));
            }
            edges.add(lines[line]);
        }
        return new Spacing.Graded(edges.build().toArray());
    }

    private int cellsUpTo(int line, double coarsening) {
        return (int) Math.max(1, Math.ceil((counts[line] - counts[line - 1]) / coarsening - SPARE));
    }

    /** The least width that is needed at each node, and in each gap between two. */
    private static void lay(List<Need> needs, double[] nodes, double[] atNodes, double[] between) {
        Arrays.fill(atNodes, Double.POSITIVE_INFINITY);
        BitSet done = new BitSet();
        for (Need need :
                needs.stream().sorted(Comparator.comparingDouble(Need::width)).toList()) {
            int first = Arrays.binarySearch(nodes, need.from);
            int last = Arrays.binarySearch(nodes, need.to);
            atNodes[last] = Math.min(atNodes[last], need.width);
            for (int gap = done.nextClearBit(first); gap < last; gap = done.nextClearBit(gap)) {
                done.set(gap);
                between[gap] = need.width;
                atNodes[gap] = Math.min(atNodes[gap], need.width);
            }
        }
    }

    /** Lowers the widths until none rises from a neighbour's by more than the slope. */
    private static void spread(double[] nodes, double[] widths) {
        for (int n = 1; n < nodes.length; n++) {
            widths[n] = Math.min(widths[n], widths[n - 1] + SLOPE * (nodes[n] - nodes[n - 1]));
        }
        for (int n = nodes.length - 2; n >= 0; n--) {
            widths[n] = Math.min(widths[n], widths[n + 1] + SLOPE * (nodes[n + 1] - nodes[n]));
        }
    }

    /** From both ends, h rises until it meets the gap's own need or the other slope. */
    private void addGap(double from, double to, double first, double last, double most) {
        double top = Math.min(most, 0.5 * (first + last + SLOPE * (to - from)));
        double risen = from + (top - first) / SLOPE;
        double falling = to - (top - last) / SLOPE;
        add(new Ramp(from, risen, first, top, total));
        add(new Ramp(risen, falling, top, top, total));
        add(new Ramp(falling, to, top, last, total));
    }

    private void add(Ramp ramp) {
        if (ramp.to > ramp.from) {
            ramps.add(ramp);
            total += ramp.cells();
        }
    }
}
