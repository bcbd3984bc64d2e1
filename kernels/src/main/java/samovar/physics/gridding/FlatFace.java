package samovar.physics.gridding;

/**
 * A plane across an axis, in which the material changes.
 *
 * @param slack a line this close to it is on it
 * @param weight how much it matters: its area over the thickness of its shape, or of a cell if that is less
 */
record FlatFace(int axis, double position, double slack, double weight) {
    boolean isAt(double other) {
        return Math.abs(other - position) <= slack;
    }

    FlatFace weighing(double other) {
        return new FlatFace(axis, position, slack, other);
    }
}
