package samovar.device.aparapi;

/** The kernels of graph multigrid that work on the cells, in double precision. */
final class GraphCellKernels {
    private GraphCellKernels() {}

    /** z = (r + Σ K z_neighbour) / (m + Σ K), on the cells of one colour. It takes pairs of columns. */
    static final class Sweep extends OperatorStencil {
        final int colour;
        final double[] z;

        /** Where the neighbours' z is read. */
        final double[] old;

        Sweep(OperatorArrays arrays, int colour, double[] z, double[] old) {
            super(Tiling.of(arrays.level(0).pairs()), arrays, 0);
            this.colour = colour;
            this.z = z;
            this.old = old;
        }

        @Override
        void take(int pair, int k, int from, int to) {
            for (int j = from; j < to; j++) {
                int i = column(colour, pair, j, k);
                if (i < cellsX) {
                    double diagonal = wideDiagonal(i, j, k);
                    double sum = wideGain(r[cell(i, j, k)], old, 0.0, i, j, k);
                    z[cell(i, j, k)] = diagonal > 0.0 ? sum / diagonal : 0.0;
                }
            }
        }
    }

    /** The first level's f = scale · the sum of r − A z over each node's cells. It takes those nodes. */
    static final class Collect extends OperatorStencil {
        final double[] z;
        final double scale;
        final int[] firstMember;
        final int[] members;
        final double[] sums;

        Collect(OperatorArrays arrays, double[] z, double scale, GraphNodeKernels.Nodes first) {
            super(Tiling.ofList(first.count()), arrays, 0);
            this.z = z;
            this.scale = scale;
            firstMember = first.firstMember();
            members = first.members();
            sums = first.f();
        }

        @Override
        void take(int node, int plane, int from, int to) {
            double sum = 0.0;
            for (int n = firstMember[node]; n < firstMember[node + 1]; n++) {
                int place = members[n];
                int at = listedCell(place);
                double residual = wideGain(
                        fma(-wideM[at], z[at], r[at]),
                        z,
                        z[at],
                        place % cellsX,
                        place / cellsX % cellsY,
                        place / cellsX / cellsY);
                sum = fma(scale, residual, sum);
            }
            sums[node] = sum;
        }
    }

    /** z += the x of the cell's node. */
    static final class Correct extends Stencil {
        final double[] z;
        final int[] parents;
        final double[] correction;

        Correct(LevelLayout level, double[] z, GraphNodeKernels.Nodes first) {
            super(Tiling.of(level.shape().box()), level);
            this.z = z;
            parents = first.parents();
            correction = first.x();
        }

        @Override
        void take(int i, int k, int from, int to) {
            for (int j = from; j < to; j++) {
                int parent = parents[packed(i, j, k)];
                double change = parent < 0 ? 0.0 : correction[parent];
                z[cell(i, j, k)] = z[cell(i, j, k)] + change;
            }
        }
    }
}
