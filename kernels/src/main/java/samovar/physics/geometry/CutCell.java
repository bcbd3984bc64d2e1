package samovar.physics.geometry;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import samovar.grid.Side;
import samovar.physics.model.Material;
import samovar.physics.shape.Body;
import samovar.physics.shape.Brick;
import samovar.physics.shape.Facet;
import samovar.physics.shape.Vector3;

/**
 * What a cell holds: a piece of each layer of its {@link PaintStack}, and the surfaces between unlike ones. Its one unknown
 * belongs to one piece, and stands at the point of that piece that is nearest the cell's centre.
 */
final class CutCell {
    /** A smaller share of a cell is rounding. */
    static final double NOTHING = 1e-9;

    /** A piece takes the unknown from the one that holds the centre only if it conducts this many times as much. */
    static final double ADVANTAGE = 2;

    private static final double[][] WHOLE = {{1, 1, 1, 1, 1, 1, 1}};

    /** A facet between two pieces of unlike materials. Its normal points out of the first. */
    record Interface(Facet facet, int inner, int outer) {
        /** The facet as it bounds a piece, if it does. */
        @Nullable
        Facet of(int piece) {
            return piece == inner ? facet : piece == outer ? facet.flipped() : null;
        }
    }

    private final PaintStack stack;
    private final Brick brick;
    private final double[][] shares;
    private final List<Interface> interfaces = new ArrayList<>(1);
    private int own;
    private double @Nullable [] normal;
    private double shift;
    private boolean standsOnVoid;

    /** One that a region fills with a material. */
    CutCell(Brick brick, int region, int material) {
        this.stack = new PaintStack(List.of(), new int[] {region}, new int[] {material});
        this.brick = brick;
        this.shares = WHOLE;
    }

    CutCell(Brick brick, PaintStack stack, PlacedModel placed) {
        this.stack = stack;
        this.brick = brick;
        int axes = placed.model().grid().axes().size();
        List<Body.Section> sections = sections(stack, brick);
        Overlay overlay = new Overlay(stack, brick, sections, axes);
        shares = overlay.pieces();
        dropSpecks(2 * axes);
        int central = stack.layerAt(brick.centre());
        own = strongest(placed, central);
        if (isMixed()) {
            addInterfaces(overlay, sections);
            placeUnknown(material(central) == material());
        }
    }

    private static List<Body.Section> sections(PaintStack stack, Brick brick) {
        List<Body.Section> sections = new ArrayList<>(stack.bodies().size());
        stack.bodies().forEach(body -> sections.add(body.section(brick)));
        return sections;
    }

    PaintStack stack() {
        return stack;
    }

    Brick brick() {
        return brick;
    }

    List<Interface> interfaces() {
        return interfaces;
    }

    /** The piece that has the unknown. */
    int own() {
        return own;
    }

    /** That of the unknown. */
    int material() {
        return material(own);
    }

    /** Whatever holds no heat is void. */
    int material(int piece) {
        return Math.max(Material.VOID, stack.materials()[piece]);
    }

    /** Whether it holds more than one material. */
    boolean isMixed() {
        for (int piece = 0; piece < shares.length; piece++) {
            if (volumeShare(piece) > 0 && stack.materials()[piece] != stack.materials()[own]) {
                return true;
            }
        }
        return false;
    }

    double volumeShare(int piece) {
        return shares[piece][Body.VOLUME];
    }

    /** Of a side, by its place in {@link Side#ALL}. */
    double sideShare(int piece, int side) {
        return shares[piece][side];
    }

    /** A material's share of a side, or of the volume. */
    double share(int material, int measure) {
        double sum = 0;
        for (int piece = 0; piece < shares.length; piece++) {
            sum += material(piece) == material ? shares[piece][measure] : 0;
        }
        return sum;
    }

    /** The share of the volume that each piece has in some copies of a region. None stand for a region that holds the cell. */
    double[] within(List<Body> region, int axes) {
        double[] within = new double[shares.length];
        for (Body body : region) {
            PaintStack below = stack.over(body);
            double[] parts = stack.bodies().equals(List.of(body))
                    ? new double[] {1, 0}
                    : new Overlay(below, brick, sections(below, brick), axes).withinLowest();
            Arrays.setAll(within, piece -> within[piece] + parts[piece]);
        }
        Arrays.setAll(within, piece -> Math.min(region.isEmpty() ? 1 : within[piece], volumeShare(piece)));
        return within;
    }

    /** The direction out of the unknown's piece, if the centre lies outside that. */
    double @Nullable [] outward() {
        return normal;
    }

    /** Whether the unknown stands on a surface that meets void. */
    boolean standsOnVoid() {
        return standsOnVoid;
    }

    /** How far the unknown stands from the centre. */
    double shift() {
        return shift;
    }

    /** Where the unknown stands. */
    double[] anchor() {
        return normal == null ? brick.centre() : Vector3.plus(brick.centre(), -shift, normal);
    }

    /** No shape fits inside a cell, so a piece that reaches none of its sides is an error of the overlay. */
    private void dropSpecks(int sides) {
        double[] largest = shares[0];
        for (double[] piece : shares) {
            largest = piece[Body.VOLUME] > largest[Body.VOLUME] ? piece : largest;
        }
        for (double[] piece : shares) {
            double reached = 0;
            for (int side = 0; side < sides; side++) {
                piece[side] = piece[side] < NOTHING ? 0 : piece[side];
                reached += piece[side];
            }
            if (piece != largest
                    && (piece[Body.VOLUME] < NOTHING || (reached == 0 && shares.length > 2 && sides > 2))) {
                for (int measure = 0; measure < piece.length; measure++) {
                    largest[measure] += piece[measure];
                    piece[measure] = 0;
                }
            }
        }
    }

    /** A good conductor carries heat along its surface and hardly resists it across, so it has every cell that it reaches. */
    private int strongest(PlacedModel placed, int central) {
        int best = 0;
        double most = -1;
        for (int piece = 0; piece < shares.length; piece++) {
            double conductivity =
                    material(piece) < 0 ? 0x1p-900 : Math.max(0x1p-600, placed.precedence(material(piece)));
            double strength = conductivity * volumeShare(piece) * (piece == central ? ADVANTAGE : 1);
            if (strength > most) {
                best = piece;
                most = strength;
            }
        }
        return best;
    }

    private void addInterfaces(Overlay overlay, List<Body.Section> sections) {
        for (int inner = 0; inner < sections.size(); inner++) {
            List<Facet> facets = sections.get(inner).facets();
            for (int n = 0; n < facets.size(); n++) {
                for (int outer = inner + 1; outer < shares.length; outer++) {
                    double share = material(inner) == material(outer) ? 0 : overlay.seenAgainst(inner, n, outer);
                    if (share > 0) {
                        interfaces.add(new Interface(facets.get(n).part(share), inner, outer));
                    }
                }
            }
        }
    }

    private void placeUnknown(boolean holdsCentre) {
        double[] centre = brick.centre();
        double largest = 0;
        for (Interface between : interfaces) {
            Facet facet = holdsCentre ? null : between.of(own);
            if (facet == null) {
                continue;
            }
            // Those that face the centre come first.
            double rank = facet.depth(centre) < 0 ? facet.area() : NOTHING * facet.area();
            if (rank > largest) {
                largest = rank;
                normal = facet.normal();
                standsOnVoid = material(between.inner() == own ? between.outer() : between.inner()) == Material.VOID;
                shift = Math.max(0, -facet.depth(centre));
            }
        }
    }
}
