package samovar.device.cpu;

import static samovar.device.cpu.CpuLevel.F;
import static samovar.device.cpu.LevelMatrix.KX;
import static samovar.device.cpu.LevelMatrix.KY;
import static samovar.device.cpu.LevelMatrix.KZ;
import static samovar.device.cpu.LevelMatrix.M;

/**
 * The inner loops, each over one half-row, in scalar Java. {@link VectorRows} gives the same bits faster.
 *
 * <p>A half-row is given by its parity, j and k. Or {@code at} is the start of the half-row in the first field of its array, and {@code west} is
 * {@link RowLayout#west}. A loop may run on into the padding.
 */
class Rows {
    static final Rows SCALAR = new Rows();

    /** out = a + b. */
    void add(float[] out, int outAt, float[] a, int aAt, float[] b, int bAt, int count) {
        for (int i = 0; i < count; i++) {
            out[outAt + i] = a[aAt + i] + b[bAt + i];
        }
    }

    /** x = f / (m + ΣK): a half-sweep from x = 0. */
    void smoothFromZero(CpuLevel level, int parity, int j, int k) {
        int at = level.storage.at(parity, j, k);
        int own = level.matrix.at(parity, j, k);
        for (int n = 0; n < level.storage.count(parity); n++) {
            level.data[at + n] = level.data[at + F * level.storage.field + n] * level.matrix.data[own + n];
        }
    }

    /** x = (f + Σ K x_neighbour) / (m + ΣK). */
    void smooth(CpuLevel level, int parity, int j, int k) {
        RowLayout s = level.storage;
        LevelMatrix matrix = level.matrix;
        float[] a = level.data;
        float[] c = matrix.data;
        int at = s.at(parity, j, k);
        int own = matrix.at(parity, j, k);
        int west = s.west(parity);
        int kx = own + KX * matrix.slot;
        int ky = own + KY * matrix.slot;
        int kz = own + KZ * matrix.slot;
        int north = matrix.at(parity, j + 1, k) + KY * matrix.slot;
        int top = matrix.at(parity, j, k + 1) + KZ * matrix.slot;
        for (int n = 0, i = at; n < s.count(parity); n++, i++) {
            float sum = Math.fma(c[kx + n], a[i + west], a[i + F * s.field]);
            sum = Math.fma(c[kx + west + 1 + n], a[i + west + 1], sum);
            sum = Math.fma(c[ky + n], a[i - s.row], sum);
            sum = Math.fma(c[north + n], a[i + s.row], sum);
            if (s.nz > 1) {
                sum = Math.fma(c[kz + n], a[i - s.plane], sum);
                sum = Math.fma(c[top + n], a[i + s.plane], sum);
            }
            a[i] = sum * c[own + n];
        }
    }

    /** out = f − A x. */
    void residual(CpuLevel level, int parity, int j, int k, float[] out) {
        RowLayout s = level.storage;
        LevelMatrix matrix = level.matrix;
        float[] a = level.data;
        float[] c = matrix.data;
        int at = s.at(parity, j, k);
        int own = matrix.at(parity, j, k);
        int west = s.west(parity);
        int kx = own + KX * matrix.slot;
        int ky = own + KY * matrix.slot;
        int kz = own + KZ * matrix.slot;
        int north = matrix.at(parity, j + 1, k) + KY * matrix.slot;
        int top = matrix.at(parity, j, k + 1) + KZ * matrix.slot;
        for (int n = 0, i = at; n < s.count(parity); n++, i++) {
            float x = a[i];
            float sum = Math.fma(-c[own + M * matrix.slot + n], x, a[i + F * s.field]);
            sum = Math.fma(c[kx + n], a[i + west] - x, sum);
            sum = Math.fma(c[kx + west + 1 + n], a[i + west + 1] - x, sum);
            sum = Math.fma(c[ky + n], a[i - s.row] - x, sum);
            sum = Math.fma(c[north + n], a[i + s.row] - x, sum);
            if (s.nz > 1) {
                sum = Math.fma(c[kz + n], a[i - s.plane] - x, sum);
                sum = Math.fma(c[top + n], a[i + s.plane] - x, sum);
            }
            out[n] = sum;
        }
    }

    /** On some cells of the half-row: the even sums += f x, and the odd ones += m x² + Σ K (Δx)² over the low faces. */
    void addProducts(CpuLevel level, int parity, int j, int k, int first, int count, ThreadScratch sums) {
        RowLayout s = level.storage;
        LevelMatrix matrix = level.matrix;
        float[] a = level.data;
        float[] c = matrix.data;
        int at = s.at(parity, j, k) + first;
        int own = matrix.at(parity, j, k) + first;
        int west = s.west(parity);
        int kx = own + KX * matrix.slot;
        int ky = own + KY * matrix.slot;
        int kz = own + KZ * matrix.slot;
        float[] gamma = sums.even;
        float[] delta = sums.odd;
        for (int n = 0, i = at; n < count; n++, i++) {
            float x = a[i];
            gamma[n] = Math.fma(a[i + F * s.field], x, gamma[n]);
            float sum = Math.fma(c[own + M * matrix.slot + n] * x, x, delta[n]);
            float rise = x - a[i + west];
            sum = Math.fma(c[kx + n] * rise, rise, sum);
            rise = x - a[i - s.row];
            sum = Math.fma(c[ky + n] * rise, rise, sum);
            if (s.nz > 1) {
                rise = x - a[i - s.plane];
                sum = Math.fma(c[kz + n] * rise, rise, sum);
            }
            delta[n] = sum;
        }
    }

    /** p = z + β p. */
    void turn(float[] a, int z, int p, int count, float beta) {
        for (int i = 0; i < count; i++) {
            a[p + i] = Math.fma(beta, a[p + i], a[z + i]);
        }
    }

    /** u += α p;  r −= α A p. Each row's m and K are read in the first that is alike. */
    void advance(
            double[] d,
            RowLayout s,
            RepeatedRows alike,
            CpuFields.Place unknown,
            CpuLevel level,
            int parity,
            int j,
            int k,
            double alpha) {
        double[] u = unknown.data();
        float[] a = level.data;
        int at = s.at(parity, j, k);
        int west = s.west(parity);
        int p = CpuLevel.P * level.storage.field + level.storage.at(parity, j, k);
        int own = s.at(parity, alike.first(j, k), k);
        int m = own + CpuFields.M * s.field;
        int kx = own + CpuFields.KX * s.field;
        int ky = own + CpuFields.KY * s.field;
        int kz = own + CpuFields.KZ * s.field;
        int north = s.at(parity, alike.first(j + 1, k), k) + CpuFields.KY * s.field;
        int top = s.at(parity, alike.first(j, k + 1), k + 1) + CpuFields.KZ * s.field;
        for (int n = 0, q = p; n < s.count(parity); n++, q++) {
            double here = a[q];
            double sum = d[m + n] * here;
            sum = Math.fma(d[kx + n], here - a[q + west], sum);
            sum = Math.fma(d[kx + west + 1 + n], here - a[q + west + 1], sum);
            sum = Math.fma(d[ky + n], here - a[q - s.row], sum);
            sum = Math.fma(d[north + n], here - a[q + s.row], sum);
            if (s.nz > 1) {
                sum = Math.fma(d[kz + n], here - a[q - s.plane], sum);
                sum = Math.fma(d[top + n], here - a[q + s.plane], sum);
            }
            u[unknown.offset() + at + n] = Math.fma(alpha, here, u[unknown.offset() + at + n]);
            d[at + n] = Math.fma(-alpha, sum, d[at + n]);
        }
    }

    /** out = b − A u. */
    void wideResidual(
            double[] d,
            RowLayout s,
            int at,
            int west,
            int count,
            CpuFields.Place unknown,
            CpuFields.Place given,
            CpuFields.Place out) {
        double[] x = unknown.data();
        double[] b = given.data();
        int toX = unknown.offset();
        int toB = given.offset();
        int kx = CpuFields.KX * s.field;
        int ky = CpuFields.KY * s.field;
        int kz = CpuFields.KZ * s.field;
        for (int i = at; i < at + count; i++) {
            double u = x[i + toX];
            double sum = Math.fma(-d[i + CpuFields.M * s.field], u, b[i + toB]);
            sum = Math.fma(d[i + kx], x[i + toX + west] - u, sum);
            sum = Math.fma(d[i + kx + west + 1], x[i + toX + west + 1] - u, sum);
            sum = Math.fma(d[i + ky], x[i + toX - s.row] - u, sum);
            sum = Math.fma(d[i + ky + s.row], x[i + toX + s.row] - u, sum);
            if (s.nz > 1) {
                sum = Math.fma(d[i + kz], x[i + toX - s.plane] - u, sum);
                sum = Math.fma(d[i + kz + s.plane], x[i + toX + s.plane] - u, sum);
            }
            out.data()[i + out.offset()] = sum;
        }
    }

    /** z = (r + Σ K z_neighbour) / (m + ΣK), or 0 in a cell that conducts nothing. */
    void smoothWide(double[] d, RowLayout s, int at, int west, int count, CpuFields.Place unknown) {
        double[] z = unknown.data();
        int kx = CpuFields.KX * s.field;
        int ky = CpuFields.KY * s.field;
        int kz = CpuFields.KZ * s.field;
        for (int i = at, q = at + unknown.offset(); i < at + count; i++, q++) {
            double diagonal =
                    d[i + CpuFields.M * s.field] + d[i + kx] + d[i + kx + west + 1] + d[i + ky] + d[i + ky + s.row];
            double sum = Math.fma(d[i + kx], z[q + west], d[i]);
            sum = Math.fma(d[i + kx + west + 1], z[q + west + 1], sum);
            sum = Math.fma(d[i + ky], z[q - s.row], sum);
            sum = Math.fma(d[i + ky + s.row], z[q + s.row], sum);
            if (s.nz > 1) {
                diagonal = diagonal + d[i + kz] + d[i + kz + s.plane];
                sum = Math.fma(d[i + kz], z[q - s.plane], sum);
                sum = Math.fma(d[i + kz + s.plane], z[q + s.plane], sum);
            }
            z[q] = diagonal > 0 ? sum / diagonal : 0;
        }
    }

    /** out = scale · in + shift, rounded to single precision. */
    void narrow(float[] out, int outAt, double[] in, int inAt, int count, double scale, double shift) {
        for (int i = 0; i < count; i++) {
            out[outAt + i] = (float) Math.fma(scale, in[inAt + i], shift);
        }
    }

    /** Each cell from {@code to} on takes the mean of the four around its place from {@code from} on. Never runs on. */
    void average(double[] out, int to, double[] d, int from, int west, int row, int count) {
        for (int n = 0; n < count; n++) {
            int i = from + n;
            out[to + n] = 0.25 * (d[i + west] + d[i + west + 1] + d[i - row] + d[i + row]);
        }
    }

    /** The largest |a − b|, or NaN if one is NaN. Never runs on. */
    double largestDifference(double[] c, int a, double[] d, int b, int count) {
        double largest = 0;
        for (int n = 0; n < count; n++) {
            largest = Math.max(largest, Math.abs(c[a + n] - d[b + n]));
        }
        return largest;
    }

    /** sums += d². */
    void addSquares(double[] d, int at, int count, double[] sums) {
        for (int i = 0; i < count; i++) {
            sums[i] = Math.fma(d[at + i], d[at + i], sums[i]);
        }
    }
}
