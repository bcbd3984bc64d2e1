package samovar.grid;

import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How a grid is cut into chunks. Cuts fall on multiples of {@link Shape#block()}; where an axis has fewer blocks than
 * chunks, the surplus chunks are empty and have no key.
 *
 * @param requested the chunks asked for on each axis
 */
public record Layout(Shape shape, Index requested) implements Serializable {
    /** The layout nearest to {@code chunks} chunks, and no more, with the least area between them. */
    public static Layout balanced(Shape shape, int chunks) {
        Index blocks = shape.cells().ceilDiv(shape.block());
        return IntStream.rangeClosed(1, Math.min(chunks, blocks.z()))
                .boxed()
                .flatMap(z -> IntStream.rangeClosed(1, Math.min(chunks / z, blocks.y()))
                        .mapToObj(y -> new Layout(shape, new Index(Math.min(chunks / z / y, blocks.x()), y, z))))
                .min(Comparator.comparingLong((Layout layout) -> -layout.requested.product())
                        .thenComparingLong(Layout::cutArea)
                        .thenComparingInt(layout -> layout.requested.x()))
                .orElseThrow();
    }

    /** The chunks on each axis that hold cells. */
    public Index counts() {
        Index blocks = shape.cells().ceilDiv(shape.block());
        return Index.of(axis -> Math.min(requested.get(axis), blocks.get(axis)));
    }

    /** The keys of the chunks that hold cells, x fastest. */
    public List<Index> keys() {
        return Box.of(counts()).indices();
    }

    public boolean isCut(Axis axis) {
        return counts().get(axis) > 1;
    }

    /** The cells that a chunk owns. */
    public Box own(Index key) {
        return new Box(Index.of(axis -> cut(axis, key.get(axis))), Index.of(axis -> cut(axis, key.get(axis) + 1)));
    }

    private int cut(Axis axis, int chunk) {
        int cells = shape.cells().get(axis);
        long block = shape.block().get(axis);
        long blocks = (cells + block - 1) / block;
        return (int) Math.min(cells, block * (blocks * chunk / counts().get(axis)));
    }

    private long cutArea() {
        return Axis.ALL.stream()
                .mapToLong(axis ->
                        shape.cells().with(axis, requested.get(axis) - 1).product())
                .sum();
    }
}
