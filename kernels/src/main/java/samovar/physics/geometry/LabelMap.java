package samovar.physics.geometry;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import samovar.chunk.Chunk;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.grid.Box;

/** A field of labels that the host has painted, and which labels are to be found in the window. */
public final class LabelMap {
    private final Chunk chunk;
    private final Field field;
    private final BitSet present = new BitSet();

    /** Its maker writes every cell of the window. */
    LabelMap(Chunk chunk, Field field) {
        this.chunk = chunk;
        this.field = field;
    }

    /** The place after the run of one label that starts at {@code from}, and no further than {@code to}. */
    public static int endOfRun(char[] labels, int from, int to) {
        int same = Arrays.mismatch(labels, from, to - 1, labels, from + 1, to);
        return same < 0 ? to : from + same + 1;
    }

    public IntStream present() {
        return present.stream();
    }

    /** Each cell's value by its label. The function is asked only about those that are present. */
    public Expression lookUp(IntToDoubleFunction ofLabel) {
        double[] table = new double[present.length()];
        Arrays.fill(table, ofLabel.applyAsDouble(present.nextSetBit(0)));
        present().forEach(label -> table[label] = ofLabel.applyAsDouble(label));
        return field.lookUp(table);
    }

    /** Over a box in one piece of the window. Several threads may ask at once. */
    public char[] read(Box box) {
        return chunk.readLabels(field, box);
    }

    /** Paints the window a tile at a time, several at once. */
    void paint(Function<Box, char[]> painter) {
        chunk.window().pieces().stream()
                .flatMap(piece -> Chunk.labelTiles(piece.box()).stream())
                .toList()
                .parallelStream()
                .forEach(tile -> write(tile, painter.apply(tile)));
    }

    /** Several threads may write at once. */
    void write(Box tile, char[] labels) {
        chunk.writeLabels(field, tile, labels);
        BitSet seen = new BitSet();
        for (int at = 0; at < labels.length; at = endOfRun(labels, at, labels.length)) {
            seen.set(labels[at]);
        }
        synchronized (present) {
            present.or(seen);
        }
    }
}
