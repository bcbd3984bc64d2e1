package samovar.device.aparapi;

import samovar.device.OperatorKernels;
import samovar.grid.Index;

/** The double-precision kernels of TeaLeaf's solvers and of conjugate gradients under graph multigrid. */
final class ClassicSolverKernels {
    private ClassicSolverKernels() {}

    /** p = z + β p, or just z if β = 0. */
    static final class Turn extends Stencil {
        final double[] z;
        final double[] direction;
        final double beta;

        Turn(LevelLayout level, double[] z, double[] direction, double beta) {
            super(Tiling.of(level.shape().box()), level);
            this.z = z;
            this.direction = direction;
            this.beta = beta;
        }

        @Override
        void take(int i, int k, int from, int to) {
            double[] band = new double[BAND];
            for (int j = from; j < to; j += BAND) {
                for (int t = 0; t < BAND; t++) {
                    int at = cell(i, min(j + t, to - 1), k);
                    double sum = fma(beta, direction[at], z[at]);
                    band[t] = beta == 0.0 ? z[at] : sum;
                }
                for (int t = 0; t < BAND; t++) {
                    direction[cell(i, min(j + t, to - 1), k)] = band[t];
                }
            }
        }
    }

    /** u += α p and r −= α A p; totals ‖r‖². */
    static final class Move extends OperatorStencil {
        final double[] u;
        final double[] residual;
        final double[] direction;
        final double alpha;

        Move(OperatorArrays arrays, double[] u, double[] residual, double[] direction, double alpha) {
            super(arrays, arrays.plan().shape().box());
            this.u = u;
            this.residual = residual;
            this.direction = direction;
            this.alpha = alpha;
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
                double product = loss(wideM[at] * direction[at], wideKx, at, west(at, i), east(at, i));
                product = loss(product, wideKy, at, south(at, j), north(at, j));
                product = loss(product, wideKz, at, below(at, k), over(at, k));
                double nextU = fma(alpha, direction[at], u[at]);
                double nextR = fma(-alpha, product, residual[at]);
                u[at] = nextU;
                residual[at] = nextR;
                squares = addIfOwn(squares, nextR, nextR, i, j, k);
            }
            accumulate(0, squares);
        }

        private double loss(double sum, double[] faces, int at, int low, int high) {
            double centre = direction[at];
            return fma(
                    faces[high], centre - direction[high], fma(faces[lowFace(at, low)], centre - direction[low], sum));
        }
    }

    /** Totals r·z, and z·A z as m z² + Σ K (Δz)² over the low faces. */
    static final class MultiplyWide extends OperatorStencil {
        final double[] residual;
        final double[] z;

        MultiplyWide(OperatorArrays arrays, double[] residual, double[] z) {
            super(arrays, arrays.plan().own());
            this.residual = residual;
            this.z = z;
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
                double sum = energy(wideM[at] * z[at] * z[at], wideKx, at, west(at, i));
                sum = energy(sum, wideKy, at, south(at, j));
                delta = delta + energy(sum, wideKz, at, below(at, k));
                gamma = fma(residual[at], z[at], gamma);
            }
            accumulate(0, gamma);
            accumulate(1, delta);
        }

        private double energy(double sum, double[] faces, int at, int low) {
            double rise = z[at] - z[low];
            return fma(faces[lowFace(at, low)] * rise, rise, sum);
        }
    }

    /** z = M⁻¹r, by a tridiagonal solve in each run of cells along y. Its strands are of runs, not of cells. */
    static final class SolveRuns extends OperatorStencil {
        private static final int LONGEST_RUN = 4;

        final int runLength;
        final double[] residual;
        final double[] z;

        SolveRuns(OperatorArrays arrays, int runLength, double[] residual, double[] z) {
            super(Tiling.of(arrays.plan().shape().box().coarsen(new Index(1, runLength, 1))), arrays, 0);
            this.runLength = runLength;
            this.residual = residual;
            this.z = z;
        }

        @Override
        void take(int i, int k, int from, int to) {
            for (int run = from; run < to; run++) {
                solve(i, run * runLength, k);
            }
        }

        /** Eliminates up the run, and substitutes back down. */
        private void solve(int i, int first, int k) {
            double[] inverses = new double[LONGEST_RUN];
            int length = min(runLength, cellsY - first);
            double last = 0.0;
            double carried = 0.0;
            for (int t = 0; t < length; t++) {
                int at = cell(i, first + t, k);
                double link = wideKy[lowFace(at, south(at, first + t))];
                double diagonal = wideDiagonal(i, first + t, k);
                double share = link * last;
                double pivot = fma(-share, link, diagonal);
                last = pivot > OperatorKernels.LEAST_PIVOT * diagonal ? 1.0 / pivot : 0.0;
                carried = fma(share, carried, residual[at]);
                inverses[t] = last;
                z[at] = carried;
            }
            double next = 0.0;
            for (int t = length - 1; t >= 0; t--) {
                int at = cell(i, first + t, k);
                next = fma(wideKy[north(at, first + t)], next, z[at]) * inverses[t];
                z[at] = next;
            }
        }
    }
}
