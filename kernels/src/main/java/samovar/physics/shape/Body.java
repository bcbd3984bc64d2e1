package samovar.physics.shape;

import java.util.List;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.grid.Side;

/** A solid at one place. Its answers depend on their arguments alone, and several threads may ask at once. */
public interface Body {
    /** The place of the volume's share in a {@link Section}, after those of the six sides. */
    int VOLUME = 6;

    /** Takes the cells that a body reaches, a row at a time. */
    interface RowVisitor {
        /** The cells from {@code from} up to {@code to} are wholly inside. */
        void inside(int from, int to, int j, int k);

        /** The surface passes through this cell. */
        void cut(int i, int j, int k);
    }

    /**
     * What a brick holds of a body.
     *
     * @param shares of each of the brick's sides, seen from within it and in the order of {@link Side#ALL}; then of its volume
     * @param facets the surface inside the brick
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Section(double[] shares, List<Facet> facets) {}

    /** Where a line meets the surface, and the normal there, of length 1 and pointing either way. */
    @SuppressWarnings("ArrayRecordComponent")
    record Crossing(double at, double[] normal) {}

    /** Its surface is known to this distance. */
    double slack();

    void scan(Grid grid, Box cells, RowVisitor visitor);

    Section section(Brick brick);

    /** Those of the whole line through a point along an axis, in rising order: in, out, in, and so on. */
    List<Crossing> cross(int axis, double[] point);

    default boolean contains(double[] point) {
        int passed = 0;
        for (Crossing crossing : cross(0, point)) {
            passed += crossing.at < point[0] ? 1 : 0;
        }
        return passed % 2 == 1;
    }
}
