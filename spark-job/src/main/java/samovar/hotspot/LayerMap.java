package samovar.hotspot;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import samovar.chunk.Chunks;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Spacing;
import samovar.physics.Problem;
import samovar.reduce.Gathered;

/** The temperatures of one slab, each a mean through its thickness. They are NaN beside it. */
final class LayerMap {
    /** How a block gets one temperature from its cells: HotSpot's {@code -grid_map_mode}. */
    enum Mode {
        AVG,
        MIN,
        MAX,
        CENTER
    }

    /** A cell counts towards a block's extremes if more than this share of the narrower of the two is shared. */
    private static final double TOUCHING = 0.01;

    @SuppressWarnings("ArrayRecordComponent")
    private record Part(Box box, double[] values) implements Serializable {}

    private final double[] xs;
    private final double[] ys;
    private final double[] values;

    private LayerMap(double[] xs, double[] ys) {
        this.xs = xs;
        this.ys = ys;
        this.values = new double[(xs.length - 1) * (ys.length - 1)];
    }

    /** One for each slab, from what the chunks hold. */
    static List<LayerMap> of(ChipPackage chip, Problem problem, Chunks chunks) {
        Box all = problem.grid().shape().box();
        double[] field = new double[all.length()];
        chunks.apply(chunk -> Gathered.of(new Part(chunk.own(), chunk.read(problem.temperature(chunk), chunk.own()))))
                .items()
                .forEach(part -> Box.copy(part.values, part.box, field, all));
        double[] zs = edges(problem, Axis.Z);
        List<LayerMap> maps = new ArrayList<>();
        for (int slab = 0; slab < chip.slabs().size(); slab++) {
            LayerMap map = new LayerMap(edges(problem, Axis.X), edges(problem, Axis.Y));
            double floor = chip.floor(slab);
            double ceiling = chip.floor(slab + 1);
            for (int k = 0; k + 1 < zs.length; k++) {
                double middle = 0.5 * (zs[k] + zs[k + 1]);
                double share = (zs[k + 1] - zs[k]) / (ceiling - floor);
                for (int at = 0; floor < middle && middle < ceiling && at < map.values.length; at++) {
                    map.values[at] += share * field[k * map.values.length + at];
                }
            }
            maps.add(map);
        }
        return maps;
    }

    double of(Rectangle area, Mode mode) {
        if (mode == Mode.CENTER) {
            return at(area.middleX(), area.middleY());
        }
        double sum = 0;
        double covered = 0;
        DoubleSummaryStatistics inside = new DoubleSummaryStatistics();
        for (int j = cell(ys, area.south()); j <= cell(ys, area.north()); j++) {
            double tall = shared(ys, j, area.south(), area.north());
            for (int i = cell(xs, area.west()); i <= cell(xs, area.east()); i++) {
                double wide = shared(xs, i, area.west(), area.east());
                double value = values[j * (xs.length - 1) + i];
                if (!Double.isNaN(value)) {
                    sum += wide * tall * value;
                    covered += wide * tall;
                    if (wide > TOUCHING * Math.min(area.width(), xs[i + 1] - xs[i])
                            && tall > TOUCHING * Math.min(area.height(), ys[j + 1] - ys[j])) {
                        inside.accept(value);
                    }
                }
            }
        }
        return mode == Mode.MIN ? inside.getMin() : mode == Mode.MAX ? inside.getMax() : sum / covered;
    }

    /** Linear between the centres of the solid cells around a point. */
    private double at(double x, double y) {
        double sum = 0;
        double weights = 0;
        for (int j = Math.max(0, cell(ys, y) - 1); j <= Math.min(ys.length - 2, cell(ys, y) + 1); j++) {
            for (int i = Math.max(0, cell(xs, x) - 1); i <= Math.min(xs.length - 2, cell(xs, x) + 1); i++) {
                double value = values[j * (xs.length - 1) + i];
                double weight = Double.isNaN(value) ? 0 : nearness(xs, i, x) * nearness(ys, j, y);
                sum += weight == 0 ? 0 : weight * value;
                weights += weight;
            }
        }
        return sum / weights;
    }

    /** 1 at a cell's centre, and 0 from the next centre on. */
    private static double nearness(double[] edges, int cell, double at) {
        double centre = 0.5 * (edges[cell] + edges[cell + 1]);
        int next = cell + (at > centre ? 1 : -1);
        return next < 0 || next + 1 == edges.length
                ? 1
                : Math.max(0, 1 - (at - centre) / (0.5 * (edges[next] + edges[next + 1]) - centre));
    }

    private static double shared(double[] edges, int cell, double from, double to) {
        return Math.max(0, Math.min(to, edges[cell + 1]) - Math.max(from, edges[cell]));
    }

    private static int cell(double[] edges, double at) {
        int found = Arrays.binarySearch(edges, at);
        return Math.max(0, Math.min(edges.length - 2, found < 0 ? -found - 2 : found));
    }

    private static double[] edges(Problem problem, Axis axis) {
        Spacing spacing = problem.grid().spacing(axis);
        return IntStream.rangeClosed(0, spacing.cells())
                .mapToDouble(spacing::edge)
                .toArray();
    }
}
