package samovar.physics.heat;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import samovar.chunk.CheckpointState;
import samovar.chunk.Chunks;
import samovar.device.Field;

/**
 * Anderson's acceleration of an iteration that proposes a change f at each x. It remembers the last few moves Δx and the
 * turns Δf that they caused, and finds the weights γ under which f − Σ γ Δf is least. The next move is that of the plain
 * iteration from x − Σ γ Δx. This is the driver's part; the vectors are fields.
 */
final class Anderson implements Serializable {
    private static final long serialVersionUID = 1;

    /** An older turn is forgotten if less than this share of its square is not in the newer ones. */
    private static final double INDEPENDENT = 1e-10;

    private final int depth;

    /** The places of the remembered pairs, the newest first. */
    private int[] remembered = {};

    /** Δf·Δf, by place. */
    private double[] products;

    Anderson(int depth) {
        this.depth = depth;
        products = new double[depth * depth];
    }

    static List<Field> fields(int depth) {
        return IntStream.range(0, depth)
                .boxed()
                .flatMap(place -> Stream.of(move(place), turn(place)))
                .toList();
    }

    static Field move(int place) {
        return Field.of("move-" + place);
    }

    static Field turn(int place) {
        return Field.of("turn-" + place);
    }

    int[] remembered() {
        return remembered.clone();
    }

    /** Makes room for a new pair, which comes first among those remembered. */
    void open() {
        int[] kept = Arrays.copyOf(remembered, Math.min(remembered.length, depth - 1));
        int free = IntStream.range(0, depth)
                .filter(place -> IntStream.of(kept).noneMatch(used -> used == place))
                .min()
                .orElseThrow();
        remembered = IntStream.concat(IntStream.of(free), IntStream.of(kept)).toArray();
    }

    /** Takes the newest turn's product with each remembered one. */
    void learn(IntToDoubleFunction product) {
        for (int n = 0; n < remembered.length; n++) {
            products[remembered[0] * depth + remembered[n]] = product.applyAsDouble(n);
            products[remembered[n] * depth + remembered[0]] = product.applyAsDouble(n);
        }
    }

    /** Keeps so many of the newest pairs. */
    void keepNewest(int count) {
        remembered = Arrays.copyOf(remembered, Math.min(count, remembered.length));
    }

    /** Solves the normal equations by Cholesky's method, given f's product with each turn. Older pairs may be dropped. */
    double[] weights(IntToDoubleFunction along) {
        double[][] lower = new double[remembered.length][remembered.length];
        double[] weights = new double[remembered.length];
        for (int row = 0; row < remembered.length; row++) {
            weights[row] = along.applyAsDouble(row);
            for (int column = 0; column <= row; column++) {
                double rest = products[remembered[row] * depth + remembered[column]];
                for (int n = 0; n < column; n++) {
                    rest -= lower[row][n] * lower[column][n];
                }
                lower[row][column] = column < row ? rest / lower[column][column] : Math.sqrt(rest);
                weights[row] -= column < row ? lower[row][column] * weights[column] : 0;
            }
            weights[row] /= lower[row][row];
            if (!(lower[row][row] * lower[row][row] > INDEPENDENT * products[remembered[row] * (depth + 1)])) {
                keepNewest(row);
            }
        }
        for (int row = remembered.length - 1; row >= 0; row--) {
            for (int n = row + 1; n < remembered.length; n++) {
                weights[row] -= lower[n][row] * weights[n];
            }
            weights[row] /= lower[row][row];
        }
        return Arrays.copyOf(weights, remembered.length);
    }

    void keep(Chunks chunks, CheckpointState checkpoint) {
        remembered = checkpoint.keepOr("remembered", remembered, new int[0]);
        products = checkpoint.keepOr("products", products, products);
        for (int place : remembered) {
            checkpoint.keepField("move_" + place, chunks, move(place));
            checkpoint.keepField("turn_" + place, chunks, turn(place));
        }
    }
}
