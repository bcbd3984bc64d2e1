package samovar.physics.shape;

import samovar.grid.Side;

/**
 * A small piece of a surface, taken as flat.
 *
 * @param point on the surface, near the piece's middle
 * @param normal of length 1, pointing out
 */
@SuppressWarnings("ArrayRecordComponent")
public record Facet(double area, double[] point, double[] normal) {
    /** How far a point lies behind its plane. */
    public double depth(double[] of) {
        return Vector3.dot(normal, Vector3.plus(point, -1, of));
    }

    public Facet part(double share) {
        return share == 1 ? this : new Facet(share * area, point, normal);
    }

    /** The same piece, seen from its other side. */
    public Facet flipped() {
        return new Facet(area, point, Vector3.times(normal, -1));
    }

    /** The side of a cell that it faces most. */
    public Side side() {
        return Side.ALL.get(sideIndex());
    }

    /** The same, by its place in {@link Side#ALL}. */
    public int sideIndex() {
        int axis = Vector3.steepest(normal);
        return 2 * axis + (normal[axis] > 0 ? 1 : 0);
    }
}
