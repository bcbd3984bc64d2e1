package samovar.output.voxel;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import samovar.grid.Spacing;

/** The cells of an axis in runs, one for each voxel. Flat faces stay where they are, so a thin layer has its own run. */
public final class VoxelAxis implements Serializable {
    private static final long serialVersionUID = 1;

    /** A jump in the {@link Census} this many times the median of those around it is a flat face, and no curve or noise. */
    private static final int STANDS_OUT = 4;

    private static final int AROUND = 12;

    /** The first cell of each run, and the end of the axis. */
    private final int[] starts;

    /** At most so many runs. Up to three quarters begin at a face, and the others divide the longest that result. */
    VoxelAxis(int cells, int most, long[] totals) {
        int[] faces = IntStream.concat(
                        IntStream.of(0, cells),
                        strongestJumps(totals, 3 * most / 4).map(plane -> plane * Census.stride(cells)))
                .sorted()
                .toArray();
        double longest = Math.max(1, (double) cells / most);
        while (divide(faces, longest).count() > most) {
            longest *= 1.02;
        }
        starts = IntStream.concat(divide(faces, longest), IntStream.of(cells)).toArray();
    }

    public int voxels() {
        return starts.length - 1;
    }

    /** The position of each voxel's low face, and of the end of the axis. */
    public DoubleStream edges(Spacing spacing) {
        return Arrays.stream(starts).mapToDouble(spacing::edge);
    }

    int voxelOf(int cell) {
        int found = Arrays.binarySearch(starts, cell);
        return found >= 0 ? found : -found - 2;
    }

    int firstCell(int voxel) {
        return starts[voxel];
    }

    boolean isMiddle(int cell) {
        return cell == middle(voxelOf(cell));
    }

    int middle(int voxel) {
        return (starts[voxel] + starts[voxel + 1] - 1) >>> 1;
    }

    private static IntStream strongestJumps(long[] totals, int most) {
        long[] jumps = new long[totals.length];
        Arrays.setAll(jumps, n -> n == 0 ? 0 : Math.abs(totals[n] - totals[n - 1]));
        return IntStream.range(1, jumps.length)
                .filter(n -> jumps[n] > 0 && jumps[n] > STANDS_OUT * medianAround(jumps, n))
                .boxed()
                .sorted(Comparator.comparingLong(n -> -jumps[n]))
                .limit(most)
                .mapToInt(Integer::intValue);
    }

    /** Beyond the ends there are no jumps. */
    private static long medianAround(long[] jumps, int n) {
        return IntStream.rangeClosed(n - AROUND, n + AROUND)
                .mapToLong(near -> near >= 0 && near < jumps.length ? jumps[near] : 0)
                .sorted()
                .toArray()[AROUND];
    }

    /** The starts of even runs of about this length or less between each two faces. */
    private static IntStream divide(int[] faces, double longest) {
        return IntStream.range(1, faces.length).flatMap(n -> {
            long length = (long) faces[n] - faces[n - 1];
            int runs = (int) Math.ceil(length / longest);
            return IntStream.range(0, runs).map(run -> faces[n - 1] + (int) (run * length / runs));
        });
    }
}
