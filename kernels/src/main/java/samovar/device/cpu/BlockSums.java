package samovar.device.cpu;

import java.util.Arrays;
import samovar.device.Plan;
import samovar.device.Products;
import samovar.device.cpu.Wavefront.Pass;
import samovar.grid.Box;
import samovar.reduce.ExactSum;

/**
 * Sums over the own cells, as passes of a wavefront. Their shape depends on neither the threads nor the vector width:
 * each column of 2x2x2 cells is summed in storage order, then the columns of a block's width in four accumulators, and
 * those sums are added exactly.
 */
final class BlockSums {
    /** Adds the terms of the own cells in one half-row to the scratch's column sums. */
    @FunctionalInterface
    private interface Terms {
        void add(int parity, int j, int k, ThreadScratch scratch);
    }

    /** Adds the terms of two sums, for the cells of a half-row from {@code at} on, to their column sums. */
    @FunctionalInterface
    interface PairTerms {
        void add(int at, int west, int count, double[] first, double[] second);
    }

    private final Box own;
    private final int blockColumns;
    private final int firstColumn;
    private final int columns;
    private final Wavefront wavefront;

    BlockSums(Plan plan, Wavefront wavefront) {
        this.own = plan.own();
        this.blockColumns = plan.block().x() / 2;
        this.firstColumn = own.lo().x() / 2;
        this.columns = (own.size().x() + 1) / 2;
        this.wavefront = wavefront;
    }

    /** The pass that sums the squares of a field, for {@link #takeSquares}. */
    Pass squares(RowLayout s, CpuFields.Place field, Rows rows) {
        Terms terms = (parity, j, k, scratch) -> {
            double last = scratch.columns[columns - 1];
            rows.addSquares(field.data(), field.offset() + s.at(parity, j, k) + firstColumn, columns, scratch.columns);
            if (lacksLast(parity)) {
                scratch.columns[columns - 1] = last;
            }
        };
        return Pass.pointwise((j, k, scratch) -> {
            if (endsColumn(j, k)) {
                Arrays.fill(scratch.columns, 0, columns, 0);
                addRows(terms, j, k, scratch);
                fold(scratch.columns, scratch.first);
            }
        });
    }

    /** The pass that sums f·x and x·A x on a level, for {@link #takeProducts}. */
    Pass products(CpuLevel level) {
        Terms terms = (parity, j, k, scratch) -> {
            float lastGamma = scratch.even[columns - 1];
            float lastDelta = scratch.odd[columns - 1];
            level.rows.addProducts(level, parity, j, k, firstColumn, columns, scratch);
            if (lacksLast(parity)) {
                scratch.even[columns - 1] = lastGamma;
                scratch.odd[columns - 1] = lastDelta;
            }
        };
        return level.reading(CpuLevel.X, (j, k, scratch) -> {
            if (endsColumn(j, k)) {
                Arrays.fill(scratch.even, 0, columns, 0);
                Arrays.fill(scratch.odd, 0, columns, 0);
                addRows(terms, j, k, scratch);
                fold(widen(scratch.even, scratch.columns), scratch.first);
                fold(widen(scratch.odd, scratch.columns), scratch.second);
            }
        });
    }

    /** The pass that takes two sums in double precision, for {@link #takeProducts}. */
    Wavefront.RowPass pairs(RowLayout s, PairTerms pair) {
        Terms terms = (parity, j, k, scratch) -> pair.add(
                s.at(parity, j, k) + firstColumn,
                s.west(parity),
                lacksLast(parity) ? columns - 1 : columns,
                scratch.columns,
                scratch.moreColumns);
        return (j, k, scratch) -> {
            if (endsColumn(j, k)) {
                Arrays.fill(scratch.columns, 0, columns, 0);
                Arrays.fill(scratch.moreColumns, 0, columns, 0);
                addRows(terms, j, k, scratch);
                fold(scratch.columns, scratch.first);
                fold(scratch.moreColumns, scratch.second);
            }
        };
    }

    ExactSum takeSquares() {
        return takeProducts().gamma();
    }

    Products takeProducts() {
        Products all = new Products(new ExactSum(), new ExactSum());
        for (ThreadScratch scratch : wavefront.scratch()) {
            all = all.merge(new Products(scratch.first, scratch.second));
            scratch.first = new ExactSum();
            scratch.second = new ExactSum();
        }
        return all;
    }

    /** Whether the last column has no cell in this half of the row. */
    private boolean lacksLast(int parity) {
        return (parity & own.hi().x()) == 1;
    }

    private boolean endsColumn(int j, int k) {
        return ends(j, own.lo().y(), own.hi().y())
                && ends(k, own.lo().z(), own.hi().z());
    }

    private static boolean ends(int index, int lo, int hi) {
        return index >= lo && index < hi && ((index & 1) == 1 || index == hi - 1);
    }

    private static void addRows(Terms terms, int lastRow, int lastPlane, ThreadScratch scratch) {
        for (int k = lastPlane & ~1; k <= lastPlane; k++) {
            for (int j = lastRow & ~1; j <= lastRow; j++) {
                terms.add(0, j, k, scratch);
                terms.add(1, j, k, scratch);
            }
        }
    }

    private double[] widen(float[] from, double[] to) {
        for (int i = 0; i < columns; i++) {
            to[i] = from[i];
        }
        return to;
    }

    private void fold(double[] terms, ExactSum sum) {
        for (int start = 0; start < columns; start += blockColumns) {
            sum.add(RegisterLoops.sum(terms, start, Math.min(columns, start + blockColumns)));
        }
    }
}
