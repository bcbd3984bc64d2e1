package samovar.physics.gridding;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import samovar.grid.Grid;
import samovar.grid.Spacing;
import samovar.physics.model.Region;

/** Puts grid lines on the flat faces of materials and void, so that every cell beside such a face is whole. */
public final class FittedGrid {
    /** New lines may multiply the cells by this much, or bring them up to {@link #FEW_CELLS}. */
    private static final double MOST_GROWTH = 1.5;

    private static final double FEW_CELLS = 1_000_000;

    private FittedGrid() {}

    /**
     * The nearest line of an even axis moves onto a face. Where that line is a wall, has a face already or was placed by
     * the user, a line is added. Once the cells may grow no more, the lighter faces are left inside cells. An axis that
     * fits keeps its spacing.
     */
    public static Grid of(Grid grid, List<Region> regions) {
        List<Lines> axes = grid.spacings().stream().map(Lines::new).toList();
        List<FlatFace> faces = new Painting(regions, grid).flatFaces();
        Map<Boolean, List<FlatFace>> byFit = faces.stream()
                .sorted(Comparator.comparingDouble(face -> -face.weight()))
                .collect(Collectors.partitioningBy(face -> axes.get(face.axis()).fits(face)));
        byFit.get(true).forEach(face -> axes.get(face.axis()).pin(face));
        double most = Math.max(FEW_CELLS, MOST_GROWTH * cells(axes));
        for (FlatFace face : byFit.get(false)) {
            Lines lines = axes.get(face.axis());
            if (!lines.moveOnto(face) && cells(axes) / lines.cells() * (lines.cells() + 1) <= most) {
                lines.add(face);
            }
        }
        return grid.with(axes.stream().map(Lines::spacing).toList());
    }

    private static double cells(List<Lines> axes) {
        return axes.stream().mapToDouble(Lines::cells).reduce(1, (a, b) -> a * b);
    }

    /** The lines of one axis, while they are fitted. */
    private static final class Lines {
        private final Spacing given;
        private final BitSet pinned = new BitSet();
        private final Set<Integer> moved = new HashSet<>();
        private final List<Double> placed = new ArrayList<>();

        Lines(Spacing given) {
            this.given = given;
        }

        boolean fits(FlatFace face) {
            return face.isAt(given.edge(nearest(face)));
        }

        void pin(FlatFace face) {
            pinned.set(nearest(face));
        }

        /** Returns whether the nearest line was free to move. */
        boolean moveOnto(FlatFace face) {
            int line = nearest(face);
            boolean isFree = given instanceof Spacing.Uniform && line > 0 && line < given.cells() && !pinned.get(line);
            if (isFree) {
                pinned.set(line);
                moved.add(line);
                add(face);
            }
            return isFree;
        }

        void add(FlatFace face) {
            placed.add(face.position());
        }

        int cells() {
            return given.cells() - moved.size() + placed.size();
        }

        Spacing spacing() {
            if (placed.isEmpty()) {
                return given;
            }
            DoubleStream kept = IntStream.rangeClosed(0, given.cells())
                    .filter(line -> !moved.contains(line))
                    .mapToDouble(given::edge);
            return new Spacing.Graded(DoubleStream.concat(kept, placed.stream().mapToDouble(at -> at))
                    .sorted()
                    .toArray());
        }

        private int nearest(FlatFace face) {
            int cell = given.cellAt(face.position());
            return face.position() < given.centre(cell) ? cell : cell + 1;
        }
    }
}
