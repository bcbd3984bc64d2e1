package samovar.device.cpu;

import java.util.Arrays;
import java.util.List;
import samovar.grid.Index;

/** The rows of a level that are known to have the m and K of the row before them in their plane. At first, none. */
final class RepeatedRows {
    private final int ny;

    /** For each row, the j of the first of those up to it that are all alike. */
    private final int[] firsts;

    RepeatedRows(RowLayout level) {
        ny = level.ny;
        firsts = new int[ny * level.nz];
        Arrays.setAll(firsts, row -> row % ny);
    }

    /** Compares the rows of an operator in double precision, whose fields lie as in {@link CpuFields}. */
    static RepeatedRows of(RowLayout level, double[] operator, Wavefront wavefront) {
        RepeatedRows rows = new RepeatedRows(level);
        int end = CpuFields.KY + (level.nz > 1 ? 2 : 1);
        wavefront.run(level, List.of(Wavefront.Pass.pointwise((j, k, scratch) -> {
            boolean isAlike = j > 0;
            for (int slot = CpuFields.M; isAlike && slot < end; slot++) {
                int from = slot * level.field + level.at(1, j, k);
                int to = from + level.half + level.count(0);
                isAlike = Arrays.equals(operator, from, to, operator, from - level.row, to - level.row);
            }
            rows.firsts[k * level.ny + j] -= isAlike ? 1 : 0;
        })));
        for (int row = 0; row < rows.firsts.length; row++) {
            rows.firsts[row] = rows.firsts[row - row % level.ny + rows.firsts[row]];
        }
        return rows;
    }

    /** Those of the next level. Its last row has weights of its own. */
    RepeatedRows joined(RowLayout coarse, Index join) {
        RepeatedRows rows = new RepeatedRows(coarse);
        int planes = firsts.length / ny;
        for (int k = 0; k < coarse.nz; k++) {
            int lowPlane = k * join.z();
            int highPlane = Math.min(planes, lowPlane + join.z()) - 1;
            for (int j = 1; j < coarse.ny - 1; j++) {
                int last = (j + 1) * join.y() - 1;
                if (Math.max(first(last, lowPlane), first(last, highPlane)) <= (j - 1) * join.y()) {
                    rows.firsts[k * coarse.ny + j] = rows.first(j - 1, k);
                }
            }
        }
        return rows;
    }

    boolean has(int j, int k) {
        return first(j, k) < j;
    }

    /** The j of the first row that a row repeats, or its own. So it is for the rows beyond the last. */
    int first(int j, int k) {
        return j < ny && k * ny < firsts.length ? firsts[k * ny + j] : j;
    }
}
