package samovar.device.aparapi;

/** The vector updates and inner products of conjugate gradients under structured multigrid, on the finest level. */
final class ConjugateGradientKernels {
    private ConjugateGradientKernels() {}

    /** r = b − A u and p = 0; totals ‖r‖². */
    static final class FormResidual extends OperatorStencil {
        final double[] u;
        final double[] b;

        FormResidual(OperatorArrays arrays, double[] u, double[] b) {
            super(arrays, arrays.plan().shape().box());
            this.u = u;
            this.b = b;
        }

        @Override
        public void run() {
            reduce(0, getLocalSize());
        }

        @Override
        void take(int i, int k, int from, int to) {
            double squares = 0.0;
            for (int j = from; j < to; j++) {
                int at = cell(i, j, k);
                double sum = wideGain(fma(-wideM[at], u[at], b[at]), u, u[at], i, j, k);
                r[at] = sum;
                p[at] = 0.0f;
                squares = addIfOwn(squares, sum, sum, i, j, k);
            }
            accumulate(0, squares);
        }
    }

    /** p = z + β p. */
    static final class Direct extends OperatorStencil {
        final float beta;

        Direct(OperatorArrays arrays, float beta) {
            super(Tiling.of(arrays.plan().shape().box()), arrays, 0);
            this.beta = beta;
        }

        @Override
        void take(int i, int k, int from, int to) {
            float[] band = new float[BAND];
            for (int j = from; j < to; j += BAND) {
                for (int t = 0; t < BAND; t++) {
                    int at = cell(i, min(j + t, to - 1), k);
                    band[t] = fma(beta, p[at], x[at]);
                }
                for (int t = 0; t < BAND; t++) {
                    p[cell(i, min(j + t, to - 1), k)] = band[t];
                }
            }
        }
    }

    /** u += α p and r −= α A p, from which the cycle starts; totals ‖r‖². */
    static final class Advance extends OperatorStencil {
        final double[] u;
        final double alpha;
        final double sigma;

        Advance(OperatorArrays arrays, double[] u, double alpha, double sigma) {
            super(arrays, arrays.plan().shape().box());
            this.u = u;
            this.alpha = alpha;
            this.sigma = sigma;
        }

        @Override
        public void run() {
            reduce(0, getLocalSize());
        }

        @Override
        void take(int i, int k, int from, int to) {
            double squares = 0.0;
            for (int j = from; j < to; j++) {
                int at = cell(i, j, k);
                double product = loss(wideM[at] * p[at], wideKx, at, west(at, i), east(at, i));
                product = loss(product, wideKy, at, south(at, j), north(at, j));
                product = loss(product, wideKz, at, below(at, k), over(at, k));
                double nextU = fma(alpha, (double) p[at], u[at]);
                double nextR = fma(-alpha, product, r[at]);
                startFinest(at, i + j + k, sigma, nextR);
                u[at] = nextU;
                r[at] = nextR;
                squares = addIfOwn(squares, nextR, nextR, i, j, k);
            }
            accumulate(0, squares);
        }

        private double loss(double sum, double[] faces, int at, int low, int high) {
            double centre = p[at];
            return fma(faces[high], centre - p[high], fma(faces[lowFace(at, low)], centre - p[low], sum));
        }
    }

    /** Totals f·z, and z·A z as m z² + Σ K (Δz)² over the low faces. */
    static final class Multiply extends OperatorStencil {
        Multiply(OperatorArrays arrays) {
            super(arrays, arrays.plan().own());
        }

        @Override
        public void run() {
            reduce(0, getLocalSize());
        }

        @Override
        void take(int i, int k, int from, int to) {
            double gamma = 0.0;
            double delta = 0.0;
            for (int j = from; j < to; j++) {
                int at = cell(i, j, k);
                double z = x[at];
                double sum = energy(m[at] * z * z, kx, at, west(at, i));
                sum = energy(sum, ky, at, south(at, j));
                delta = delta + energy(sum, kz, at, below(at, k));
                gamma = fma((double) f[at], z, gamma);
            }
            accumulate(0, gamma);
            accumulate(1, delta);
        }

        private double energy(double sum, float[] faces, int at, int low) {
            double rise = (double) x[at] - x[low];
            return fma(faces[lowFace(at, low)] * rise, rise, sum);
        }
    }
}
