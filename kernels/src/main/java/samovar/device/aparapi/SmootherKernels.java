package samovar.device.aparapi;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import samovar.grid.Axis;

/**
 * The legs of the multigrid cycle on any level, in single precision. Their kernels take pairs of columns: 2·pair and the
 * next. Whatever sets a level's f makes its first half-sweep.
 */
final class SmootherKernels {
    private SmootherKernels() {}

    static List<Traversal> down(OperatorArrays arrays, int level) {
        if (FusedLeg.suits(arrays.plan().levels(), level)) {
            return List.of(new FusedLeg.Down(arrays, level));
        }
        return Stream.concat(halfSweeps(arrays, level, 1, 0, 1), Stream.of(new Restrict(arrays, level)))
                .toList();
    }

    static List<Traversal> up(OperatorArrays arrays, int level) {
        if (FusedLeg.suits(arrays.plan().levels(), level)) {
            return List.of(new FusedLeg.Up(arrays, level));
        }
        return Stream.concat(Stream.of(new Prolong(arrays, level)), halfSweeps(arrays, level, 1, 0, 1, 0))
                .toList();
    }

    private static Stream<Traversal> halfSweeps(OperatorArrays arrays, int number, int... colours) {
        LevelLayout level = arrays.level(number);
        return IntStream.of(colours)
                .boxed()
                .flatMap(colour ->
                        level.halfSweep(arrays.x(), arrays.spare(), old -> new Relax(arrays, number, colour, old)));
    }

    /** Sets the finest level's f = σ r + bias. It takes cells. */
    static final class Load extends OperatorStencil {
        final double sigma;

        Load(OperatorArrays arrays, double sigma) {
            super(Tiling.of(arrays.level(0).shape().box()), arrays, 0);
            this.sigma = sigma;
        }

        @Override
        void take(int i, int k, int from, int to) {
            for (int j = from; j < to; j++) {
                startFinest(cell(i, j, k), i + j + k, sigma, r[cell(i, j, k)]);
            }
        }
    }

    /** x = (f + Σ K x_neighbour) / (m + Σ K), on the cells of one colour. */
    static final class Relax extends OperatorStencil {
        final int colour;

        /** Where the neighbours' x is read. */
        final float[] old;

        Relax(OperatorArrays arrays, int level, int colour, float[] old) {
            super(Tiling.of(arrays.level(level).pairs()), arrays, level);
            this.colour = colour;
            this.old = old;
        }

        @Override
        void take(int pair, int k, int from, int to) {
            for (int j = from; j < to; j += 2) {
                int next = min(j + 1, to - 1);
                float first = smoothed(column(colour, pair, j, k), j, k);
                float second = smoothed(column(colour, pair, next, k), next, k);
                keep(first, column(colour, pair, j, k), j, k);
                keep(second, column(colour, pair, next, k), next, k);
            }
        }

        private float smoothed(int column, int j, int k) {
            int i = min(column, cellsX - 1);
            int at = cell(i, j, k);
            float sum = inflow(f[at], kx, at, west(at, i), east(at, i));
            sum = inflow(sum, ky, at, south(at, j), north(at, j));
            return inflow(sum, kz, at, below(at, k), over(at, k)) * inverse[at];
        }

        /** Adds K x_neighbour for the two faces across one axis. */
        private float inflow(float sum, float[] faces, int at, int low, int high) {
            return fma(faces[high], old[high], fma(faces[lowFace(at, low)], old[low], sum));
        }

        private void keep(float value, int i, int j, int k) {
            if (i < cellsX) {
                x[cell(i, j, k)] = value;
            }
        }
    }

    /** Starts the next level from the sums of f − A x, for each aggregate whose first cell is in the strand. */
    static final class Restrict extends OperatorStencil {
        Restrict(OperatorArrays arrays, int level) {
            super(
                    Tiling.of(arrays.level(level)
                            .pairs()
                            .coarsen(arrays.plan().levels().joins().get(level).with(Axis.X, 1))),
                    arrays,
                    level);
        }

        /** Its rows and planes are the next level's. */
        @Override
        void take(int pair, int k, int from, int to) {
            for (int j = from; j < to; j++) {
                gather(2 * pair, j, k);
            }
        }

        /** Hands down the one or two aggregates that begin with this column and the next. */
        private void gather(int even, int coarseJ, int coarseK) {
            int odd = min(even + 1, cellsX - 1);
            int firstJ = coarseJ << joinY;
            int firstK = coarseK << joinZ;
            int lastJ = min(firstJ + joinY, cellsY - 1);
            int rows = (1 + lastJ - firstJ) << min(joinZ, cellsZ - 1 - firstK);
            float firstSum = 0.0f;
            float secondSum = 0.0f;
            for (int row = 0; row < rows; row++) {
                int j = firstJ + (row & (lastJ - firstJ));
                int k = firstK + (row >> (lastJ - firstJ));
                float first = defect(even, j, k);
                float second = defect(odd, j, k);
                float joined = odd - even + joinX == 2 ? second : 0.0f;
                firstSum = firstSum + (first + joined);
                secondSum = secondSum + second;
            }
            start(coarseCell(even >> joinX, coarseJ, coarseK), (even >> joinX) + coarseJ + coarseK, firstSum);
            if (odd - even > joinX) {
                start(coarseCell(odd, coarseJ, coarseK), odd + coarseJ + coarseK, secondSum);
            }
        }

        /** f − A x. */
        private float defect(int i, int j, int k) {
            int at = cell(i, j, k);
            float sum = gain(fma(-m[at], x[at], f[at]), kx, at, west(at, i), east(at, i));
            sum = gain(sum, ky, at, south(at, j), north(at, j));
            return gain(sum, kz, at, below(at, k), over(at, k));
        }

        /** Adds K (x_neighbour − x) for the two faces across one axis. */
        private float gain(float sum, float[] faces, int at, int low, int high) {
            return fma(faces[high], x[high] - x[at], fma(faces[lowFace(at, low)], x[low] - x[at], sum));
        }
    }

    /** x += the next level's x. */
    static final class Prolong extends OperatorStencil {
        Prolong(OperatorArrays arrays, int level) {
            super(Tiling.of(arrays.level(level).pairs()), arrays, level);
        }

        @Override
        void take(int pair, int k, int from, int to) {
            int even = 2 * pair;
            int odd = min(even + 1, cellsX - 1);
            for (int j = from; j < to; j += 2) {
                int next = min(j + 1, to - 1);
                float southWest = corrected(even, j, k);
                float southEast = corrected(odd, j, k);
                float northWest = corrected(even, next, k);
                float northEast = corrected(odd, next, k);
                x[cell(even, j, k)] = southWest;
                x[cell(odd, j, k)] = southEast;
                x[cell(even, next, k)] = northWest;
                x[cell(odd, next, k)] = northEast;
            }
        }

        private float corrected(int i, int j, int k) {
            return x[cell(i, j, k)] + x[coarseCell(i >> joinX, j >> joinY, k >> joinZ)];
        }
    }
}
