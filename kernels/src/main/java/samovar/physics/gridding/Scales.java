package samovar.physics.gridding;

import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.physics.equation.Dependence;
import samovar.physics.equation.ModelSample;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Material;
import samovar.physics.model.Points;
import samovar.physics.model.Quantity;
import samovar.physics.model.Timing;
import samovar.physics.model.ValueRange;
import samovar.physics.model.Zone;
import samovar.physics.shape.Brick;

/** Rough sizes of a model's physics, from its materials as they are in the middle of the grid at the start. */
public final class Scales {
    /** A load takes about so many of its steepest stretches of time to rise and fall. */
    private static final int SLOPES_IN_A_SWING = 4;

    private final HeatModel model;
    private final Brick space;
    private final double temperature;

    public Scales(HeatModel model) {
        this.model = model;
        space = Brick.of(model.grid());
        temperature = ModelSample.temperature(model);
    }

    /** In W/K, of the whole grid along its longest way, if it were all of the poorest conductor. */
    public double leastConductance() {
        double girth = model.grid().coordinates().meanGirth(space.low()[0], space.high()[0]);
        double shape = model.grid().axes().stream()
                .mapToDouble(axis -> girth * space.area(axis.ordinal()) / space.length(axis.ordinal()))
                .min()
                .orElseThrow();
        return shape * least(material -> 1).orElse(0);
    }

    /** √(α t) for the slowest material and the shortest time that matters; infinite in a steady case. */
    double skin() {
        Timing timing = model.timing();
        return timing == null
                ? Double.POSITIVE_INFINITY
                : Math.sqrt(shortestTime(timing)
                        * least(material -> value(material.density()) * value(material.specificHeat()))
                                .orElse(Double.POSITIVE_INFINITY));
    }

    /** A part of space at some time, at the starting temperature. */
    Zone zone(Brick part, double time) {
        Zone zone = Zone.of(model.grid()).with(Zone.TIME, time, time).with(Zone.TEMPERATURE, temperature, temperature);
        for (int axis = 0; axis < model.grid().axes().size(); axis++) {
            zone = zone.with(axis, part.low()[axis], part.high()[axis]);
        }
        return zone;
    }

    /** Results are reported at outputs and at the end, and a peak may come at any turn of a load. */
    private double shortestTime(Timing timing) {
        double shortest = Math.min(timing.end(), Objects.requireNonNullElse(timing.outputEvery(), timing.end()));
        for (Quantity quantity : Dependence.quantities(model)) {
            double[] turns = DoubleStream.concat(DoubleStream.of(quantity.breaks()), DoubleStream.of(0, timing.end()))
                    .filter(time -> 0 <= time && time <= timing.end())
                    .sorted()
                    .toArray();
            if (quantity.dependsOn(Quantity.Variable.TIME) && turns.length == 2) {
                Zone always = zone(space, 0).with(Zone.TIME, 0, timing.end());
                shortest = Math.min(
                        shortest,
                        SLOPES_IN_A_SWING
                                * Steepness.of(quantity, always, Zone.TIME).narrowest());
            }
            for (int n = 1; n < turns.length; n++) {
                double gap = turns[n] - turns[n - 1];
                shortest = gap > 1e-12 * timing.end() ? Math.min(shortest, gap) : shortest;
            }
        }
        return shortest;
    }

    /** The least conductivity above 0 of the materials in use, each over a divisor. */
    private OptionalDouble least(ToDoubleFunction<Material> divisor) {
        return model.regions().stream()
                .flatMap(region -> Stream.ofNullable(region.material()))
                .distinct()
                .filter(place -> place != Material.VOID)
                .map(model.materials()::get)
                .flatMapToDouble(material -> model.grid().axes().stream()
                        .mapToDouble(axis -> value(material.conductivity(axis)) / divisor.applyAsDouble(material)))
                .filter(ValueRange.POSITIVE::accepts)
                .min();
    }

    private double value(@Nullable Quantity quantity) {
        if (quantity == null) {
            return Double.NaN;
        }
        double[][] middle = {{space.middle(0)}, {space.middle(1)}, {space.middle(2)}};
        return quantity.evaluate(new Points(
                Box.around(Index.ZERO), middle[0], middle[1], middle[2], 0, false, new double[] {temperature}))[0];
    }
}
