package samovar.physics.equation;

import java.util.List;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Side;
import samovar.grid.Spacing;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.geometry.CellMetrics;
import samovar.physics.geometry.PlacedModel;
import samovar.physics.integral.GaussRule;
import samovar.physics.model.Flow;
import samovar.physics.model.Quantity;
import samovar.physics.model.ValueRange;

/** The mean velocity of a flow through each solid cell's faces. A field has another value on each side of a face. */
record FaceVelocities(CellGeometry geometry, Flow flow, Sampler sampler) {
    /**
     * With this rule, what enters a cell in a smooth flow without divergence is
     * what leaves, to the eighth order.
     */
    private static final GaussRule RULE = GaussRule.FOUR;

    /** Along a side's axis, and 0 in void. The values may be left in the field. */
    Expression through(Side side, Field field) {
        Quantity velocity = flow.velocity().get(side.axis().ordinal());
        if (Sampler.isUniform(velocity)) {
            return Expression.of(sampler.value(velocity, ValueRange.FINITE)).where(geometry.solid());
        }
        geometry.chunk().forEachTile(tile -> geometry.chunk().write(field, tile, means(velocity, side, tile)));
        return field;
    }

    private double[] means(Quantity velocity, Side side, Box tile) {
        List<Axis> along = geometry.grid().axes().stream()
                .filter(axis -> axis != side.axis() && velocity.dependsOn(Quantity.Variable.SPACE))
                .toList();
        char[] materials = geometry.materials().read(tile);
        double[] means = new double[tile.length()];
        for (int point = 0; point < Math.pow(RULE.points(), along.size()); point++) {
            double[] shares = {0.5, 0.5, 0.5};
            shares[side.axis().ordinal()] = side.high() ? 1 : 0;
            double weight = 1;
            for (int n = 0, digits = point; n < along.size(); n++, digits /= RULE.points()) {
                shares[along.get(n).ordinal()] = RULE.place(digits % RULE.points(), 0, 1);
                weight *= RULE.weight(digits % RULE.points());
            }
            Sampler.Values values =
                    sampler.at(velocity, ValueRange.FINITE, tile, axis -> inside(tile, axis, shares[axis.ordinal()]));
            for (int at = 0; at < means.length; at++) {
                means[at] += PlacedModel.isSolid(materials[at]) ? weight * values.at(at) : 0;
            }
        }
        return means;
    }

    /** The positions that lie a share of the way through each cell. */
    private double[] inside(Box tile, Axis axis, double share) {
        Spacing spacing = geometry.grid().spacing(axis);
        return CellMetrics.along(tile, axis, cell -> (1 - share) * spacing.edge(cell) + share * spacing.edge(cell + 1));
    }
}
