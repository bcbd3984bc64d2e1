package samovar.physics.cells;

import java.util.Arrays;
import java.util.function.Function;
import samovar.chunk.Chunk;
import samovar.device.Field;
import samovar.grid.Box;

/**
 * When, and at what temperatures, terms are wanted. It is made inside a task.
 *
 * @param before whether a value that jumps at exactly this time is the one that ends there
 * @param u gives T − reference over a box in one piece of the window; only terms that depend on T ask
 */
public record State(double time, boolean before, double reference, Function<Box, double[]> u) {
    /** With the temperatures that the chunk holds. */
    public static State of(Chunk chunk, double time, boolean before, double reference) {
        return new State(time, before, reference, box -> chunk.read(Field.U, box));
    }

    /** At time 0, with one temperature everywhere. */
    static State uniform(double temperature) {
        return new State(0, false, temperature, box -> new double[box.length()]);
    }

    /** The same for boxes inside this one, which is read only once. */
    State within(Box outer) {
        double[] values = u.apply(outer);
        return new State(time, before, reference, box -> {
            double[] part = new double[box.length()];
            Box.copy(values, outer, part, box);
            return part;
        });
    }

    double[] temperatures(Box box) {
        double[] rises = u.apply(box);
        double[] temperatures = new double[rises.length];
        Arrays.setAll(temperatures, at -> reference + rises[at]);
        return temperatures;
    }
}
