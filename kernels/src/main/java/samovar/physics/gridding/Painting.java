package samovar.physics.gridding;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import samovar.grid.Axis;
import samovar.grid.Grid;
import samovar.physics.model.Region;
import samovar.physics.shape.Brick;

/** The materials in a grid's space, as they end up when every region is painted. It knows shapes, and no cells. */
final class Painting {
    /** Places that differ by less than this share of a cell are one place. */
    private static final double COINCIDENT = 1e-9;

    /** A face that has been cut into so many pieces, and has not shown, is taken to show: a spare line is harmless. */
    private static final int MOST_PIECES = 2000;

    /** Where there are very many faces, they share this many pieces. */
    private static final int MOST_PIECES_IN_ALL = 1_000_000;

    /** After so many halvings along a curved edge, a piece is judged by its middle. */
    private static final int MOST_HALVINGS = 8;

    /** Part of a face, and how often it has been halved. */
    private record Piece(Brick brick, int halvings) {}

    /** A face of a figure, which may be hidden. */
    private record Side(Brick brick, int axis, double slack, double weight) {
        double position() {
            return brick.low()[axis];
        }

        boolean isAt(double other) {
            return Math.abs(other - position()) <= slack;
        }
    }

    private final List<Region> regions;
    private final Grid grid;
    private final Brick space;
    private final double[] slack = new double[3];
    private final List<Figure> figures;
    private final List<Figure> painted;
    private @Nullable FigureTree tree;

    Painting(List<Region> regions, Grid grid) {
        this.regions = regions;
        this.grid = grid;
        space = Brick.of(grid);
        Arrays.setAll(
                slack,
                axis -> COINCIDENT * cellWidth(axis) + 8 * Math.ulp(Math.max(-space.low()[axis], space.high()[axis])));
        figures = IntStream.range(0, regions.size())
                .boxed()
                .flatMap(n -> Figure.copies(n, regions.get(n).solid(), grid))
                .toList();
        painted = figures.stream().filter(figure -> material(figure) != null).toList();
    }

    /** Of all regions, whether they paint or not. */
    List<Figure> figures() {
        return figures;
    }

    boolean isCurved() {
        return figures.stream().anyMatch(Figure::isCurved);
    }

    /** The distance along an axis that counts as none. */
    double slack(int axis) {
        return slack[axis];
    }

    /** The planes between the walls that hold faces, heaviest first. One counts if the material changes in it. */
    List<FlatFace> flatFaces() {
        List<List<Side>> planes = grid.axes().stream()
                .flatMap(axis -> planes(axis.ordinal()).stream())
                .toList();
        int share =
                MOST_PIECES_IN_ALL / (1 + planes.stream().mapToInt(List::size).sum());
        int pieces = Math.max(1, Math.min(MOST_PIECES, share));
        return planes.stream()
                .map(plane -> {
                    Side main = Collections.max(plane, Comparator.comparingDouble(Side::weight));
                    return new FlatFace(
                            main.axis,
                            main.position(),
                            main.slack,
                            plane.stream().mapToDouble(Side::weight).sum(),
                            () -> plane.stream().anyMatch(side -> shows(side, pieces)));
                })
                .sorted(FlatFace.HEAVIEST_FIRST)
                .toList();
    }

    /** The figures' faces across an axis, gathered by position. */
    private List<List<Side>> planes(int axis) {
        List<Side> sides = painted.stream()
                .flatMap(figure -> sides(figure, axis))
                .sorted(Comparator.comparingDouble(Side::position))
                .toList();
        List<List<Side>> planes = new ArrayList<>();
        int first = 0;
        for (int n = 1; n <= sides.size(); n++) {
            if (n == sides.size() || !sides.get(n).isAt(sides.get(first).position())) {
                planes.add(sides.subList(first, n));
                first = n;
            }
        }
        return planes;
    }

    private Stream<Side> sides(Figure figure, int axis) {
        double thickness = Math.min(figure.bounds().length(axis), cellWidth(axis));
        return figure.faces(axis)
                .filter(space::meets)
                .map(space::intersect)
                .map(brick -> new Side(brick, axis, slack[axis] + figure.rounding(axis), brick.area(axis) / thickness))
                .filter(side -> !side.isAt(space.low()[axis]) && !side.isAt(space.high()[axis]));
    }

    /** Cuts a face along the edges of the figures beside it, until some piece has one material on each side. */
    private boolean shows(Side face, int mostPieces) {
        if (tree == null) {
            tree = new FigureTree(painted, space);
        }
        Deque<Piece> pieces = new ArrayDeque<>(List.of(new Piece(face.brick, 0)));
        for (int n = 0; n < mostPieces && !pieces.isEmpty(); n++) {
            Piece piece = pieces.pop();
            Brick below = beside(piece, face, face.position() - face.slack());
            Brick above = beside(piece, face, face.position() + face.slack());
            if (below.isEmpty()) {
                continue;
            }
            Figure lower = tree.topmost(below);
            Figure upper = tree.topmost(above);
            if (lower != null && !lower.holds(below)) {
                cut(piece, below, lower).forEach(pieces::push);
            } else if (upper != null && !upper.holds(above)) {
                cut(piece, above, upper).forEach(pieces::push);
            } else if (mayDiffer(lower, upper)) {
                return true;
            }
        }
        return !pieces.isEmpty();
    }

    /** A piece without its rim, moved to one side of its face. A piece that is all rim comes out empty. */
    private Brick beside(Piece piece, Side face, double position) {
        Brick brick = piece.brick;
        Brick inner = piece.halvings < MOST_HALVINGS
                ? Brick.of(axis -> brick.low()[axis] + slack[axis], axis -> brick.high()[axis] - slack[axis])
                : Brick.of(brick::middle, brick::middle);
        return inner.with(face.axis(), position, position);
    }

    /** Cuts a piece in two, where a figure covers part of it: at the figure's bounds, or else across its curve. */
    private static Stream<Piece> cut(Piece piece, Brick inner, Figure figure) {
        for (int axis = 0; axis < 3; axis++) {
            if (figure.bounds().low()[axis] > inner.low()[axis]) {
                return cut(piece.brick, axis, figure.bounds().low()[axis], piece.halvings);
            }
            if (figure.bounds().high()[axis] < inner.high()[axis]) {
                return cut(piece.brick, axis, figure.bounds().high()[axis], piece.halvings);
            }
        }
        int longest = Collections.max(figure.round(), Comparator.comparingDouble(inner::length));
        return cut(piece.brick, longest, inner.middle(longest), piece.halvings + 1);
    }

    private static Stream<Piece> cut(Brick brick, int axis, double at, int halvings) {
        return Stream.of(
                new Piece(brick.with(axis, brick.low()[axis], at), halvings),
                new Piece(brick.with(axis, at, brick.high()[axis]), halvings));
    }

    private boolean mayDiffer(@Nullable Figure one, @Nullable Figure other) {
        return !Objects.equals(material(one), material(other))
                || (one != null && one.facets() != null)
                || (other != null && other.facets() != null);
    }

    private @Nullable Integer material(@Nullable Figure figure) {
        return figure == null ? null : regions.get(figure.region()).material();
    }

    private double cellWidth(int axis) {
        return space.length(axis) / grid.spacing(Axis.ALL.get(axis)).cells();
    }
}
