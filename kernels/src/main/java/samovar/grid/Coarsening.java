package samovar.grid;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * A grid and the ever coarser grids below it. Level 0 is the grid itself.
 *
 * @param joins for each level but the last, how many of its cells make one of the next: 1 or 2 on each axis
 * @param lastWidths for each axis, the share of a whole cell that level 0's last one is; it may be a short aggregate
 */
public record Coarsening(Shape finest, List<Index> joins, List<Double> lastWidths) implements Serializable {
    public Coarsening {
        joins = List.copyOf(joins);
        lastWidths = List.copyOf(lastWidths);
    }

    public Coarsening(Shape finest, List<Index> joins) {
        this(finest, joins, List.of(1.0, 1.0, 1.0));
    }

    /**
     * Coarsens down to one cell, each time joining only the axes that are coupled at least half as strongly as the
     * strongest. Joining an axis weakens it fourfold against the others, so the couplings even out.
     *
     * @param coupling a typical conductance of the faces across each axis; only the ratios matter
     */
    public static Coarsening toOneCell(Shape finest, ToDoubleFunction<Axis> coupling) {
        double[] strength = Axis.ALL.stream().mapToDouble(coupling).toArray();
        List<Index> joins = new ArrayList<>();
        for (Shape shape = finest; shape.cells().product() > 1; shape = shape.coarsen(joins.get(joins.size() - 1))) {
            for (Axis axis : Axis.ALL) {
                strength[axis.ordinal()] = shape.hasFaces(axis) ? strength[axis.ordinal()] : -1;
            }
            // A ratio of exactly 2 is common. Stay clear of it, so that rounding in the units cannot tip the choice.
            double weakest = 0.499 * Arrays.stream(strength).max().orElseThrow();
            Index join = Index.of(axis -> strength[axis.ordinal()] >= weakest ? 2 : 1);
            if (join.equals(Index.ONE)) {
                throw new IllegalArgumentException(
                        "couplings must not be negative or NaN: " + Arrays.toString(strength));
            }
            Axis.ALL.forEach(axis -> strength[axis.ordinal()] /= join.get(axis) * join.get(axis));
            joins.add(join);
        }
        return new Coarsening(finest, joins);
    }

    /** The number of the last level. */
    public int depth() {
        return joins.size();
    }

    /** How many cells of level 0 make one of this level, on each axis. */
    public Index factor(int level) {
        return joins.subList(0, level).stream().reduce(Index.ONE, Index::times);
    }

    public Shape shape(int level) {
        return finest.coarsen(factor(level));
    }

    /**
     * What the conductance of the last face across an axis is multiplied by, from a level to the next: the old distance
     * between the centres on its two sides over the new. For every other face that is 1 over the join.
     */
    public float lastFaceWeight(int level, Axis axis) {
        double last = lastWidth(level, axis);
        if (joins.get(level).get(axis) == 1) {
            return 1;
        }
        return (float) (shape(level).cells().get(axis) % 2 == 1 ? (1 + last) / (2 + last) : 2 / (3 + last));
    }

    /** The levels from this one down. */
    public Coarsening from(int level) {
        return new Coarsening(
                shape(level),
                joins.subList(level, joins.size()),
                Axis.ALL.stream().map(axis -> lastWidth(level, axis)).toList());
    }

    /** The levels down to this one. */
    public Coarsening downTo(int level) {
        return new Coarsening(finest, joins.subList(0, level), lastWidths);
    }

    /** The same levels on a window. One that stops short of the grid's end has whole cells there. */
    public Coarsening on(Window window) {
        Index end = window.pieces().get(window.pieces().size() - 1).box().hi();
        return new Coarsening(
                window.shape(),
                joins,
                Axis.ALL.stream()
                        .map(axis -> end.get(axis) == finest.cells().get(axis) ? lastWidth(0, axis) : 1)
                        .toList());
    }

    private double lastWidth(int level, Axis axis) {
        int factor = factor(level).get(axis);
        return ((finest.cells().get(axis) - 1) % factor + lastWidths.get(axis.ordinal())) / factor;
    }
}
