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
import samovar.physics.geometry.LabelMap;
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
        Chunk.labelTiles(chunk.own()).parallelStream()
                .forEach(tile -> census.add(problem, tile, chunk.readLabels(problem.labels(), tile), weights, strides));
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

    /** The labels of {@link Voxels#label}, from the commonest to the rarest. */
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

    private void add(Problem problem, Box tile, char[] materials, long[] weights, Index strides) {
        long[] columns = new long[tile.size().x()];
        long[] rows = new long[materials.length / columns.length];
        long[] found = new long[counts.length];
        // A run of one label raises its first column and lowers the one after its last. The sums so far undo that.
        for (int row = 0; row < rows.length; row++) {
            int start = row * columns.length;
            int to;
            for (int from = start; from < start + columns.length; from = to) {
                to = LabelMap.endOfRun(materials, from, start + columns.length);
                int label = Math.max(0, problem.material(materials[from]) + 1);
                columns[from - start] += weights[label];
                if (to - start < columns.length) {
                    columns[to - start] -= weights[label];
                }
                rows[row] += weights[label] * (to - from);
                found[label] += to - from;
            }
        }
        for (int column = 1; column < columns.length; column++) {
            columns[column] += columns[column - 1];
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
