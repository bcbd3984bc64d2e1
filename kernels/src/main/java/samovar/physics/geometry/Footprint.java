package samovar.physics.geometry;

import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import samovar.chunk.Chunk;
import samovar.device.Expression;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.physics.model.Solid;
import samovar.physics.shape.Body;
import samovar.physics.shape.Brick;
import samovar.physics.shape.Form;
import samovar.physics.shape.MeshBody;
import samovar.physics.shape.Primitive;

/** A solid on the grid: its copies round the periodic axes, and the cells that each reaches. */
public final class Footprint {
    /** Takes cells by their places in an array over a box. */
    public interface CellVisitor {
        /** Those from {@code from} up to {@code to} are wholly inside. */
        void inside(int from, int to);

        /** The surface of a copy passes through this one. */
        default void cut(Body body, int at) {}
    }

    private record Copy(Body body, Box touched, boolean isAligned) {}

    private final Grid grid;
    private final Form form;
    private final List<Copy> copies;
    private final Box touched;

    public Footprint(Grid grid, Solid solid) {
        this.grid = grid;
        form = Form.of(solid, grid.axes().size());
        copies = form.copiesIn(grid)
                .map(this::place)
                .filter(copy -> !copy.touched.isEmpty())
                .toList();
        touched = copies.stream().map(Copy::touched).reduce(Box::hull).orElse(Box.of(Index.ZERO));
    }

    /** The cells that it may reach; it may be empty. */
    public Box bounds() {
        return touched;
    }

    /** Visits the cells of a box, one copy after another. */
    public void scan(Box box, CellVisitor visitor) {
        for (Copy copy : copies) {
            Box part = copy.touched.intersect(box);
            if (!part.isEmpty()) {
                copy.body.scan(grid, part, new Body.RowVisitor() {
                    @Override
                    public void inside(int from, int to, int j, int k) {
                        visitor.inside(box.offset(from, j, k), box.offset(to, j, k));
                    }

                    @Override
                    public void cut(int i, int j, int k) {
                        visitor.cut(copy.body, box.offset(i, j, k));
                    }
                });
            }
        }
    }

    /** The cells of a box that are wholly inside and, if asked, those that are partly. */
    public BitSet cells(Box box, boolean alsoPartly) {
        BitSet cells = new BitSet();
        scan(box, new CellVisitor() {
            @Override
            public void inside(int from, int to) {
                cells.set(from, to);
            }

            @Override
            public void cut(Body body, int at) {
                cells.set(at, alsoPartly || cells.get(at));
            }
        });
        return cells;
    }

    public boolean contains(double[] point) {
        return copies.stream().anyMatch(copy -> copy.body.contains(point));
    }

    /** For a curved solid, its width across the second narrowest of its axes over that of a cell there; else infinite. */
    public double cellsAcross() {
        List<Integer> axes = isMesh() ? List.of(0, 1, 2) : form.round();
        return axes.stream()
                .mapToDouble(a -> form.bounds().length(a) / widestCell(Axis.ALL.get(a)))
                .sorted()
                .skip(isMesh() ? 1 : 0)
                .findFirst()
                .orElse(Double.POSITIVE_INFINITY);
    }

    /** Whether every cell is wholly inside or wholly outside. */
    boolean isAligned() {
        return copies.stream().allMatch(Copy::isAligned);
    }

    boolean isBox() {
        return form.round().isEmpty() && !isMesh();
    }

    boolean isMesh() {
        return form.solid() instanceof Solid.Polyhedron;
    }

    /** The volume that each cell shares with a box. */
    Expression overlap(Chunk chunk) {
        return primitives()
                .map(box -> Stream.of(Axis.Z, Axis.Y, Axis.X)
                        .map(axis -> chunk.profile(
                                axis,
                                cell -> CellMetrics.measure(grid, axis, cell)
                                        * box.overlap(axis.ordinal(), edge(axis, cell), edge(axis, cell + 1))))
                        .reduce(Expression::times)
                        .orElseThrow())
                .reduce(Expression.of(0), Expression::plus);
    }

    /** A value in the cells that {@link #scan} finds wholly inside, and 0 in the others. It is not for a mesh. */
    Expression whereInside(Chunk chunk, Expression value) {
        Expression excess = primitives()
                .map(body -> {
                    Function<Axis, Expression> reach = axis -> chunk.profile(
                            axis,
                            cell -> Math.min(2, body.reach(axis.ordinal(), edge(axis, cell), edge(axis, cell + 1))));
                    return reach.apply(Axis.X)
                            .minus(Expression.of(1).minus(reach.apply(Axis.Y)).minus(reach.apply(Axis.Z)));
                })
                .reduce(Expression::min)
                .orElse(Expression.of(1));
        return Expression.of(0).where(excess, value);
    }

    private Stream<Primitive> primitives() {
        return copies.stream().map(copy -> (Primitive) copy.body);
    }

    private double edge(Axis axis, int line) {
        return grid.spacing(axis).edge(line);
    }

    private double widestCell(Axis axis) {
        return IntStream.range(touched.lo().get(axis), touched.hi().get(axis))
                .mapToDouble(grid.spacing(axis)::width)
                .max()
                .orElse(0);
    }

    /** A flat end within rounding of a line of the grid is put on it. */
    private Copy place(Form copy) {
        List<Span> spans = Span.around(grid, copy.bounds());
        Box reached = grid.shape().box().intersect(Span.cells(spans));
        if (copy.solid() instanceof Solid.Polyhedron part) {

            return new Copy(new MeshBody(part.mesh(), copy.offset()), reached, false);
        }
        Brick bounds = copy.bounds();
        boolean isAligned = copy.round().isEmpty();
        for (Axis axis : grid.axes()) {
            int a = axis.ordinal();
            Span span = spans.get(a);
            if (!copy.round().contains(a)) {
                bounds = bounds.with(
                        a, snap(axis, span.from(), bounds.low()[a]), snap(axis, span.to(), bounds.high()[a]));
                isAligned &= span.from() == Math.rint(span.from()) && span.to() == Math.rint(span.to());
            }
        }
        return new Copy(new Primitive(bounds, copy.round(), grid.coordinates()), reached, isAligned);
    }

    private double snap(Axis axis, double inCells, double position) {
        boolean isOnLine = inCells == Math.rint(inCells)
                && inCells >= 0
                && inCells <= grid.spacing(axis).cells();
        return isOnLine ? edge(axis, (int) inCells) : position;
    }
}
