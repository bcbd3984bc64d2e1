package samovar.device.aparapi;

import java.util.List;
import samovar.device.OperatorKernels;
import samovar.grid.Box;
import samovar.grid.Index;

/** A kernel on one level of an operator, which can reach the next. Only the arrays that it uses become arguments. */
abstract class OperatorStencil extends GroupReduction {
    // The finest level in double precision, and its direction in single.
    final double[] r;
    final double[] wideM;
    final double[] wideKx;
    final double[] wideKy;
    final double[] wideKz;
    final float[] p;

    // Every level.
    final float[] m;
    final float[] kx;
    final float[] ky;
    final float[] kz;
    final float[] inverse;
    final float[] f;
    final float[] x;

    // The next level, or this one again if it is the bottom.
    final int coarseBase;
    final int coarseCellsY;
    final int coarseHalfRow;
    final int coarsePitch;

    /** 1 where two cells join along the axis, else 0. */
    final int joinX;

    final int joinY;
    final int joinZ;

    /** For a kernel that has no totals. */
    OperatorStencil(Tiling tiling, OperatorArrays arrays, int level) {
        this(tiling, arrays, level, Box.of(Index.ZERO));
    }

    /** For a kernel that sums over the own cells of the finest level, and works on a box that holds them. */
    OperatorStencil(OperatorArrays arrays, Box box) {
        this(arrays.blocks(box), arrays, 0, arrays.plan().own());
    }

    private OperatorStencil(Tiling tiling, OperatorArrays arrays, int level, Box own) {
        super(tiling, arrays.level(level), own);
        r = arrays.wide().get(0);
        wideM = arrays.wide().get(1);
        wideKx = arrays.wide().get(2);
        wideKy = arrays.wide().get(3);
        wideKz = arrays.wide().get(4);
        p = arrays.p();
        m = arrays.narrow().get(0);
        kx = arrays.narrow().get(1);
        ky = arrays.narrow().get(2);
        kz = arrays.narrow().get(3);
        inverse = arrays.inverse();
        f = arrays.f();
        x = arrays.x();
        List<Index> joins = arrays.plan().levels().joins();
        LevelLayout coarse = arrays.level(Math.min(level + 1, joins.size()));
        Index join = level < joins.size() ? joins.get(level) : Index.ONE;
        coarseBase = coarse.base();
        coarseCellsY = coarse.shape().cells().y();
        coarseHalfRow = coarse.halfRow();
        coarsePitch = coarse.pitch();
        joinX = join.x() - 1;
        joinY = join.y() - 1;
        joinZ = join.z() - 1;
    }

    final int coarseCell(int i, int j, int k) {
        return coarseBase + (k * coarseCellsY + j) * coarsePitch + (i & 1) * coarseHalfRow + (i >> 1);
    }

    /** Sets a cell's f, and its x as the first half-sweep from x = 0 leaves it, which needs no neighbour. */
    final void start(int at, int colour, float value) {
        float answer = (colour & 1) == 0 ? value * inverse[at] : 0.0f;
        f[at] = value;
        x[at] = answer;
    }

    /** {@linkplain #start Starts} a cell of the finest level, with f = σ r + bias. */
    final void startFinest(int at, int colour, double sigma, double residual) {
        start(at, colour, (float) fma(sigma, residual, (double) OperatorKernels.BIAS));
    }

    /** Adds Σ K (v_neighbour − centre) over a cell's faces, in double precision. */
    final double wideGain(double sum, double[] v, double centre, int i, int j, int k) {
        int at = cell(i, j, k);
        double alongX = wideGainAcross(sum, v, centre, wideKx, at, west(at, i), east(at, i));
        double alongY = wideGainAcross(alongX, v, centre, wideKy, at, south(at, j), north(at, j));
        return wideGainAcross(alongY, v, centre, wideKz, at, below(at, k), over(at, k));
    }

    /** m + Σ K, in double precision. */
    final double wideDiagonal(int i, int j, int k) {
        int at = cell(i, j, k);
        double diagonal = wideM[at] + wideKx[lowFace(at, west(at, i))] + wideKx[east(at, i)];
        diagonal = diagonal + wideKy[lowFace(at, south(at, j))] + wideKy[north(at, j)];
        return diagonal + wideKz[lowFace(at, below(at, k))] + wideKz[over(at, k)];
    }

    private double wideGainAcross(double sum, double[] v, double centre, double[] faces, int at, int low, int high) {
        return fma(faces[high], v[high] - centre, fma(faces[lowFace(at, low)], v[low] - centre, sum));
    }
}
