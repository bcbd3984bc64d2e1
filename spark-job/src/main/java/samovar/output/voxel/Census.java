package samovar.output.voxel;

import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import samovar.chunk.Chunk;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.physics.Problem;
import samovar.reduce.Summary;

/**
 * What the planes of cells hold. Each material and each patch of a boundary has a random weight, and a plane's total is the sum
 * of those of its cells and faces. So the total jumps where a layer, a box or a patch begins or ends.
 *
 * @param totals for each axis, that of each plane or, on a very long axis, of each {@link #stride} planes
 * @param counts the cells of void, and then of each material
 */
@SuppressWarnings("ArrayRecordComponent")
record Census(long[][] totals, long[] counts) implements Summary<Census> {
    private static final int MOST_TOTALS = 1 << 17;

    /** Of a grid that has no cells yet. */
    static Census empty(Problem problem) {
        return new Census(
                Axis.ALL.stream()
                        .mapToInt(problem.grid().shape().cells()::get)
                        .mapToObj(cells -> new long[(cells - 1) / stride(cells) + 1])
                        .toArray(long[][]::new),
                new long[problem.legend().materials().size() + 1]);
    }

    static Census of(Problem problem, Chunk chunk) {
        Census census = empty(problem);
        Index cells = problem.grid().shape().cells();
        Index strides = Index.of(axis -> stride(cells.get(axis)));
        long[] weights =
                new SplittableRandom(0).longs(census.counts.length, 1, 1 << 16).toArray();
        // A patch has few faces, and must stand out from the planes' many cells.
        long[] patches = BoundaryMarks.of(problem).stream()
                .mapToLong(one -> (1L << 32) + one.name().hashCode())
                .toArray();
        chunk.ownTiles().parallelStream()
                .forEach(tile -> census.add(tile, Voxels.labels(problem, chunk, tile), weights, strides));
        BoundaryMarks.forEach(problem, chunk, one -> one.patch() != null, (cell, side, boundary) -> {
            for (Axis axis : Axis.ALL) {
                census.totals[axis.ordinal()][cell.get(axis) / strides.get(axis)] += patches[boundary];
            }
        });
        return census;
    }

    static int stride(int cells) {
        return (cells - 1) / MOST_TOTALS + 1;
    }

    /** The labels of {@link Voxels#labels}, from the commonest to the rarest. */
    int[] commonestFirst() {
        return IntStream.range(0, counts.length)
                .boxed()
                .sorted(Comparator.comparingLong(label -> -counts[label]))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    @Override
    public Census merge(Census other) {
        long[][] both = new long[totals.length][];
        Arrays.setAll(both, axis -> sum(totals[axis], other.totals[axis]));
        return new Census(both, sum(counts, other.counts));
    }

    private void add(Box tile, int[] labels, long[] weights, Index strides) {
        long[] columns = new long[tile.size().x()];
        long[] rows = new long[labels.length / columns.length];
        long[] found = new long[counts.length];
        for (int row = 0, at = 0; row < rows.length; row++) {
            for (int column = 0; column < columns.length; column++, at++) {
                columns[column] += weights[labels[at]];
                rows[row] += weights[labels[at]];
                found[labels[at]]++;
            }
        }
        synchronized (this) {
            for (int column = 0; column < columns.length; column++) {
                totals[0][(tile.lo().x() + column) / strides.x()] += columns[column];
            }
            tile.rowStarts().forEach((i, j, k, row) -> {
                totals[1][j / strides.y()] += rows[row];
                totals[2][k / strides.z()] += rows[row];
            });
            Arrays.setAll(counts, label -> counts[label] + found[label]);
        }
    }

    private static long[] sum(long[] one, long[] other) {
        return IntStream.range(0, one.length).mapToLong(n -> one[n] + other[n]).toArray();
    }
}
