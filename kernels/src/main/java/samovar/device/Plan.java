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
 * @param extras the fields to hold besides U, M, R, Z and the conductances
 */
public record Plan(Coarsening levels, Box own, Index block, Set<Field> extras) implements Serializable {
    public Plan {
        extras = Set.copyOf(extras);
    }

    public Shape shape() {
        return levels.finest();
    }

    public Shape bottom() {
        return levels.shape(levels.depth());
    }

    /** The bottom level's cells that lie over the own cells. */
    public Box bottomOwn() {
        return own.coarsen(levels.factor(levels.depth()));
    }
}
