package samovar.physics.geometry;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import samovar.physics.model.Material;
import samovar.physics.shape.Body;
import samovar.physics.shape.Vector3;

/**
 * How heat passes between the unknowns of two cells, of which at least one is cut.
 *
 * <p>Where their materials meet in the face, its strips conduct side by side: these are the apertures of Papac, Gibou and
 * Ratsch. Where something lies between them, the layers on the line from one to the other resist in turn, as in Gibou's
 * line rule. Strips in parallel would leak round such a layer.
 */
final class Passage {
    /** Takes what a face conducts. */
    interface Conductor {
        /** This share of it conducts as between two whole cells. */
        void plain(double share);

        /** This share conducts through a series, in which the high cell is the own one. */
        void through(double share, SeriesPath series);
    }

    /** A line passes through a layer if the normals where it enters and leaves agree this well. Otherwise it grazes a body. */
    private static final double PARALLEL = 0.5;

    /** How far behind a cell, in its widths, a line is followed to the cell's own piece. */
    private static final double REACH = 16;

    /** The least length of a series, in widths. */
    private static final double SHORTEST = 0.01;

    private final PlacedModel placed;
    private final CutCell low;
    private final CutCell high;
    private final int axis;
    private @Nullable MaterialLine traced;

    Passage(PlacedModel placed, CutCell low, CutCell high, int axis) {
        this.placed = placed;
        this.low = low;
        this.high = high;
        this.axis = axis;
    }

    void describe(Conductor conductor) {
        List<Strip> strips = Strip.of(low, 2 * axis + 1, high);
        double direct = 0;
        double solid = 0;
        for (Strip strip : strips) {
            direct += isDirect(strip) ? strip.share() : 0;
            solid += strip.isSolid() ? strip.share() : 0;
        }
        if (direct > 0 && !crossesLayerOf(material -> material != low.material() && material != high.material())) {
            conductor.plain(direct);
            for (Strip strip : strips) {
                if (strip.isSolid() && !isDirect(strip)) {
                    conductor.through(strip.share(), beside(strip));
                }
            }
        } else if (solid > 0 && !crossesLayerOf(material -> material == Material.VOID)) {
            double open = solid;
            series().ifPresent(series -> conductor.through(open, series));
        }
    }

    private MaterialLine line() {
        if (traced == null) {
            traced = new MaterialLine();
            double[] through = track();
            low.stack().trace(Vector3.with(through, axis, low.brick().middle(axis)), axis, half(low), traced);
            high.stack().trace(Vector3.with(through, axis, high.brick().low()[axis]), axis, half(high), traced);
        }
        return traced;
    }

    /** Whether one body is all that cuts the two cells, and has no two facets there that a layer could lie between. */
    private boolean isSimple() {
        List<Body> one = low.stack().bodies();
        List<Body> other = high.stack().bodies();
        if (one.size() > 1 || other.size() > 1 || !(one.isEmpty() || other.isEmpty() || one.equals(other))) {
            return false;
        }
        return !areOpposed(low, low) && !areOpposed(low, high) && !areOpposed(high, high);
    }

    private static boolean areOpposed(CutCell one, CutCell other) {
        for (int n = 0; n < one.interfaces().size(); n++) {
            for (int m = 0; m < other.interfaces().size(); m++) {
                if (Vector3.dot(
                                one.interfaces().get(n).facet().normal(),
                                other.interfaces().get(m).facet().normal())
                        < 0) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The line joins the centres. Where both lie in void beside one surface, it is moved into the solid. */
    private double[] track() {
        CutCell deeper = low.shift() > high.shift() ? low : high;
        double[] outward = deeper.outward();
        if (outward == null || !skirtsVoid()) {
            return low.brick().centre();
        }
        double depth = 0.1 * deeper.volumeShare(deeper.own()) * deeper.brick().length(Vector3.steepest(outward));
        return Vector3.plus(deeper.anchor(), -depth, outward);
    }

    private boolean skirtsVoid() {
        return low.standsOnVoid()
                && high.standsOnVoid()
                && Vector3.dot(Objects.requireNonNull(low.outward()), Objects.requireNonNull(high.outward()))
                        > PARALLEL;
    }

    private double half(CutCell cell) {
        return 0.5 * cell.brick().length(axis);
    }

    private boolean isDirect(Strip strip) {
        return strip.near() == low.material() && strip.far() == high.material();
    }

    /** It feeds the cells' unknowns, so it counts as no far better conductor than theirs, and does not pass their contact. */
    private SeriesPath beside(Strip strip) {
        boolean isOwnWorse = placed.contactResistance(strip.near(), strip.far())
                > placed.contactResistance(low.material(), high.material());
        return new SeriesPath()
                .layer(code(strip.near()), half(low) * placed.excess(strip.near(), low.material()))
                .contact(
                        placed,
                        isOwnWorse ? strip.near() : low.material(),
                        isOwnWorse ? strip.far() : high.material(),
                        1)
                .layer(code(strip.far()), half(high) * placed.excess(strip.far(), high.material()));
    }

    private int code(int material) {
        return material == high.material() ? SeriesPath.OWN : material == low.material() ? SeriesPath.BEYOND : material;
    }

    private boolean crossesLayerOf(IntPredicate isForeign) {
        if (isSimple()) {
            return false;
        }
        List<MaterialLine.Run> runs = line().runs();
        for (int from = 0, to = 0; from < runs.size(); from = ++to) {
            while (to < runs.size() && isForeign.test(runs.get(to).material())) {
                to++;
            }
            if (from < to && isLayer(from, to)) {
                return true;
            }
        }
        return false;
    }

    /** Whether some runs lie between two surfaces that face each other. At an end of the line, the cell's own counts. */
    private boolean isLayer(int from, int to) {
        List<MaterialLine.Run> runs = line().runs();
        double[] entry = from == 0 ? low.outward() : runs.get(from).normal();
        double[] exit = to == runs.size() ? high.outward() : runs.get(to).normal();
        boolean isBeside =
                (from == 0 || to == runs.size()) && runs.get(from).material() == Material.VOID && skirtsVoid();
        if (entry == null || exit == null || isBeside) {
            return false;
        }
        double agreement = Vector3.dot(entry, exit) * (to == runs.size() ? -1 : 1);
        if (from > 0 || to < runs.size()) {
            return agreement > PARALLEL;
        }
        // The two sides of a fin face away from each other.
        return agreement > PARALLEL && low.shift() + high.shift() + entry[axis] * (half(low) + half(high)) > 0;
    }

    /** From one unknown's piece to the other's. There is none if the line only skirts a better conductor. */
    private Optional<SeriesPath> series() {
        List<MaterialLine.Run> runs = line().runs();
        int from = line().first(low.material());
        int to = line().last(high.material()) + 1;
        boolean startsOwn = from == 0 || (from > 0 && !isLayer(0, from));
        boolean endsOwn = to == runs.size() || (to > 0 && !isLayer(to, runs.size()));
        if (startsOwn && endsOwn && from >= to) {
            return Optional.of(join(List.of()));
        }
        List<MaterialLine.Run> before = startsOwn ? List.of() : behind(low, -1);
        List<MaterialLine.Run> after = endsOwn ? List.of() : behind(high, 1);
        if (before == null || after == null) {
            return Optional.empty();
        }
        List<MaterialLine.Run> all = new ArrayList<>();
        for (int n = before.size() - 1; n >= 0; n--) {
            MaterialLine.Run run = before.get(n);
            all.add(new MaterialLine.Run(
                    run.material(),
                    run.length(),
                    before.get(Math.min(n + 1, before.size() - 1)).normal()));
        }
        all.addAll(runs.subList(startsOwn ? from : 0, endsOwn ? to : runs.size()));
        all.addAll(after);
        return Optional.of(join(all));
    }

    /**
     * The runs from a cell's centre, away from the face, to the cell's own piece, of which the last has no length. It is
     * null if the line misses that piece. A line that passes by in void needs none.
     */
    private @Nullable List<MaterialLine.Run> behind(CutCell cell, int sign) {
        MaterialLine back = new MaterialLine();
        cell.stack()
                .trace(cell.brick().centre(), axis, sign * REACH * cell.brick().length(axis), back);
        int own = back.first(cell.material());
        if (own < 0) {
            return cell.outward() == null || back.runs().get(0).material() == Material.VOID ? List.of() : null;
        }
        List<MaterialLine.Run> runs = new ArrayList<>(back.runs().subList(0, own));
        runs.add(new MaterialLine.Run(cell.material(), 0, back.runs().get(own).normal()));
        return runs;
    }

    /** The void that is left has no length, since an unknown beside void stands on the surface. */
    private SeriesPath join(List<MaterialLine.Run> runs) {
        SeriesPath series = new SeriesPath();
        int last = low.material();
        double length = 0;
        for (MaterialLine.Run run : runs) {
            if (run.material() != Material.VOID) {
                series.contact(placed, last, run.material(), run.normal()[axis])
                        .layer(code(run.material()), run.length());
                last = run.material();
                length += run.length();
            }
        }
        double missing = length == 0 ? 1 : Math.max(0, SHORTEST - length / (half(low) + half(high)));
        return series.contact(placed, last, high.material(), 1)
                .layer(SeriesPath.BEYOND, missing * half(low))
                .layer(SeriesPath.OWN, missing * half(high));
    }
}
