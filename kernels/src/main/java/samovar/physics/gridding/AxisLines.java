package samovar.physics.gridding;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import samovar.grid.Grid;
import samovar.grid.Spacing;

/** The lines of one axis, while faces are given theirs. */
final class AxisLines {
    private final Spacing given;
    private final Set<Integer> pinned = new HashSet<>();
    private final Set<Integer> moved = new HashSet<>();
    private final NavigableSet<Double> placed = new TreeSet<>();

    private AxisLines(Spacing given) {
        this.given = given;
    }

    /**
     * Gives each face a line. The axes take turns, each with its faces in their order. The nearest line of an even axis moves onto it. Where that line is a wall,
     * has a face already or was placed by the user, one is added, unless the grid would then have too many cells. An
     * axis that fits keeps its spacing.
     */
    static Grid fit(Grid grid, List<FlatFace> faces, double mostCells) {
        List<AxisLines> axes = grid.spacings().stream().map(AxisLines::new).toList();
        Predicate<FlatFace> fits = face -> axes.get(face.axis()).has(face);
        List<FlatFace> misfits = faces.stream().filter(fits.negate()).toList();
        if (misfits.isEmpty()) {
            return grid;
        }
        faces.stream().filter(fits).forEach(face -> axes.get(face.axis()).pin(face));
        for (FlatFace face : inTurns(misfits)) {
            double cells = axes.stream().mapToDouble(AxisLines::cells).reduce(1, (a, b) -> a * b);
            AxisLines lines = axes.get(face.axis());
            lines.place(face, cells + cells / lines.cells() <= mostCells);
        }
        return grid.with(axes.stream().map(AxisLines::spacing).toList());
    }

    /** Whether a face that counts has no line. */
    static boolean misses(Grid grid, List<FlatFace> faces) {
        List<AxisLines> axes = grid.spacings().stream().map(AxisLines::new).toList();
        return faces.stream()
                .anyMatch(face ->
                        !axes.get(face.axis()).has(face) && face.counts().getAsBoolean());
    }

    private static List<FlatFace> inTurns(List<FlatFace> faces) {
        Collection<List<FlatFace>> byAxis = faces.stream()
                .collect(Collectors.groupingBy(FlatFace::axis, TreeMap::new, Collectors.toList()))
                .values();
        List<FlatFace> turns = new ArrayList<>();
        for (int turn = 0; turns.size() < faces.size(); turn++) {
            for (List<FlatFace> axis : byAxis) {
                turns.addAll(axis.subList(Math.min(turn, axis.size()), Math.min(turn + 1, axis.size())));
            }
        }
        return turns;
    }

    private boolean has(FlatFace face) {
        Double next = placed.ceiling(face.position() - face.slack());
        return face.isAt(given.edge(nearest(face))) || (next != null && face.isAt(next));
    }

    private void pin(FlatFace face) {
        if (isFree(nearest(face)) && face.counts().getAsBoolean()) {
            pinned.add(nearest(face));
        }
    }

    private void place(FlatFace face, boolean mayGrow) {
        int line = nearest(face);
        boolean moves = isFree(line);
        if ((moves || mayGrow) && !has(face) && face.counts().getAsBoolean()) {
            placed.add(face.position());
            if (moves) {
                moved.add(line);
            }
        }
    }

    private boolean isFree(int line) {
        return given instanceof Spacing.Uniform
                && line > 0
                && line < given.cells()
                && !pinned.contains(line)
                && !moved.contains(line);
    }

    private int nearest(FlatFace face) {
        int cell = given.cellAt(face.position());
        return face.position() < given.centre(cell) ? cell : cell + 1;
    }

    private int cells() {
        return given.cells() - moved.size() + placed.size();
    }

    private Spacing spacing() {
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
}
