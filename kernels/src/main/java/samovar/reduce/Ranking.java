package samovar.reduce;

import java.util.function.IntSupplier;

/**
 * The one order of located extremes: NaN first, so that it is never hidden, then by value, then by place. All NaNs are
 * level, and −0 is less than +0. The order is total if that of the places is, so merges may come in any order.
 */
public enum Ranking {
    LARGEST_FIRST,
    SMALLEST_FIRST;

    /**
     * Whether {@code value} holds its own against {@code rival}.
     *
     * @param places asked on a tie only: positive if the rival's place comes first
     */
    public boolean keeps(double value, double rival, IntSupplier places) {
        // Double.compare puts NaN above everything, and negation leaves it there.
        int order = this == LARGEST_FIRST ? Double.compare(value, rival) : Double.compare(-value, -rival);
        return order > 0 || (order == 0 && places.getAsInt() <= 0);
    }
}
