package samovar.grid;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * The cells from {@code lo} up to but not including {@code hi}. An array "over a box" holds one value per cell, x
 * fastest and z slowest.
 */
public record Box(Index lo, Index hi) implements Serializable {
    /** Visits one cell; {@code at} is its place in an array over the box. */
    @FunctionalInterface
    public interface CellVisitor {
        void visit(int i, int j, int k, int at);
    }

    /** The box of this size at the origin. */
    public static Box of(Index size) {
        return new Box(Index.ZERO, size);
    }

    /** The box of one cell. */
    public static Box around(Index cell) {
        return new Box(cell, cell.plus(Index.ONE));
    }

    public Index size() {
        return new Index(Math.max(0, hi.x() - lo.x()), Math.max(0, hi.y() - lo.y()), Math.max(0, hi.z() - lo.z()));
    }

    public long cells() {
        return size().product();
    }

    /** The length of an array over this box. */
    public int length() {
        return Math.toIntExact(cells());
    }

    public boolean isEmpty() {
        return hi.x() <= lo.x() || hi.y() <= lo.y() || hi.z() <= lo.z();
    }

    public boolean contains(Index cell) {
        return lo.x() <= cell.x()
                && cell.x() < hi.x()
                && lo.y() <= cell.y()
                && cell.y() < hi.y()
                && lo.z() <= cell.z()
                && cell.z() < hi.z();
    }

    public Box intersect(Box other) {
        return new Box(
                new Index(
                        Math.max(lo.x(), other.lo.x()), Math.max(lo.y(), other.lo.y()), Math.max(lo.z(), other.lo.z())),
                new Index(
                        Math.min(hi.x(), other.hi.x()),
                        Math.min(hi.y(), other.hi.y()),
                        Math.min(hi.z(), other.hi.z())));
    }

    /** The least box that holds both. */
    public Box hull(Box other) {
        return new Box(
                Index.of(axis -> Math.min(lo.get(axis), other.lo.get(axis))),
                Index.of(axis -> Math.max(hi.get(axis), other.hi.get(axis))));
    }

    public Box shift(Index by) {
        return new Box(lo.plus(by), hi.plus(by));
    }

    /** This box with another range on one axis. */
    public Box with(Axis axis, int from, int to) {
        return new Box(lo.with(axis, from), hi.with(axis, to));
    }

    /** The first cell of each row. */
    public Box rowStarts() {
        return with(Axis.X, lo.x(), Math.min(hi.x(), lo.x() + 1));
    }

    /** The aggregates of {@code factor} cells that this box touches. */
    public Box coarsen(Index factor) {
        return new Box(Index.of(axis -> Math.floorDiv(lo.get(axis), factor.get(axis))), hi.ceilDiv(factor));
    }

    /** The place of a cell in an array over this box. */
    public int offset(int i, int j, int k) {
        return ((k - lo.z()) * (hi.y() - lo.y()) + j - lo.y()) * (hi.x() - lo.x()) + i - lo.x();
    }

    public int offset(Index cell) {
        return offset(cell.x(), cell.y(), cell.z());
    }

    /** The cell at a place in an array over this box. */
    public Index cell(int at) {
        Index size = size();
        return lo.plus(new Index(at % size.x(), at / size.x() % size.y(), at / (size.x() * size.y())));
    }

    /** Visits the cells in storage order. */
    public void forEach(CellVisitor visitor) {
        int at = 0;
        for (int k = lo.z(); k < hi.z(); k++) {
            for (int j = lo.y(); j < hi.y(); j++) {
                for (int i = lo.x(); i < hi.x(); i++) {
                    visitor.visit(i, j, k, at++);
                }
            }
        }
    }

    /** The cells, in storage order. */
    public List<Index> indices() {
        List<Index> indices = new ArrayList<>();
        forEach((i, j, k, at) -> indices.add(new Index(i, j, k)));
        return indices;
    }

    /** Cuts this box into tiles of the given size, counted from its low corner, in storage order. */
    public List<Box> tiles(Index tile) {
        return of(size().ceilDiv(tile)).indices().stream()
                .map(index -> intersect(of(tile).shift(lo.plus(index.times(tile)))))
                .toList();
    }

    /** Cuts this box into tiles of at most {@code limit} cells, of whole rows and planes where they fit. */
    public List<Box> slabs(int limit) {
        return isEmpty() ? List.of() : tiles(slabSize(limit));
    }

    /** The size of its {@link #slabs}, if it is not empty. */
    public Index slabSize(int limit) {
        int x = Math.min(size().x(), limit);
        int y = Math.min(size().y(), limit / x);
        return new Index(x, y, limit / (x * y));
    }

    /** Copies the cells that two boxes share, between primitive arrays of one type over those boxes. */
    public static void copy(Object source, Box from, Object target, Box to) {
        Box shared = from.intersect(to);
        int width = shared.size().x();
        shared.rowStarts()
                .forEach((i, j, k, at) ->
                        System.arraycopy(source, from.offset(i, j, k), target, to.offset(i, j, k), width));
    }
}
