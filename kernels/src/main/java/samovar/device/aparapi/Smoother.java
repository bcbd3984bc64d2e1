package samovar.device.aparapi;

import samovar.device.Workspace;

/** The legs of the multigrid cycle, in single precision. A method that takes a pair covers columns 2·pair and the next. */
abstract class Smoother extends Coarsener {
    double sigma;
    /** Nonzero if a half-sweep must leave x as it was until it is {@linkplain #commit committed}. */
    int deferred;

    Smoother(Allocation allocation) {
        super(allocation);
    }

    /** f = σ r + bias and x = 0. */
    final void load(int at, double residual) {
        f[at] = (float) fma(sigma, residual, (double) Workspace.BIAS);
        x[at] = 0.0f;
    }

    /** The column of a pair that has this colour. It may lie one past the end of the row. */
    final int column(int colour, int pair, int j, int k) {
        return 2 * pair + ((colour + j + k) & 1);
    }

    /** x = (f + Σ K x_neighbour) / (m + Σ K). */
    final void relax(int i, int j, int k) {
        if (i < cellsX) {
            int at = cell(i, j, k);
            float sum = inflow(f[at], kx, at, west(at, i), east(at, i));
            sum = inflow(sum, ky, at, south(at, j), north(at, j));
            sum = inflow(sum, kz, at, below(at, k), over(at, k));
            float value = sum * inverse[at];
            if (deferred == 0) {
                x[at] = value;
            } else {
                spare[at - base] = value;
            }
        }
    }

    final void commit(int i, int j, int k) {
        if (i < cellsX) {
            int at = cell(i, j, k);
            x[at] = spare[at - base];
        }
    }

    /** For a cell of the next level: f = the sum of f − A x over its aggregate, and x = 0. */
    final void gatherResidual(int coarseI, int coarseJ, int coarseK) {
        int firstI = coarseI << joinX;
        int firstJ = coarseJ << joinY;
        int firstK = coarseK << joinZ;
        int lastI = min(firstI + joinX, cellsX - 1);
        float sum = 0.0f;
        for (int k = firstK; k <= min(firstK + joinZ, cellsZ - 1); k++) {
            for (int j = firstJ; j <= min(firstJ + joinY, cellsY - 1); j++) {
                float first = defect(firstI, j, k);
                float last = defect(lastI, j, k);
                float second = lastI > firstI ? last : 0.0f;
                sum = sum + (first + second);
            }
        }
        int at = coarseCell(coarseI, coarseJ, coarseK);
        f[at] = sum;
        x[at] = 0.0f;
    }

    /** x += the next level's x. */
    final void prolong(int pair, int j, int k) {
        correct(2 * pair, j, k);
        if (2 * pair + 1 < cellsX) {
            correct(2 * pair + 1, j, k);
        }
    }

    private void correct(int i, int j, int k) {
        int at = cell(i, j, k);
        x[at] = x[at] + x[coarseCell(i >> joinX, j >> joinY, k >> joinZ)];
    }

    /** f − A x. */
    private float defect(int i, int j, int k) {
        int at = cell(i, j, k);
        float sum = gain(fma(-m[at], x[at], f[at]), kx, at, west(at, i), east(at, i));
        sum = gain(sum, ky, at, south(at, j), north(at, j));
        return gain(sum, kz, at, below(at, k), over(at, k));
    }

    /** Adds K x_neighbour for the two faces across one axis. */
    private float inflow(float sum, float[] faces, int at, int low, int high) {
        return fma(faces[high], x[high], fma(faces[lowFace(at, low)], x[low], sum));
    }

    /** Adds K (x_neighbour − x) for the two faces across one axis. */
    private float gain(float sum, float[] faces, int at, int low, int high) {
        return fma(faces[high], x[high] - x[at], fma(faces[lowFace(at, low)], x[low] - x[at], sum));
    }
}
