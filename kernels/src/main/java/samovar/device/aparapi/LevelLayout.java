package samovar.device.aparapi;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Coarsening;
import samovar.grid.Shape;

/**
 * Where one level of one chunk lies in its buffers; it has the same place in each. A row holds its even columns
 * and then its odd ones, so that the cells of one colour are side by side and a half-sweep uses every byte it fetches.
 *
 * @param base the place of the first cell
 */
record LevelLayout(Shape shape, int base) {
    /** Runs of this many values fill whole cache lines. */
    private static final int ALIGNMENT = 32;

    /** The levels one after another, behind the place that holds 0. */
    static List<LevelLayout> of(Coarsening levels) {
        List<LevelLayout> layouts = new ArrayList<>();
        long base = ALIGNMENT;
        for (int n = 0; n <= levels.depth(); n++) {
            layouts.add(new LevelLayout(levels.shape(n), Math.toIntExact(base)));
            base += length(levels.shape(n));
        }
        return layouts;
    }

    /** The places that those take, padding included. */
    static long length(Coarsening levels) {
        return ALIGNMENT
                + IntStream.rangeClosed(0, levels.depth())
                        .mapToLong(n -> length(levels.shape(n)))
                        .sum();
    }

    /** The distance from a row's even columns to its odd ones. */
    int halfRow() {
        return (int) halfRow(shape);
    }

    /** The distance from one row to the next. */
    int pitch() {
        return (int) pitch(shape);
    }

    /** The distance from the first cell of an axis to the last if a face joins them, else 0. */
    int seam(Axis axis) {
        int last = shape.wraps(axis) ? shape.cells().get(axis) - 1 : 0;
        return switch (axis) {
            case X -> (last & 1) * halfRow() + last / 2;
            case Y -> last * pitch();
            case Z -> last * pitch() * shape.cells().y();
        };
    }

    /** Whether cells of one colour meet across a periodic seam, so that a half-sweep cannot work in place. */
    static boolean hasOddSeam(Shape shape) {
        return Axis.ALL.stream()
                .anyMatch(axis -> shape.wraps(axis) && shape.cells().get(axis) % 2 == 1);
    }

    /** One cell for each pair of columns. */
    Box pairs() {
        return shape.box().with(Axis.X, 0, (shape.cells().x() + 1) / 2);
    }

    CopyKernel.Region region(Object handle, Box box) {
        int plane = pitch() * shape.cells().y();
        return new CopyKernel.Region(
                handle,
                base + box.lo().z() * plane + box.lo().y() * pitch(),
                box.lo().x(),
                plane,
                pitch(),
                halfRow(),
                1);
    }

    /** The launches of a half-sweep of x, which reads the neighbours from a copy in the spare if it must. */
    <T> Stream<Traversal> halfSweep(T x, T spare, Function<T, Traversal> readingFrom) {
        if (!hasOddSeam(shape)) {
            return Stream.of(readingFrom.apply(x));
        }
        return Stream.of(
                new CopyKernel(shape.cells(), region(x, shape.box()), region(spare, shape.box())),
                readingFrom.apply(spare));
    }

    private static long length(Shape shape) {
        return roundUp(pitch(shape) * shape.cells().y() * shape.cells().z(), ALIGNMENT);
    }

    /** Padded as far towards {@link #ALIGNMENT} as an eighth more memory allows. */
    private static long halfRow(Shape shape) {
        long columns = (shape.cells().x() + 1L) / 2;
        return roundUp(columns, Math.min(ALIGNMENT, Long.highestOneBit(Math.max(1, columns / 8))));
    }

    private static long pitch(Shape shape) {
        return shape.hasFaces(Axis.X) ? 2 * halfRow(shape) : 1;
    }

    private static long roundUp(long value, long unit) {
        return (value + unit - 1) / unit * unit;
    }
}
