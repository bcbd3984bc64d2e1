package samovar.physics.geometry;

import java.util.BitSet;
import java.util.List;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.grid.Side;
import samovar.physics.shape.Brick;
import samovar.physics.shape.Vector3;

/**
 * The faces of a window's solid cells on which a boundary acts, as a sparse list. It is in tiles, which share no cell
 * and so can be worked on at once.
 *
 * @param cells each cell that has such a face, once, by its place in an array over the window's local grid
 */
@SuppressWarnings("ArrayRecordComponent")
public record BoundaryFaces(int[] cells, List<Tile> tiles) {
    /**
     * The faces of some cells.
     *
     * @param firstCell the place in {@link #cells} of the first of those
     * @param groups by side and then by boundary, so that a cell's faces come in one order on any layout
     */
    public record Tile(Box box, int firstCell, List<Group> groups) {}

    /**
     * The faces that one boundary has on one side of some cells. Each array has an entry for each face.
     *
     * @param boundary its place in the model
     * @param places those of the faces' cells, in an array over {@code box}
     * @param cells those of the faces' cells in {@link BoundaryFaces#cells}, counted from the tile's first
     * @param areas the part of each face that the boundary has
     * @param distances from the cell's unknown to the face, through its own material
     * @param own which faces belong to the chunk's own cells
     * @param surfaces what the faces are parts of, in or beside cut cells; empty in a group of the sides of whole cells
     */
    public record Group(
            int boundary,
            Side side,
            Box box,
            int[] places,
            int[] cells,
            double[] areas,
            double[] distances,
            BitSet own,
            List<Surface> surfaces) {
        public int size() {
            return places.length;
        }

        /** The share that the boundary has of the cell's own material on its side. */
        public double share(int face, Grid grid) {
            if (surfaces.isEmpty()) {
                return shareOfWhole(face, grid);
            }
            Surface surface = surfaces.get(face);
            return surface.place() == Surface.Place.WITHIN || surface.coat().length > 0
                    ? 0
                    : areas[face] / surface.facet().area();
        }

        /** The face's area over that of the cell's whole side. */
        public double shareOfWhole(int face, Grid grid) {
            return Math.min(1, areas[face] / CellMetrics.area(grid, box.cell(places[face]), side));
        }

        /** The point of a face that is nearest its cell's unknown. */
        public double[] point(int face, Grid grid) {
            if (!surfaces.isEmpty()) {
                return surfaces.get(face).foot(grid);
            }
            Index cell = box.cell(places[face]);
            return Vector3.with(
                    Brick.of(grid, cell).centre(),
                    side.axis().ordinal(),
                    CellMetrics.edge(grid, side, cell.get(side.axis())));
        }
    }
}
