package samovar.physics.geometry;

import java.util.function.IntPredicate;
import samovar.grid.Side;
import samovar.physics.shape.Facet;
import samovar.physics.shape.Vector3;

/**
 * Whose unknown each piece of a cut cell counts towards, with its heat and its loads: one of the same region if there is
 * one beside it, or else one of the same material. A few percent of a die's power would make its mould far too hot.
 */
final class Owners {
    /** Takes a cell of a neighbourhood, and the volume that it gets. */
    @FunctionalInterface
    interface Receiver {
        void take(int at, double volume);
    }

    private Owners() {}

    /** Hands out some of a solid piece's volume. A layer that is too thin to have any unknown stays where it is. */
    static void share(Neighbourhood cells, int at, int piece, double volume, Receiver receiver) {
        double kept = kept(cells.placed(), cells.contents(at), piece);
        if (kept > 0) {
            receiver.take(at, kept * volume);
        }
        if (kept < 1) {
            passOn(cells, at, piece, (1 - kept) * volume, receiver);
        }
    }

    /**
     * The lever rule: a piece that touches the cell's own lies between two unknowns, and counts towards each as its
     * temperature follows that one. So a good conductor keeps much of the insulator beside it, and never the reverse.
     */
    private static double kept(PlacedModel placed, CutCell cell, int piece) {
        int material = cell.material(piece);
        if (!placed.storesPlainly(material) || !placed.storesPlainly(cell.material())) {
            return 0;
        }
        double area = 0;
        Facet largest = null;
        for (CutCell.Interface between : cell.interfaces()) {
            Facet facet = between.of(piece) == null ? null : between.of(cell.own());
            area += facet == null ? 0 : facet.area();
            largest = facet != null && (largest == null || facet.area() > largest.area()) ? facet : largest;
        }
        if (largest == null || piece == cell.own()) {
            return 0;
        }
        double width = cell.brick().length(Vector3.steepest(largest.normal()));
        double whole = cell.brick().area(0)
                * cell.brick().length(0)
                * placed.model().grid().coordinates().girth(cell.brick().middle(0));
        double thickness = Math.min(width, cell.volumeShare(piece) * whole / area);
        double beyond = placed.contactResistance(material, cell.material())
                + Math.max(0, largest.depth(cell.anchor())) / placed.conductivity(cell.material());
        double share = 0.5 * (thickness + width) / (thickness + 0.5 * width + beyond * placed.conductivity(material));
        return share > 0 ? share : 0;
    }

    private static void passOn(Neighbourhood cells, int at, int piece, double volume, Receiver receiver) {
        CutCell cell = cells.contents(at);
        int region = cell.stack().regions()[piece];
        char label = PlacedModel.label(cell.material(piece));
        IntPredicate isLike = other -> other != Neighbourhood.NONE && cells.label(other) == label;
        IntPredicate isKin = isLike.and(other -> cells.region(other) == region);
        if (isKin.test(at)) {
            receiver.take(at, volume);
            return;
        }
        double[] openings = new double[Side.ALL.size()];
        double open = 0;
        for (int side = 0; side < openings.length; side++) {
            openings[side] = isKin.test(cells.beyond(at, side))
                    ? cell.sideShare(piece, side) / cell.brick().length(side / 2)
                    : 0;
            open += openings[side];
        }
        if (open > 0) {
            for (int side = 0; side < openings.length; side++) {
                if (openings[side] > 0) {
                    receiver.take(cells.beyond(at, side), volume * (openings[side] / open));
                }
            }
            return;
        }
        int[] owners = cells.around(at).filter(isKin).toArray();
        if (owners.length == 0 && !isLike.test(at)) {
            owners = cells.around(at).filter(isLike).toArray();
        }
        for (int owner : owners.length == 0 ? new int[] {at} : owners) {
            receiver.take(owner, volume / Math.max(1, owners.length));
        }
    }
}
