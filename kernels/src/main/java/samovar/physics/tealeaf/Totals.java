package samovar.physics.tealeaf;

import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.device.Field;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.reduce.ExactSum;
import samovar.reduce.Extreme;
import samovar.reduce.Summary;

/**
 * Σρ, Σu, Σu at time 0, Σρu and the extremes of u. Each row is summed plainly within one
 * {@linkplain samovar.grid.Shape#block block} and exactly across blocks. No chunk or tile cuts a block's row, so the bits do not depend on the layout.
 */
record Totals(ExactSum density, ExactSum u, ExactSum initialU, ExactSum densityTimesU, Extreme max, Extreme min)
        implements Summary<Totals> {
    static Totals of(Chunks chunks, TeaLeafProblem problem) {
        return chunks.apply(chunk -> of(chunk, problem));
    }

    private static Totals of(Chunk chunk, TeaLeafProblem problem) {
        Painter painter = new Painter(problem.grid(), problem.states());
        int block = problem.grid().shape().block().x();
        return chunk.ownTiles().parallelStream()
                .map(tile -> {
                    double[] density = new double[tile.length()];
                    painter.paint(tile, State::density, density);
                    double[] initial = new double[tile.length()];
                    painter.paint(tile, State::u, initial);
                    return of(tile, block, density, initial, chunk.read(Field.U, tile));
                })
                .reduce(Totals::merge)
                .orElseThrow();
    }

    private static Totals of(Box tile, int block, double[] density, double[] initial, double[] u) {
        Totals totals = new Totals(
                new ExactSum(),
                new ExactSum(),
                new ExactSum(),
                new ExactSum(),
                largest(tile, u, 1),
                largest(tile, u, -1));
        int width = tile.size().x();
        for (int row = 0; row < u.length; row += width) {
            for (int from = 0; from < width; from += block) {
                totals.add(density, initial, u, row + from, row + Math.min(width, from + block));
            }
        }
        return totals;
    }

    private void add(double[] densities, double[] initial, double[] values, int from, int to) {
        double densitySum = 0;
        double uSum = 0;
        double initialSum = 0;
        double productSum = 0;
        for (int at = from; at < to; at++) {
            densitySum += densities[at];
            uSum += values[at];
            initialSum += initial[at];
            productSum += densities[at] * values[at];
        }
        density.add(densitySum);
        u.add(uSum);
        initialU.add(initialSum);
        densityTimesU.add(productSum);
    }

    /** The cell where {@code sign}·u is largest, in the order that {@link Extreme} uses. */
    private static Extreme largest(Box tile, double[] u, double sign) {
        int best = 0;
        double largest = sign * u[0];
        for (int at = 1; at < u.length; at++) {
            if (Double.compare(sign * u[at], largest) > 0) {
                best = at;
                largest = sign * u[at];
            }
        }
        Index size = tile.size();
        int row = best / size.x();
        return new Extreme(u[best], tile.lo().plus(new Index(best % size.x(), row % size.y(), row / size.y())));
    }

    /** The walls insulate, so Σu should stay as it was. This is the share by which it has not. */
    double imbalance() {
        double drift = u.value() - initialU.value();
        return drift == 0 ? 0 : Math.abs(drift / initialU.value());
    }

    @Override
    public Totals merge(Totals other) {
        return new Totals(
                density.merge(other.density),
                u.merge(other.u),
                initialU.merge(other.initialU),
                densityTimesU.merge(other.densityTimesU),
                max.max(other.max),
                min.min(other.min));
    }
}
