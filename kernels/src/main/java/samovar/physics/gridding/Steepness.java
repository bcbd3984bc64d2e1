package samovar.physics.gridding;

import java.util.ArrayList;
import java.util.List;
import samovar.physics.model.Bounds;
import samovar.physics.model.Quantity;
import samovar.physics.model.Zone;

/**
 * Where a formula changes quickly along one dimension of a zone. It follows the formula's bounds over slabs of the zone,
 * so no spot is too narrow to be found.
 *
 * @param slopes stretches over each of which it changes by a fair share of its range
 * @param jumps where it does that at once
 */
record Steepness(List<Grading.Need> slopes, List<Double> jumps) {
    /** A slab in which it changes by more than this share of its range is halved. */
    private static final double STEEP = 0.4;

    private static final double GENTLE = 0.08;

    /** A slab that is still steep after so many halvings holds a jump. */
    private static final int MOST_HALVINGS = 44;

    private static final int MOST_SLABS = 500;

    static Steepness of(Quantity formula, Zone zone, int dimension) {
        Steepness found = new Steepness(new ArrayList<>(), new ArrayList<>());
        double range = formula.bounds(zone).width();
        List<Zone> slabs = range > 0 && Double.isFinite(range) && zone.width(dimension) > 0 ? List.of(zone) : List.of();
        for (int halvings = 0; !slabs.isEmpty(); halvings++) {
            List<Zone> halves = new ArrayList<>();
            for (Zone slab : slabs) {
                double change = change(formula, slab, dimension) / range;
                if (change > STEEP && halvings == MOST_HALVINGS) {
                    found.jumps.add(slab.middle(dimension));
                } else if (change > STEEP && slabs.size() < MOST_SLABS) {
                    halves.add(slab.with(dimension, slab.low(dimension), slab.middle(dimension)));
                    halves.add(slab.with(dimension, slab.middle(dimension), slab.high(dimension)));
                } else if (change > GENTLE) {
                    found.slopes.add(
                            new Grading.Need(slab.low(dimension), slab.high(dimension), slab.width(dimension)));
                }
            }
            slabs = halves;
        }
        return found;
    }

    /** Of the slopes; infinite if there is none. */
    double narrowest() {
        return slopes.stream().mapToDouble(Grading.Need::width).min().orElse(Double.POSITIVE_INFINITY);
    }

    /** How far the highest or the lowest value across a slab moves, from one of its ends to the other and between them. */
    private static double change(Quantity formula, Zone slab, int dimension) {
        Bounds first = formula.bounds(slab.with(dimension, slab.low(dimension), slab.low(dimension)));
        Bounds last = formula.bounds(slab.with(dimension, slab.high(dimension), slab.high(dimension)));
        Bounds between = formula.bounds(slab);
        return Math.max(
                Math.max(between.high(), last.high()) - Math.min(first.high(), last.high()),
                Math.max(first.low(), last.low()) - Math.min(between.low(), last.low()));
    }
}
