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
    static final double ADVANTAGE = Double.parseDouble(System.getProperty("adv", "4"));

    /** Where surfaces may cross, each is cut into so many parts along an axis to see which of them show. */
    private static final int FACET_PARTS = 3;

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
        shares = new Overlay(stack, brick, sections, axes).pieces();
        for (double[] piece : shares) {
            if (piece[Body.VOLUME] < NOTHING) {
                Arrays.fill(piece, 0);
            }
        }
        int central = stack.layerAt(brick.centre());
        own = strongest(placed, central);
        if (isMixed()) {
            boolean isExposed = placed.hasExposedBoundary() && share(Material.VOID, Body.VOLUME) > 0;
            if (sections.size() > 1 && isExposed) {
                brick.split(axes, FACET_PARTS).forEach(part -> addInterfaces(sections(stack, part)));
            } else {
                addInterfaces(sections);
            }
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

    /** A good conductor carries heat along its surface and hardly resists it across, so it has every cell that it reaches. */
    private int strongest(PlacedModel placed, int central) {
        int best = 0;
        double most = -1;
        for (int piece = 0; piece < shares.length; piece++) {
            double conductivity =
                    material(piece) < 0 ? 0x1p-900 : Math.max(0x1p-600, placed.conductivity(material(piece)));
            double strength = conductivity * volumeShare(piece) * (piece == central ? ADVANTAGE : 1);
            if (strength > most) {
                best = piece;
                most = strength;
            }
        }
        return best;
    }

    /** A body's facet shows if that body is on top just inside it, and none above it is just outside. */
    private void addInterfaces(List<Body.Section> sections) {
        for (int layer = 0; layer < sections.size(); layer++) {
            for (Facet facet : sections.get(layer).facets()) {
                int inner = sections.size() == 1 ? 0 : beside(facet, layer, -1);
                int outer = sections.size() == 1 ? 1 : beside(facet, layer, 1);
                if (inner == layer && outer > layer && material(inner) != material(outer)) {
                    interfaces.add(new Interface(facet, inner, outer));
                }
            }
        }
    }

    /** The facet's own body is not asked: a mesh's facet is a mean, and may lie a little off it. */
    private int beside(Facet facet, int layer, int sign) {
        double step = 4 * stack.slack(brick.length(Vector3.steepest(facet.normal())));
        double[] point = Vector3.plus(facet.point(), sign * step, facet.normal());
        int top = 0;
        while (top < stack.bodies().size()
                && !(top == layer ? sign < 0 : stack.bodies().get(top).contains(point))) {
            top++;
        }
        return top;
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
