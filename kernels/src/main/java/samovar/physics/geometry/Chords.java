package samovar.physics.geometry;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import samovar.grid.Grid;
import samovar.physics.shape.Body;
import samovar.physics.shape.Brick;
import samovar.physics.shape.Facet;
import samovar.physics.shape.Primitive;
import samovar.physics.shape.Vector3;

/**
 * The lines along which a formula is integrated over what a cut cell's piece has of a region. They cross the surface at its
 * steepest, so they find a skin of any thinness, and end on it, so they see nothing of what the formula does outside.
 *
 * @param region the copies of it that cut the cell; none, if the cell is wholly inside
 */
record Chords(Grid grid, CutCell cell, int piece, List<Body> region) {
    /** The lines across each of the other axes, by how many axes the grid has. */
    private static final List<Integer> LINES = List.of(1, 8, 3);

    /** A chord of this share of a cell's width has its middle well below the surface. */
    private static final double LONG = 0.1;

    /** What the lines miss of the piece's volume counts at a point below the skin, so a constant is integrated exactly. */
    List<RegionShare.Sample> samples(double volume, double ofCell) {
        Brick brick = cell.brick();
        if (cell.stack().bodies().isEmpty()
                && region.size() == 1
                && region.get(0) instanceof Primitive box
                && box.isBox()) {
            return List.of(new RegionShare.Sample(brick.intersect(box.bounds()), volume));
        }
        Facet facet = largestFacet();
        int axis = Vector3.steepest(facet.normal());
        List<double[]> starts = starts(axis);
        List<RegionShare.Sample> samples = new ArrayList<>();
        for (double[] start : starts) {
            stack().walk(start, axis, brick.length(axis), (from, length, inside, normal) -> {
                if (isWanted(inside)) {
                    Brick chord = new Brick(start, start).with(axis, start[axis] + from, start[axis] + from + length);
                    double girth = grid.coordinates().girth(chord.middle(0))
                            / grid.coordinates().girth(brick.middle(0));
                    samples.add(new RegionShare.Sample(
                            chord, ofCell * girth * length / brick.length(axis) / starts.size()));
                }
            });
        }
        double[] deep = samples.stream()
                .map(RegionShare.Sample::where)
                .filter(chord -> chord.length(axis) >= LONG * brick.length(axis))
                .max(Comparator.comparingDouble(chord -> chord.length(axis)))
                .map(Brick::centre)
                .orElseGet(() -> Vector3.plus(facet.point(), -LONG * brick.length(axis), facet.normal()));
        double missed = volume
                - samples.stream().mapToDouble(RegionShare.Sample::volume).sum();
        samples.add(new RegionShare.Sample(new Brick(deep, deep), missed));
        return samples;
    }

    private PaintStack stack() {
        return region.stream().reduce(cell.stack(), PaintStack::over, (one, other) -> one);
    }

    private boolean isWanted(boolean[] inside) {
        int painters = cell.stack().bodies().size();
        return Math.min(painters, PaintStack.top(inside)) == piece
                && (region.isEmpty() || IntStream.range(painters, inside.length).anyMatch(n -> inside[n]));
    }

    /** Of those that bound the piece or the region; its normal points out. */
    private Facet largestFacet() {
        return Stream.concat(
                        cell.interfaces().stream().flatMap(between -> Stream.ofNullable(between.of(piece))),
                        region.stream().flatMap(body -> body.section(cell.brick()).facets().stream()))
                .max(Comparator.comparingDouble(Facet::area))
                .orElseGet(() -> new Facet(0, cell.brick().centre(), Vector3.along(0, 1)));
    }

    private List<double[]> starts(int axis) {
        int axes = grid.axes().size();
        List<double[]> starts =
                List.of(Vector3.with(cell.brick().centre(), axis, cell.brick().low()[axis]));
        for (int a = 0; a < axes; a++) {
            int across = a;
            int lines = a == axis ? 0 : LINES.get(axes - 1);
            starts = lines == 0
                    ? starts
                    : starts.stream()
                            .flatMap(start -> IntStream.range(0, lines)
                                    .mapToObj(n -> Vector3.with(
                                            start, across, cell.brick().at(across, (n + 0.5) / lines))))
                            .toList();
        }
        return starts;
    }
}
