package samovar.device.cpu;

import static samovar.device.cpu.CpuLevel.F;
import static samovar.device.cpu.LevelMatrix.KX;
import static samovar.device.cpu.LevelMatrix.KY;
import static samovar.device.cpu.LevelMatrix.KZ;
import static samovar.device.cpu.LevelMatrix.M;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * {@link Rows} on the Vector API, for padded rows. No operation crosses lanes, so the width changes no bit. The loops
 * are written out flat, and each branch ends in its own store, because the JIT allocates a vector on the heap if it
 * crosses a call that was not inlined, or comes out of two branches. conf/jvm.options names the long ones.
 */
final class VectorRows extends Rows {
    private static final VectorShape SHAPE = VectorShape.forBitSize(
            Math.min(RowLayout.LANES * Float.SIZE, VectorShape.preferredShape().vectorBitSize()));
    private static final VectorSpecies<Float> FLOATS = VectorSpecies.of(float.class, SHAPE);
    private static final VectorSpecies<Double> DOUBLES = VectorSpecies.of(double.class, SHAPE);

    /** As many floats as {@link #DOUBLES} has doubles. */
    private static final VectorSpecies<Float> FEW_FLOATS =
            VectorSpecies.of(float.class, VectorShape.forBitSize(SHAPE.vectorBitSize() / 2));

    @Override
    void add(float[] out, int outAt, float[] a, int aAt, float[] b, int bAt, int count) {
        for (int i = 0; i < count; i += FLOATS.length()) {
            load(a, aAt + i).add(load(b, bAt + i)).intoArray(out, outAt + i);
        }
    }

    @Override
    void smoothFromZero(CpuLevel level, int parity, int j, int k) {
        float[] a = level.data;
        float[] c = level.matrix.data;
        int at = level.storage.at(parity, j, k);
        int f = at + F * level.storage.field;
        int own = level.matrix.at(parity, j, k);
        for (int n = 0, count = level.storage.count(parity); n < count; n += FLOATS.length()) {
            load(a, f + n).mul(load(c, own + n)).intoArray(a, at + n);
        }
    }

    @Override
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
        int f = F * s.field;
        int row = s.row;
        int plane = s.plane;
        for (int n = 0, count = s.count(parity); n < count; n += FLOATS.length()) {
            int i = at + n;
            FloatVector sum = load(c, kx + n).fma(load(a, i + west), load(a, i + f));
            sum = load(c, kx + west + 1 + n).fma(load(a, i + west + 1), sum);
            sum = load(c, ky + n).fma(load(a, i - row), sum);
            sum = load(c, north + n).fma(load(a, i + row), sum);
            if (plane > 0) {
                sum = load(c, kz + n).fma(load(a, i - plane), sum);
                sum = load(c, top + n).fma(load(a, i + plane), sum);
                sum.mul(load(c, own + n)).intoArray(a, i);
            } else {
                sum.mul(load(c, own + n)).intoArray(a, i);
            }
        }
    }

    @Override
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
        int f = F * s.field;
        int row = s.row;
        int plane = s.plane;
        int m = own + M * matrix.slot;
        for (int n = 0, count = s.count(parity); n < count; n += FLOATS.length()) {
            int i = at + n;
            FloatVector x = load(a, i);
            FloatVector sum = load(c, m + n).neg().fma(x, load(a, i + f));
            sum = load(c, kx + n).fma(load(a, i + west).sub(x), sum);
            sum = load(c, kx + west + 1 + n).fma(load(a, i + west + 1).sub(x), sum);
            sum = load(c, ky + n).fma(load(a, i - row).sub(x), sum);
            sum = load(c, north + n).fma(load(a, i + row).sub(x), sum);
            if (plane > 0) {
                sum = load(c, kz + n).fma(load(a, i - plane).sub(x), sum);
                sum = load(c, top + n).fma(load(a, i + plane).sub(x), sum);
                sum.intoArray(out, n);
            } else {
                sum.intoArray(out, n);
            }
        }
    }

    @Override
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
        int f = F * s.field;
        int row = s.row;
        int plane = s.plane;
        int m = own + M * matrix.slot;
        for (int n = 0; n < count; n += FLOATS.length()) {
            int i = at + n;
            FloatVector x = load(a, i);
            load(a, i + f).fma(x, load(gamma, n)).intoArray(gamma, n);
            FloatVector sum = load(c, m + n).mul(x).fma(x, load(delta, n));
            FloatVector rise = x.sub(load(a, i + west));
            sum = load(c, kx + n).mul(rise).fma(rise, sum);
            rise = x.sub(load(a, i - row));
            sum = load(c, ky + n).mul(rise).fma(rise, sum);
            if (plane > 0) {
                rise = x.sub(load(a, i - plane));
                sum = load(c, kz + n).mul(rise).fma(rise, sum);
                sum.intoArray(delta, n);
            } else {
                sum.intoArray(delta, n);
            }
        }
    }

    @Override
    void turn(float[] a, int z, int p, int count, float beta) {
        FloatVector factor = FloatVector.broadcast(FLOATS, beta);
        for (int i = 0; i < count; i += FLOATS.length()) {
            factor.fma(load(a, p + i), load(a, z + i)).intoArray(a, p + i);
        }
    }

    @Override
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
        int uAt = at + unknown.offset();
        int row = s.row;
        int plane = s.plane;
        DoubleVector forward = DoubleVector.broadcast(DOUBLES, alpha);
        DoubleVector back = DoubleVector.broadcast(DOUBLES, -alpha);
        for (int n = 0, count = s.count(parity); n < count; n += DOUBLES.length()) {
            int q = p + n;
            DoubleVector here = widen(a, q);
            DoubleVector sum = load(d, m + n).mul(here);
            sum = load(d, kx + n).fma(here.sub(widen(a, q + west)), sum);
            sum = load(d, kx + west + 1 + n).fma(here.sub(widen(a, q + west + 1)), sum);
            sum = load(d, ky + n).fma(here.sub(widen(a, q - row)), sum);
            sum = load(d, north + n).fma(here.sub(widen(a, q + row)), sum);
            if (plane > 0) {
                sum = load(d, kz + n).fma(here.sub(widen(a, q - plane)), sum);
                sum = load(d, top + n).fma(here.sub(widen(a, q + plane)), sum);
                back.fma(sum, load(d, at + n)).intoArray(d, at + n);
            } else {
                back.fma(sum, load(d, at + n)).intoArray(d, at + n);
            }
            forward.fma(here, load(u, uAt + n)).intoArray(u, uAt + n);
        }
    }

    @Override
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
        int field = s.field;
        int row = s.row;
        int plane = s.plane;
        for (int i = at; i < at + count; i += DOUBLES.length()) {
            DoubleVector u = load(x, i + toX);
            DoubleVector sum = load(d, i + CpuFields.M * field).neg().fma(u, load(b, i + toB));
            sum = load(d, i + CpuFields.KX * field).fma(load(x, i + toX + west).sub(u), sum);
            sum = load(d, i + CpuFields.KX * field + west + 1)
                    .fma(load(x, i + toX + west + 1).sub(u), sum);
            sum = load(d, i + CpuFields.KY * field).fma(load(x, i + toX - row).sub(u), sum);
            sum = load(d, i + CpuFields.KY * field + row)
                    .fma(load(x, i + toX + row).sub(u), sum);
            if (plane > 0) {
                sum = load(d, i + CpuFields.KZ * field)
                        .fma(load(x, i + toX - plane).sub(u), sum);
                sum = load(d, i + CpuFields.KZ * field + plane)
                        .fma(load(x, i + toX + plane).sub(u), sum);
                sum.intoArray(out.data(), i + out.offset());
            } else {
                sum.intoArray(out.data(), i + out.offset());
            }
        }
    }

    @Override
    void smoothWide(double[] d, RowLayout s, int at, int west, int count, CpuFields.Place unknown) {
        double[] z = unknown.data();
        int field = s.field;
        int row = s.row;
        int plane = s.plane;
        for (int i = at; i < at + count; i += DOUBLES.length()) {
            int q = i + unknown.offset();
            DoubleVector low = load(d, i + CpuFields.KX * field);
            DoubleVector high = load(d, i + CpuFields.KX * field + west + 1);
            DoubleVector diagonal = load(d, i + CpuFields.M * field).add(low).add(high);
            DoubleVector sum = high.fma(load(z, q + west + 1), low.fma(load(z, q + west), load(d, i)));
            low = load(d, i + CpuFields.KY * field);
            high = load(d, i + CpuFields.KY * field + row);
            diagonal = diagonal.add(low).add(high);
            sum = high.fma(load(z, q + row), low.fma(load(z, q - row), sum));
            if (plane > 0) {
                low = load(d, i + CpuFields.KZ * field);
                high = load(d, i + CpuFields.KZ * field + plane);
                diagonal = diagonal.add(low).add(high);
                sum = high.fma(load(z, q + plane), low.fma(load(z, q - plane), sum));
                sum.div(diagonal).blend(0, diagonal.eq(0)).intoArray(z, q);
            } else {
                sum.div(diagonal).blend(0, diagonal.eq(0)).intoArray(z, q);
            }
        }
    }

    @Override
    void narrow(float[] out, int outAt, double[] in, int inAt, int count, double scale, double shift) {
        DoubleVector factor = DoubleVector.broadcast(DOUBLES, scale);
        DoubleVector term = DoubleVector.broadcast(DOUBLES, shift);
        for (int i = 0; i < count; i += DOUBLES.length()) {
            ((FloatVector) factor.fma(load(in, inAt + i), term).convertShape(VectorOperators.D2F, FEW_FLOATS, 0))
                    .intoArray(out, outAt + i);
        }
    }

    @Override
    void average(double[] out, int to, double[] d, int from, int west, int row, int count) {
        int n = 0;
        for (; n <= count - DOUBLES.length(); n += DOUBLES.length()) {
            int i = from + n;
            load(d, i + west)
                    .add(load(d, i + west + 1))
                    .add(load(d, i - row))
                    .add(load(d, i + row))
                    .mul(0.25)
                    .intoArray(out, to + n);
        }
        super.average(out, to + n, d, from + n, west, row, count - n);
    }

    @Override
    double largestDifference(double[] c, int a, double[] d, int b, int count) {
        DoubleVector largest = DoubleVector.zero(DOUBLES);
        int n = 0;
        for (; n <= count - DOUBLES.length(); n += DOUBLES.length()) {
            largest = largest.max(load(c, a + n).sub(load(d, b + n)).abs());
        }
        return Math.max(
                largest.reduceLanes(VectorOperators.MAX), super.largestDifference(c, a + n, d, b + n, count - n));
    }

    @Override
    void addSquares(double[] d, int at, int count, double[] sums) {
        for (int i = 0; i < count; i += DOUBLES.length()) {
            DoubleVector value = load(d, at + i);
            value.fma(value, load(sums, i)).intoArray(sums, i);
        }
    }

    private static FloatVector load(float[] array, int at) {
        return FloatVector.fromArray(FLOATS, array, at);
    }

    private static DoubleVector load(double[] array, int at) {
        return DoubleVector.fromArray(DOUBLES, array, at);
    }

    private static DoubleVector widen(float[] array, int at) {
        return (DoubleVector)
                FloatVector.fromArray(FEW_FLOATS, array, at).convertShape(VectorOperators.F2D, DOUBLES, 0);
    }
}
