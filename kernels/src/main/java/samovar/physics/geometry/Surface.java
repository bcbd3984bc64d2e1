package samovar.physics.geometry;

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
 * @param coat the {@link Series} of any other materials on the way
 * @param foot the point of it, or of its plane, that is nearest the unknown
 */
@SuppressWarnings("ArrayRecordComponent")
public record Surface(Index cell, Index host, Facet facet, Place place, double distance, double[] coat, double[] foot) {
    /** Where it lies in its host. All but those on a wall of the grid meet void. */
    public enum Place {
        WALL,
        SIDE,
        WITHIN
    }

    /** Its host's cross-section through it, across the axis that it faces most. */
    public Brick section(Grid grid) {
        int across = Vector3.steepest(facet.normal());
        return Brick.of(grid, host).with(across, facet.point()[across], facet.point()[across]);
    }
}
