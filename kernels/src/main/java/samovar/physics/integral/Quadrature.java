package samovar.physics.integral;

import java.util.List;
import samovar.grid.Box;
import samovar.grid.CoordinateSystem;
import samovar.physics.model.Quantity;
import samovar.physics.model.Zone;

/**
 * The means of one quantity over boxes in space and spans of time, however narrow its spots or short its pulses. A mean
 * depends on its box alone, and not on which others are asked for. Several threads may ask at once.
 */
public interface Quadrature {
    /**
     * A new array over some cells.
     *
     * @param temperatures over those cells, each of which has one throughout; empty if the quantity does not ask
     */
    double[] means(Lattice lattice, Box cells, Moment moment, double[] temperatures);

    /**
     * Takes a quantity apart: the mean of a sum is the sum of the means, and likewise for factors that share no variable.
     * A beam of some profile along each axis thus costs an integral for each column, and not for each cell.
     *
     * @param domain where in space it applies, or a fair part of that. What is tiny beside its integral there is
     *     followed less closely
     * @param coordinates means along a radius are weighted by its girth
     */
    static Quadrature of(Quantity quantity, Zone domain, CoordinateSystem coordinates) {
        boolean isSum = quantity.summands().size() > 1;
        List<Quantity> parts = isSum ? quantity.summands() : quantity.factors();
        if (parts.size() == 1) {
            return new Cubature(quantity, domain, coordinates);
        }
        List<Quadrature> rules =
                parts.stream().map(part -> of(part, domain, coordinates)).toList();
        return (lattice, cells, moment, temperatures) -> {
            double[] means = rules.get(0).means(lattice, cells, moment, temperatures);
            for (Quadrature rule : rules.subList(1, rules.size())) {
                double[] next = rule.means(lattice, cells, moment, temperatures);
                for (int at = 0; at < means.length; at++) {
                    means[at] = isSum ? means[at] + next[at] : means[at] * next[at];
                }
            }
            return means;
        };
    }
}
