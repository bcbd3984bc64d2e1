package samovar.physics.geometry;

import java.util.Arrays;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * Layers and contacts that heat passes one after another. It is kept as pairs of numbers, free of any conductivity: what
 * resists, and the length or weight with which it does.
 */
public final class SeriesPath {
    /** In place of a material: that of the cell's own unknown. */
    public static final int OWN = -1;

    /** In place of a material: that of the unknown on the other side of a face. */
    public static final int BEYOND = -2;

    /** Contacts are numbered down from here, by their two materials. */
    private static final long FIRST_CONTACT = -3;

    private static final int MATERIAL_BITS = 16;

    /** What gives a series its resistance. */
    public interface Resistances {
        double conductivity(int material);

        /** In m² K/W. */
        double ofContact(int first, int second);
    }

    private double[] terms = new double[4];
    private int size;

    /** In m² K/W, of the pairs in a stretch of an array. */
    public static double resistance(double[] terms, int from, int to, Resistances resistances) {
        double sum = 0;
        for (int n = from; n < to; n += 2) {
            long pair = FIRST_CONTACT - (long) terms[n];
            sum += pair < 0
                    ? terms[n + 1] / Math.abs(resistances.conductivity((int) terms[n]))
                    : terms[n + 1] * resistances.ofContact((int) (pair >> MATERIAL_BITS), (char) pair);
        }
        return sum;
    }

    /** The material of the first layer, if there is one. */
    public static OptionalInt firstMaterial(double[] terms) {
        return IntStream.range(0, terms.length / 2)
                .map(n -> (int) terms[2 * n])
                .filter(code -> code >= 0)
                .findFirst();
    }

    SeriesPath layer(int material, double length) {
        return length > 0 ? add(material, length) : this;
    }

    /** Crossed at an angle with this cosine to its normal, a contact has that share of the area that it seems to have. */
    SeriesPath contact(PlacedModel placed, int first, int second, double cosine) {
        return placed.contactResistance(first, second) > 0
                ? add(
                        (double) (FIRST_CONTACT - ((long) first << MATERIAL_BITS | second)),
                        1 / Math.max(CutCell.NOTHING, Math.abs(cosine)))
                : this;
    }

    double[] terms() {
        return Arrays.copyOf(terms, size);
    }

    private SeriesPath add(double code, double weight) {
        terms = size == terms.length ? Arrays.copyOf(terms, 2 * size) : terms;
        terms[size++] = code;
        terms[size++] = weight;
        return this;
    }
}
