package samovar.device;

import java.io.Serializable;
import java.util.Set;
import samovar.grid.Box;
import samovar.grid.Coarsening;
import samovar.grid.Index;
import samovar.grid.Shape;

/**
 * What a device must hold for one chunk, in the window's local coordinates.
 *
 * @param levels the window and its multigrid levels; the last, the <em>bottom</em>, is solved elsewhere. With no
 *     joins the window is its own bottom
 * @param own the cells that sums and {@link Workspace#bottomRightHandSide} cover; its low corner is even, and a
 *     corner of a bottom aggregate
 * @param block the tile of {@code own} inside which a sum may have a fixed shape; each side a power of two from 2 up
 * @param extras the fields to hold besides U, R and the operator's
 * @param hasOperator whether to hold M, the conductances, Z and the levels, which only solves need
 */
public record Plan(Coarsening levels, Box own, Index block, Set<Field> extras, boolean hasOperator)
        implements Serializable {
    public Plan {
        extras = Set.copyOf(extras);
    }

    public Plan(Coarsening levels, Box own, Index block, Set<Field> extras) {
        this(levels, own, block, extras, true);
    }

    public Shape shape() {
        return levels.finest();
    }

    /** The cells that have both neighbours along x and along y, seams aside. */
    public Box interior() {
        Index ring = new Index(1, 1, 0);
        return new Box(ring, shape().cells().minus(ring));
    }

    public Shape bottom() {
        return levels.shape(levels.depth());
    }

    /** The bottom level's cells that lie over the own cells. */
    public Box bottomOwn() {
        return own.coarsen(levels.factor(levels.depth()));
    }
}
