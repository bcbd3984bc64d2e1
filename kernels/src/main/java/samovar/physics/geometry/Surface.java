package samovar.physics.geometry;

import samovar.grid.Axis;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.physics.shape.Brick;
import samovar.physics.shape.Facet;
import samovar.physics.shape.Vector3;

/**
 * A piece of the solid's surface, in or beside a cut cell, as a cell's unknown sees it.
 *
 * @param cell the one whose unknown it exchanges heat with
 * @param host the one that it lies in
 * @param distance from the unknown, through the unknown's own material
 * @param coat the {@link SeriesPath} of any other materials on the way
 */
@SuppressWarnings("ArrayRecordComponent")
public record Surface(Index cell, Index host, Facet facet, Place place, double distance, double[] coat) {
    /** Where it lies in its host. All but those on a wall of the grid meet void. */
    public enum Place {
        WALL,
        SIDE,
        WITHIN
    }

    /** The point of it, or of its plane, that is nearest its cell's centre. Across a seam, that is the cell's copy. */
    public double[] foot(Grid grid) {
        if (place != Place.WITHIN) {
            return facet.point();
        }
        double[] centre = Brick.of(grid, cell).centre();
        for (Axis axis : grid.axes()) {
            int apart = host.get(axis) - cell.get(axis);
            centre[axis.ordinal()] +=
                    Math.abs(apart) > 1 ? Integer.signum(apart) * Brick.of(grid).length(axis.ordinal()) : 0;
        }
        return Vector3.plus(centre, facet.depth(centre), facet.normal());
    }

    /** Its host's cross-section through it, across the axis that it faces most. */
    public Brick section(Grid grid) {
        int across = Vector3.steepest(facet.normal());
        return Brick.of(grid, host).with(across, facet.point()[across], facet.point()[across]);
    }
}
