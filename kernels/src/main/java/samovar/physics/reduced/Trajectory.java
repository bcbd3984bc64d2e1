package samovar.physics.reduced;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The states of a reduced model after each of some rows of its traces. A mode is solved exactly between two rows, where its
 * input is a straight line. Rows are held in tiles that fit the cache, as an array over time for each mode.
 */
final class Trajectory {
    static final int TILE = 256;

    /** Rows whose spacing differs by less than this share, which is rounding, take the same step. */
    private static final double SAME_STEP = 1e-8;

    /** Each mode's state or input over some rows. */
    private record Tile(int first, List<double[]> modes) {}

    private final double[] times;
    private final List<Tile> tiles;
    private final double[] integrals;

    /**
     * Runs from the row {@code from} to the row {@code to}.
     *
     * @param means what is taken from each trace to give its input
     */
    Trajectory(StateSpace model, double[] start, TraceProblem problem, double[] means, int from, int to) {
        times = Arrays.copyOfRange(problem.rows(), from, to + 1);
        List<List<Tile>> inputs = IntStream.range(0, (to - from + TILE - 1) / TILE)
                .parallel()
                .mapToObj(n -> inputs(model, problem.traces(), means, n * TILE))
                .toList();
        tiles = inputs.stream().map(pair -> pair.get(0)).toList();
        integrals = IntStream.range(0, model.order())
                .parallel()
                .mapToDouble(k -> advance(k, model.rates()[k], start[k], inputs))
                .toArray();
    }

    int rows() {
        return times.length - 1;
    }

    /** At the end of one of its rows. */
    double time(int row) {
        return times[row + 1];
    }

    double[] state(int row) {
        return tiles.get(row / TILE).modes.stream()
                .mapToDouble(mode -> mode[row % TILE])
                .toArray();
    }

    /** Of each mode, over all its time. */
    double[] integrals() {
        return integrals;
    }

    /** For each of some sums of the modes, its value after every row. */
    List<double[]> read(List<double[]> sums) {
        List<double[]> values = sums.stream().map(sum -> new double[rows()]).toList();
        tiles.parallelStream().forEach(tile -> {
            List<double[]> parts = Dense.product(sums, tile.modes);
            for (int n = 0; n < parts.size(); n++) {
                System.arraycopy(parts.get(n), 0, values.get(n), tile.first, parts.get(n).length);
            }
        });
        return values;
    }

    /** Each mode's states over the rows of each tile. */
    List<List<double[]>> tiles() {
        return tiles.stream().map(Tile::modes).toList();
    }

    /** Each mode's input at the start of each row of a tile, and at its end. */
    private List<Tile> inputs(StateSpace model, List<PowerTrace> traces, double[] means, int first) {
        int count = Math.min(TILE, rows() - first);
        double[][] early = new double[traces.size() + 1][count];
        double[][] late = new double[traces.size() + 1][count];
        for (int n = 0; n < traces.size(); n++) {
            traces.get(n).sample(times, first, means[n], early[n], late[n]);
        }
        Arrays.fill(early[traces.size()], 1);
        Arrays.fill(late[traces.size()], 1);
        Tile atStart = inModes(model, first, early);
        return List.of(atStart, Arrays.deepEquals(early, late) ? atStart : inModes(model, first, late));
    }

    private static Tile inModes(StateSpace model, int first, double[][] inputs) {
        return new Tile(first, Dense.product(model.inputs(), List.of(inputs)));
    }

    /** Puts a mode's states in the place of its inputs, and returns its integral over time. */
    private double advance(int mode, double rate, double start, List<List<Tile>> inputs) {
        double z = start;
        double integral = 0;
        double dt = 0;
        double[] phi = new double[4];
        for (List<Tile> pair : inputs) {
            double[] early = pair.get(0).modes.get(mode);
            double[] late = pair.get(1).modes.get(mode);
            for (int at = 0, row = pair.get(0).first; at < early.length; at++, row++) {
                if (Math.abs(times[row + 1] - times[row] - dt) > SAME_STEP * dt) {
                    dt = times[row + 1] - times[row];
                    setPhi(rate * dt, phi);
                }
                double rise = late[at] - early[at];
                integral += dt * (phi[1] * z + dt * (phi[2] * early[at] + phi[3] * rise));
                z = phi[0] * z + dt * (phi[1] * early[at] + phi[2] * rise);
                early[at] = z;
            }
        }
        return integral;
    }

    /** φ₀ = exp(−x), and φₙ₊₁ = (1/n! − φₙ) / x. That cancels for a small x, where φ₃ comes from its series. */
    private static void setPhi(double x, double[] phi) {
        if (x > 0.5) {
            phi[0] = StrictMath.exp(-x);
            phi[1] = (1 - phi[0]) / x;
            phi[2] = (1 - phi[1]) / x;
            phi[3] = (0.5 - phi[2]) / x;
            return;
        }
        double series = 1;
        for (int n = 15; n > 3; n--) {
            series = 1 - x * series / n;
        }
        phi[3] = series / 6;
        phi[2] = 0.5 - x * phi[3];
        phi[1] = 1 - x * phi[2];
        phi[0] = 1 - x * phi[1];
    }
}
