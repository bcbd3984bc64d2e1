package samovar.device.cpu;

import java.util.Arrays;
import samovar.device.cpu.Wavefront.Pass;
import samovar.grid.Axis;
import samovar.grid.Coarsening;
import samovar.grid.Index;

/** The passes between a level and the one below it. Each runs over the rows of the upper one. */
final class GridTransfer {
    /** Puts a fine row's values in {@link ThreadScratch#even} and {@link ThreadScratch#odd}. */
    @FunctionalInterface
    private interface Source {
        void fill(int j, int k, ThreadScratch scratch);
    }

    private final CpuLevel fine;
    private final CpuLevel coarse;
    private final Index join;
    private final float[] lastFaceWeights = new float[Axis.ALL.size()];

    /** Takes the fine level's number among the levels. */
    GridTransfer(CpuLevel fine, CpuLevel coarse, Coarsening levels, int number) {
        this.fine = fine;
        this.coarse = coarse;
        this.join = levels.joins().get(number);
        Axis.ALL.forEach(axis -> lastFaceWeights[axis.ordinal()] = levels.lastFaceWeight(number, axis));
    }

    /** The coarse f = the sum of f − A x over each aggregate. */
    Pass restrict() {
        Source residual = (j, k, scratch) -> {
            fine.rows.residual(fine, 0, j, k, scratch.even);
            fine.rows.residual(fine, 1, j, k, scratch.odd);
        };
        return fine.reading(CpuLevel.X, (j, k, scratch) -> {
            if (endsAggregate(j, k)) {
                sum(residual, join, j / join.y(), k / join.z(), scratch);
                store(
                        coarse.data,
                        CpuLevel.F * coarse.storage.field + coarse.storage.at(0, j / join.y(), k / join.z()),
                        scratch);
            }
        });
    }

    /** x += the coarse x of the cell's aggregate. It must be a wavefront's first pass, as it writes a row ahead. */
    Pass prolong() {
        return Pass.pointwise((j, k, scratch) -> {
            if (j % join.y() == 0 && k % join.z() == 0) {
                prolong(j, k, scratch);
            }
        });
    }

    /** Builds the coarse matrix from the fine. */
    void coarsen(Wavefront wavefront) {
        LevelMatrix matrix = coarse.matrix;
        matrix.build(fine.matrix.repeated().joined(coarse.storage, join), wavefront, (row, plane, scratch) -> {
            sum(stored(LevelMatrix.M), join, row, plane, scratch);
            store(matrix.data, matrix.cell(LevelMatrix.M, 0, row, plane), scratch);
            discountWalls(row, plane, scratch.row);
            for (Axis axis : Axis.ALL) {
                if (coarse.storage.shape.hasFaces(axis)) {
                    coarsenFaces(axis, row, plane, scratch);
                }
            }
        });
    }

    /** Lowers each coarse m in a row by the discounts of its aggregate's inner faces, but never by more than half. */
    private void discountWalls(int row, int plane, float[] discounts) {
        RowLayout s = fine.storage;
        // Joined columns share a discount. Others have one each, and the odd ones' come second.
        int oddFrom = join.x() == 2 ? 0 : s.count(0);
        Arrays.fill(discounts, 0, coarse.storage.nx, 0);
        for (int k = plane * join.z(); k < Math.min(s.nz, (plane + 1) * join.z()); k++) {
            for (int j = row * join.y(); j < Math.min(s.ny, (row + 1) * join.y()); j++) {
                for (int parity = 0; parity < 2; parity++) {
                    int at = fine.matrix.at(parity, j, k);
                    if (parity == 1 && join.x() == 2) {
                        discount(at, at + s.west(1), LevelMatrix.KX, s.count(1), discounts, 0);
                    }
                    if (j > row * join.y()) {
                        discount(
                                at,
                                fine.matrix.at(parity, j - 1, k),
                                LevelMatrix.KY,
                                s.count(parity),
                                discounts,
                                parity * oddFrom);
                    }
                    if (k > plane * join.z()) {
                        discount(
                                at,
                                fine.matrix.at(parity, j, k - 1),
                                LevelMatrix.KZ,
                                s.count(parity),
                                discounts,
                                parity * oddFrom);
                    }
                }
            }
        }
        for (int column = 0; column < coarse.storage.nx; column++) {
            float discount = discounts[join.x() == 2 ? column : (column & 1) * oddFrom + column / 2];
            if (discount != 0) {
                float[] data = coarse.matrix.data;
                int at = coarse.matrix.cell(LevelMatrix.M, column, row, plane);
                data[at] = Math.max(data[at] - discount, 0.5f * data[at]);
            }
        }
    }

    /** Adds the discounts of the low faces of a half-row across one axis. */
    private void discount(int at, int neighbour, int faces, int count, float[] discounts, int first) {
        float[] data = fine.matrix.data;
        int m = LevelMatrix.M * fine.matrix.slot;
        int k = at + faces * fine.matrix.slot;
        for (int i = 0; i < count; i++) {
            float excess = Math.abs(data[m + at + i] - data[m + neighbour + i]);
            float conductance = data[k + i];
            if (excess > conductance) {
                discounts[first + i] += Math.min(excess - conductance, Math.min(0.5f * excess, 4 * conductance));
            }
        }
    }

    private void coarsenFaces(Axis axis, int row, int plane, ThreadScratch scratch) {
        LevelMatrix matrix = coarse.matrix;
        int slot = LevelMatrix.KX + axis.ordinal();
        sum(stored(slot), join.with(axis, 1), row, plane, scratch);
        store(matrix.data, matrix.cell(slot, 0, row, plane), scratch);
        // Joined cells lie twice as far apart, but for the last, which may be short.
        RowLayout s = coarse.storage;
        float usual = 1f / join.get(axis);
        float last = lastFaceWeights[axis.ordinal()];
        boolean isLastRow = axis == Axis.Y ? row == s.ny - 1 : axis == Axis.Z && plane == s.nz - 1;
        int end = matrix.cell(slot, s.nx - 1, row, plane);
        float endSum = matrix.data[end];
        for (int parity = 0; parity < 2; parity++) {
            int at = matrix.cell(slot, parity, row, plane);
            for (int i = at, to = at + s.count(parity); i < to; i++) {
                matrix.data[i] *= isLastRow ? last : usual;
            }
        }
        if (axis == Axis.X) {
            matrix.data[end] = endSum * last;
        }
    }

    private Source stored(int slot) {
        RowLayout s = fine.storage;
        return (j, k, scratch) -> {
            System.arraycopy(fine.matrix.data, fine.matrix.cell(slot, 0, j, k), scratch.even, 0, s.count(0));
            System.arraycopy(fine.matrix.data, fine.matrix.cell(slot, 1, j, k), scratch.odd, 0, s.count(1));
        };
    }

    private boolean endsAggregate(int j, int k) {
        return (join.y() == 1 || (j & 1) == 1 || j == fine.storage.ny - 1)
                && (join.z() == 1 || (k & 1) == 1 || k == fine.storage.nz - 1);
    }

    /** Sums the first {@code taken} cells of each aggregate in a coarse row. Columns not joined stay in two halves. */
    private void sum(Source source, Index taken, int row, int plane, ThreadScratch scratch) {
        RowLayout s = fine.storage;
        int count = s.count(0);
        Arrays.fill(scratch.evenSums, 0, count, 0);
        if (join.x() == 1) {
            Arrays.fill(scratch.oddSums, 0, count, 0);
        }
        for (int k = plane * join.z(); k < Math.min(s.nz, plane * join.z() + taken.z()); k++) {
            for (int j = row * join.y(); j < Math.min(s.ny, row * join.y() + taken.y()); j++) {
                source.fill(j, k, scratch);
                scratch.odd[s.count(1)] = 0;
                if (taken.x() == 2) {
                    fine.rows.add(scratch.even, 0, scratch.even, 0, scratch.odd, 0, count);
                } else if (join.x() == 1) {
                    fine.rows.add(scratch.oddSums, 0, scratch.oddSums, 0, scratch.odd, 0, count);
                }
                fine.rows.add(scratch.evenSums, 0, scratch.evenSums, 0, scratch.even, 0, count);
            }
        }
    }

    /** Keeps the sums as a coarse row, given where its even half is to go. */
    private void store(float[] data, int even, ThreadScratch scratch) {
        RowLayout s = coarse.storage;
        if (join.x() == 2) {
            s.split(scratch.evenSums, 0, data, even);
        } else {
            System.arraycopy(scratch.evenSums, 0, data, even, s.count(0));
            System.arraycopy(scratch.oddSums, 0, data, even - s.half, s.count(1));
        }
    }

    private void prolong(int row, int plane, ThreadScratch scratch) {
        RowLayout s = fine.storage;
        int from = coarse.storage.at(0, row / join.y(), plane / join.z());
        float[] source = coarse.data;
        int even = from;
        int odd = from - coarse.storage.half;
        if (join.x() == 2) {
            source = scratch.even;
            for (int i = 0, count = coarse.storage.count(0); i < count; i++) {
                source[2 * i] = coarse.data[even + i];
                source[2 * i + 1] = coarse.data[odd + i];
            }
            // What runs over into the padding must be zero, or it would pile up there.
            Arrays.fill(source, s.count(0), s.half, 0);
            even = 0;
            odd = 0;
        }
        for (int k = plane; k < Math.min(s.nz, plane + join.z()); k++) {
            for (int j = row; j < Math.min(s.ny, row + join.y()); j++) {
                int at = s.at(0, j, k);
                fine.rows.add(fine.data, at, fine.data, at, source, even, s.count(0));
                fine.rows.add(fine.data, at - s.half, fine.data, at - s.half, source, odd, s.count(1));
                fine.clearOverrun(CpuLevel.X, j, k);
            }
        }
    }
}
