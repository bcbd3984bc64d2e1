package samovar.device.aparapi;

import samovar.grid.Axis;

/** The kernels that build the multigrid levels. An axis without faces has no conductances to write. */
final class CoarseningKernels {
    private CoarseningKernels() {}

    /** Rounds m and K, times a scale, to level 0's. */
    static final class Narrow extends OperatorStencil {
        final double scale;

        Narrow(OperatorArrays arrays, double scale) {
            super(Tiling.of(arrays.level(0).shape().box()), arrays, 0);
            this.scale = scale;
        }

        @Override
        void take(int i, int k, int from, int to) {
            for (int j = from; j < to; j++) {
                int at = cell(i, j, k);
                float mass = (float) (scale * wideM[at]);
                float acrossX = (float) (scale * wideKx[cellsX > 1 ? at : NOWHERE]);
                float acrossY = (float) (scale * wideKy[cellsY > 1 ? at : NOWHERE]);
                float acrossZ = (float) (scale * wideKz[cellsZ > 1 ? at : NOWHERE]);
                m[at] = mass;
                if (cellsX > 1) {
                    kx[at] = acrossX;
                }
                if (cellsY > 1) {
                    ky[at] = acrossY;
                }
                if (cellsZ > 1) {
                    kz[at] = acrossZ;
                }
            }
        }
    }

    /** Sets 1/(m + ΣK), or 0 for a cell that is coupled to nothing. */
    static final class Invert extends OperatorStencil {
        /** A diagonal this small belongs to a cell that conducts nothing. */
        private static final float NEGLIGIBLE = 1e-30f;

        /** A 1 that compilers cannot see. NVIDIA's would divide a literal in single precision, and so only roughly. */
        double one = 1;

        Invert(OperatorArrays arrays, int level) {
            super(Tiling.of(arrays.level(level).shape().box()), arrays, level);
        }

        @Override
        void take(int i, int k, int from, int to) {
            for (int j = from; j < to; j++) {
                int at = cell(i, j, k);
                float diagonal = m[at];
                diagonal = diagonal + kx[lowFace(at, west(at, i))] + kx[east(at, i)];
                diagonal = diagonal + ky[lowFace(at, south(at, j))] + ky[north(at, j)];
                diagonal = diagonal + kz[lowFace(at, below(at, k))] + kz[over(at, k)];
                inverse[at] = diagonal > NEGLIGIBLE ? (float) (one / diagonal) : 0.0f;
            }
        }
    }

    /** Sets the m and K of the next level, whose cells it takes. */
    static final class Join extends OperatorStencil {
        /** The weights of the next level's last faces. */
        final float lastX;

        final float lastY;
        final float lastZ;

        Join(OperatorArrays arrays, int level) {
            super(Tiling.of(arrays.level(level + 1).shape().box()), arrays, level);
            lastX = arrays.plan().levels().lastFaceWeight(level, Axis.X);
            lastY = arrays.plan().levels().lastFaceWeight(level, Axis.Y);
            lastZ = arrays.plan().levels().lastFaceWeight(level, Axis.Z);
        }

        @Override
        void take(int i, int k, int from, int to) {
            for (int j = from; j < to; j++) {
                join(coarseCell(i, j, k), i << joinX, j << joinY, k << joinZ);
            }
        }

        /** Takes a coarse cell, and the first of its aggregate. */
        private void join(int at, int i, int j, int k) {
            float sum = total(m, i, j, k, joinX, joinY, joinZ);
            m[at] = max(sum - discounts(i, j, k), 0.5f * sum);
            if (cellsX > 1 + joinX) {
                kx[at] = total(kx, i, j, k, 0, joinY, joinZ) * weight(joinX, cellsX - i, lastX);
            }
            if (cellsY > 1 + joinY) {
                ky[at] = total(ky, i, j, k, joinX, 0, joinZ) * weight(joinY, cellsY - j, lastY);
            }
            if (cellsZ > 1 + joinZ) {
                kz[at] = total(kz, i, j, k, joinX, joinY, 0) * weight(joinZ, cellsZ - k, lastZ);
            }
        }

        /** The sum of the discounts of the faces inside an aggregate. */
        private float discounts(int firstI, int firstJ, int firstK) {
            float sum = 0.0f;
            for (int k = firstK; k <= min(firstK + joinZ, cellsZ - 1); k++) {
                for (int j = firstJ; j <= min(firstJ + joinY, cellsY - 1); j++) {
                    for (int i = firstI; i <= min(firstI + joinX, cellsX - 1); i++) {
                        int at = cell(i, j, k);
                        sum = sum + discount(kx, at, cell(firstI, j, k));
                        sum = sum + discount(ky, at, cell(i, firstJ, k));
                        sum = sum + discount(kz, at, cell(i, j, firstK));
                    }
                }
            }
            return sum;
        }

        /** Of the face between a cell and its low neighbour; 0 if the two are one cell. */
        private float discount(float[] faces, int at, int low) {
            float excess = abs(m[at] - m[low]);
            float conductance = faces[at == low ? NOWHERE : at];
            return max(0.0f, min(excess - conductance, min(0.5f * excess, 4.0f * conductance)));
        }

        /** Joined cells' centres lie twice as far apart, but for the last. Takes the cells from the face to the end. */
        private float weight(int joined, int remaining, float last) {
            float usual = joined == 0 ? 1.0f : 0.5f;
            return remaining > 1 + joined ? usual : last;
        }

        /** The sum, a row at a time, over a cell and the further 0 or 1 along each axis that exist. */
        private float total(float[] values, int firstI, int firstJ, int firstK, int moreI, int moreJ, int moreK) {
            float sum = 0.0f;
            for (int k = firstK; k <= min(firstK + moreK, cellsZ - 1); k++) {
                for (int j = firstJ; j <= min(firstJ + moreJ, cellsY - 1); j++) {
                    int second = min(firstI + moreI, cellsX - 1) > firstI ? cell(firstI + 1, j, k) : NOWHERE;
                    sum = sum + (values[cell(firstI, j, k)] + values[second]);
                }
            }
            return sum;
        }
    }
}
