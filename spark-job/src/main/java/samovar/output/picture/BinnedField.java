package samovar.output.picture;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.device.Expression;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Side;
import samovar.physics.Problem;
import samovar.reduce.Gathered;

/**
 * A field reduced to the bins of some views. Each value is that of a cell, and no layout changes any.
 *
 * @param low the lowest value of any cell in view
 * @param high the highest
 */
public record BinnedField(List<Panel> panels, double low, double high) {
    /** Gives a chunk's field, with NaN for void. */
    @FunctionalInterface
    public interface Source extends Serializable {
        Expression of(Chunk chunk);
    }

    /** A view, and what it shows. */
    public static final class Panel {
        private final View view;
        private final double[] values;

        private Panel(View view, double[] values) {
            this.view = view;
            this.values = values;
        }

        public View view() {
            return view;
        }

        /** The value in a bin, or NaN for void. */
        public double value(int across, int up) {
            return values[up * view.across().bins() + across];
        }

        /** Row after row. */
        public DoubleStream values() {
            return Arrays.stream(values);
        }

        public boolean hasVoid() {
            return values().anyMatch(Double::isNaN);
        }
    }

    private record Part(int view, ValueSpan bounds) implements Serializable {}

    /** The temperature that the chunks hold. One job, which returns no more than the bins. */
    public static BinnedField of(Problem problem, Chunks chunks) {
        List<View> views = View.of(problem.grid(), Units.of(problem));
        return of(chunks, views, problem::temperature);
    }

    /** The same of any field. */
    public static BinnedField of(Chunks chunks, List<View> views, Source source) {
        List<ValueSpan> whole = views.stream()
                .map(view -> new ValueSpan(view.bins(view.cells())))
                .toList();
        for (Part part : chunks.apply(chunk -> reduce(chunk, views, source)).items()) {
            whole.get(part.view).include(part.bounds);
        }
        List<Panel> panels = new ArrayList<>();
        for (int n = 0; n < views.size(); n++) {
            View view = views.get(n);
            boolean isFlat = Axis.ALL.stream()
                    .filter(axis ->
                            axis != view.across().axis() && axis != view.up().axis())
                    .allMatch(axis -> view.cells().size().get(axis) == 1);
            panels.add(new Panel(view, whole.get(n).shown(view.across().bins(), isFlat)));
        }
        double low = whole.stream().mapToDouble(ValueSpan::lowest).min().orElseThrow();
        double high = whole.stream().mapToDouble(ValueSpan::highest).max().orElseThrow();
        return low <= high ? new BinnedField(panels, low, high) : new BinnedField(panels, 0, 0);
    }

    private static Gathered<Part> reduce(Chunk chunk, List<View> views, Source source) {
        Expression field = source.of(chunk);
        List<Part> parts = new ArrayList<>();
        for (int n = 0; n < views.size(); n++) {
            View view = views.get(n);
            Box seen = view.cells().intersect(chunk.own());
            if (!seen.isEmpty()) {
                ValueSpan bounds = new ValueSpan(view.bins(seen));
                boolean looksThrough = view.up().axis() != Axis.Z && seen.size().z() > 1;
                if (looksThrough) {
                    Chunk.tiles(Side.low(Axis.Z).layer(seen)).parallelStream()
                            .forEach(tile -> lookThrough(
                                    chunk,
                                    field,
                                    view,
                                    tile.with(Axis.Z, seen.lo().z(), seen.hi().z()),
                                    bounds));
                } else {
                    Chunk.tiles(seen).parallelStream()
                            .forEach(tile -> bounds.include(ValueSpan.of(view, tile, chunk.read(field, tile))));
                }
                parts.add(new Part(n, bounds));
            }
        }
        return new Gathered<>(parts);
    }

    /** Only the highest and the lowest value of each column along z leave the device. */
    private static void lookThrough(Chunk chunk, Expression field, View view, Box columns, ValueSpan bounds) {
        Expression isNumber = field.abs().plus(1);
        for (int sign : new int[] {1, -1}) {
            double[] most = chunk.highestAlongZ(
                    field.times(sign).where(isNumber, Expression.of(Double.NEGATIVE_INFINITY)), columns);
            Arrays.setAll(most, at -> most[at] == Double.NEGATIVE_INFINITY ? Double.NaN : sign * most[at]);
            bounds.include(ValueSpan.of(view, Side.low(Axis.Z).layer(columns), most));
        }
    }
}
