package samovar.physics.gridding;

import java.util.Comparator;
import java.util.function.BooleanSupplier;

/**
 * A plane across an axis that may need a line.
 *
 * @param slack a line this close to it is on it
 * @param weight how much it matters: its area over the thickness of its shape, or of a cell if that is less
 * @param counts whether it needs the line, which may take some work to tell
 */
record FlatFace(int axis, double position, double slack, double weight, BooleanSupplier counts) {
    static final Comparator<FlatFace> HEAVIEST_FIRST = Comparator.comparingDouble(face -> -face.weight);

    boolean isAt(double other) {
        return Math.abs(other - position) <= slack;
    }
}
