package samovar.device.cpu;

import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.device.Plan;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.reduce.ExactSum;
import samovar.reduce.Extreme;
import samovar.reduce.Ranking;

/** Evaluates expressions on a chunk's fields, a {@link CellBatch} at a time and on several threads. */
final class CpuExpressions {
    /** Below this, handing work to another thread costs more than it saves. */
    private static final int CELLS_PER_THREAD = 1 << 15;

    /** Works on a batch that covers a tile, and adds to what its thread has found so far. */
    @FunctionalInterface
    private interface TileWork<T> {
        void run(CellBatch batch, Box tile, T found);
    }

    private final CpuFields fields;
    private final Plan plan;
    private final int threads;

    CpuExpressions(CpuFields fields, Plan plan, int threads) {
        this.fields = fields;
        this.plan = plan;
        this.threads = threads;
    }

    double[] read(Expression expression, Box box) {
        double[] values = new double[box.length()];
        forEachTile(box, () -> values, (batch, tile, out) -> {
            double[] found = batch.evaluate(expression);
            batch.forEachRun((i, j, k, place, count) -> {
                for (int n = 0, at = box.offset(i, j, k); n < count; n++) {
                    out[at + 2 * n] = found[place + n];
                }
            });
        });
        return values;
    }

    void assign(Field field, Expression expression, Box box) {
        forEachTile(box, () -> field, (batch, tile, target) -> batch.assign(target, expression));
        fields.noteChange(field, box);
    }

    /** The cells of a run that lie in one block are added plainly, and those sums exactly. */
    List<ExactSum> sums(List<Expression> expressions, Box box) {
        int block = plan.block().x();
        int origin = plan.own().lo().x();
        Supplier<ExactSum[]> zeros =
                () -> expressions.stream().map(any -> new ExactSum()).toArray(ExactSum[]::new);
        List<ExactSum[]> parts = forEachTile(box, zeros, (batch, tile, sums) -> {
            for (int n = 0; n < sums.length; n++) {
                double[] terms = batch.evaluate(expressions.get(n));
                ExactSum sum = sums[n];
                batch.forEachRun((i, j, k, place, count) -> {
                    int to = (block - (i - origin) % block + 1) / 2;
                    for (int from = 0; from < count; from = to, to += block / 2) {
                        sum.add(RegisterLoops.sum(terms, place + from, place + Math.min(to, count)));
                    }
                });
            }
        });
        return merged(parts, ExactSum::merge);
    }

    List<Extreme> maxima(List<Expression> expressions, Box box) {
        Extreme least = new Extreme(Double.NEGATIVE_INFINITY, box.lo());
        Supplier<Extreme[]> none = () -> expressions.stream().map(any -> least).toArray(Extreme[]::new);
        List<Extreme[]> parts = forEachTile(box, none, (batch, tile, maxima) -> {
            for (int n = 0; n < maxima.length; n++) {
                double[] values = batch.evaluate(expressions.get(n));
                // A thread's tiles come in storage order, so only a larger value can win.
                if (RegisterLoops.exceeds(values, batch.cells(), maxima[n].value())) {
                    maxima[n] = maxima[n].merge(largest(batch, tile, values));
                }
            }
        });
        return merged(parts, Extreme::merge);
    }

    double[] gather(Expression expression, int[] cells) {
        double[] values = new double[cells.length];
        int nx = fields.layout.nx;
        int ny = fields.layout.ny;
        CellBatch batch = new CellBatch(fields, Math.min(cells.length, CellBatch.MOST_CELLS));
        for (int from = 0; from < cells.length; from += batch.cells()) {
            batch.clear();
            for (int n = from; n < Math.min(cells.length, from + CellBatch.MOST_CELLS); n++) {
                batch.add(cells[n] % nx, cells[n] / nx % ny, cells[n] / nx / ny, 1);
            }
            System.arraycopy(batch.evaluate(expression), 0, values, from, batch.cells());
        }
        return values;
    }

    void scatterAdd(Field field, int[] cells, double[] values) {
        CpuFields.Place to = fields.place(field);
        RowLayout layout = fields.layout;
        for (int n = 0; n < cells.length; n++) {
            int row = cells[n] / layout.nx;
            to.data()[to.offset() + layout.cell(cells[n] % layout.nx, row % layout.ny, row / layout.ny)] += values[n];
        }
        fields.noteChange(field, plan.shape().box());
    }

    private static Extreme largest(CellBatch batch, Box tile, double[] values) {
        double[] most = {Double.NEGATIVE_INFINITY};
        int[] first = {0};
        batch.forEachRun((i, j, k, place, count) -> {
            int best = place;
            for (int n = place + 1; n < place + count && !Double.isNaN(values[best]); n++) {
                best = values[n] <= values[best] ? best : n;
            }
            int at = tile.offset(i, j, k) + 2 * (best - place);
            double value = values[best] + 0.0;
            if (!Ranking.LARGEST_FIRST.keeps(most[0], value, () -> first[0] - at)) {
                most[0] = value;
                first[0] = at;
            }
        });
        return new Extreme(most[0], tile.cell(first[0]));
    }

    /** Shares a box out in stretches of tiles, and returns what each thread found. No tile cuts a block's row. */
    private <T> List<T> forEachTile(Box box, Supplier<T> start, TileWork<T> work) {
        if (box.isEmpty()) {
            return List.of();
        }
        boolean cutsRows = box.size().x() > CellBatch.MOST_CELLS;
        int ahead = cutsRows
                ? Math.floorMod(box.lo().x() - plan.own().lo().x(), plan.block().x())
                : 0;
        Box aligned = box.with(Axis.X, box.lo().x() - ahead, box.hi().x());
        Index size = aligned.slabSize(CellBatch.MOST_CELLS);
        Box lattice = Box.of(aligned.size().ceilDiv(size));
        int shares = (int) Math.max(1, Math.min(threads, box.cells() / CELLS_PER_THREAD));
        IntFunction<T> share = thread -> {
            T found = start.get();
            CellBatch batch = new CellBatch(fields, (int) Math.min(box.cells(), CellBatch.MOST_CELLS));
            for (long n = lattice.cells() * thread / shares; n < lattice.cells() * (thread + 1) / shares; n++) {
                Box tile = Box.of(size)
                        .shift(aligned.lo().plus(lattice.cell((int) n).times(size)))
                        .intersect(box);
                batch.cover(tile);
                work.run(batch, tile, found);
            }
            return found;
        };
        return shares == 1
                ? List.of(share.apply(0))
                : IntStream.range(0, shares).parallel().mapToObj(share).toList();
    }

    private static <T> List<T> merged(List<T[]> parts, BinaryOperator<T> merge) {
        return IntStream.range(0, parts.get(0).length)
                .mapToObj(n -> parts.stream().map(part -> part[n]).reduce(merge).orElseThrow())
                .toList();
    }
}
