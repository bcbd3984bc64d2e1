package samovar.device.aparapi;

/** The vector updates and inner products of conjugate gradients, on the finest level. */
abstract class Gradients extends Smoother {
    double alpha;
    float beta;

    Gradients(Allocation allocation) {
        super(allocation);
    }

    /** r = b − A u and p = 0; totals ‖r‖². */
    final void residual(int i, int j, int k) {
        int at = cell(i, j, k);
        double[] source = wide(field);
        double sum = gainOfU(fma(-wideM[at], u[at], source[at]), wideKx, at, west(at, i), east(at, i));
        sum = gainOfU(sum, wideKy, at, south(at, j), north(at, j));
        keepResidual(gainOfU(sum, wideKz, at, below(at, k), over(at, k)), i, j, k);
        p[at] = 0.0f;
    }

    /** p = z + β p, at two places that may be the same. */
    final void direct(int at, int other) {
        float second = fma(beta, p[other], x[other]);
        p[at] = fma(beta, p[at], x[at]);
        p[other] = second;
    }

    /** u += α p and r −= α A p, which is then {@linkplain #load loaded}; totals ‖r‖². */
    final void advance(int i, int j, int k) {
        int at = cell(i, j, k);
        double product = lossOfP(wideM[at] * p[at], wideKx, at, west(at, i), east(at, i));
        product = lossOfP(product, wideKy, at, south(at, j), north(at, j));
        product = lossOfP(product, wideKz, at, below(at, k), over(at, k));
        double nextU = fma(alpha, (double) p[at], u[at]);
        double nextR = fma(-alpha, product, r[at]);
        u[at] = nextU;
        keepResidual(nextR, i, j, k);
        load(at, nextR);
    }

    /** Totals f·z, and z·A z as m z² + Σ K (Δz)² over the low faces. For own cells only. */
    final void products(int i, int j, int k) {
        int at = cell(i, j, k);
        double z = x[at];
        double energy = faceEnergy(m[at] * z * z, kx, at, west(at, i));
        energy = faceEnergy(energy, ky, at, south(at, j));
        energy = faceEnergy(energy, kz, at, below(at, k));
        accumulate(0, f[at], z);
        accumulate(1, energy, 1.0);
    }

    /** For own cells only. */
    final void magnitude(int i, int j, int k) {
        double[] source = wide(field);
        raise(abs(source[cell(i, j, k)]));
    }

    private void keepResidual(double value, int i, int j, int k) {
        r[cell(i, j, k)] = value;
        if (owns(i, j, k)) {
            accumulate(0, value, value);
        }
    }

    private double gainOfU(double sum, double[] faces, int at, int low, int high) {
        return fma(faces[high], u[high] - u[at], fma(faces[lowFace(at, low)], u[low] - u[at], sum));
    }

    private double lossOfP(double sum, double[] faces, int at, int low, int high) {
        double centre = p[at];
        return fma(faces[high], centre - p[high], fma(faces[lowFace(at, low)], centre - p[low], sum));
    }

    private double faceEnergy(double sum, float[] faces, int at, int low) {
        double step = (double) x[at] - x[low];
        return fma(faces[lowFace(at, low)] * step, step, sum);
    }
}
