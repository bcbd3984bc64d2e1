package samovar.physics.equation;

import samovar.device.Expression;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Material;
import samovar.physics.model.ValueRange;

/**
 * How the heat that a cell holds follows its temperature. Time steps know only this, and carry the joules gained since
 * a step's start: what they add up and extrapolate is then energy, whatever the law.
 *
 * @param heatPerVolume ρc, in J/(m³ K)
 * @param capacity dH/dT of each cell, in J/K; 0 in void
 */
public record EnthalpyLaw(Expression density, Expression heatPerVolume, Expression capacity) {
    static EnthalpyLaw of(CellGeometry geometry, HeatModel model, EquationFields fields, Sampler sampler) {
        Expression density = Piecewise.byMaterial(geometry, model, Material::density, ValueRange.POSITIVE)
                .evaluate(geometry.chunk(), sampler, fields.density());
        Expression specificHeat = Piecewise.byMaterial(geometry, model, Material::specificHeat, ValueRange.POSITIVE)
                .evaluate(geometry.chunk(), sampler, fields.specificHeat());
        Expression heat = density.times(specificHeat);
        return new EnthalpyLaw(density, heat, geometry.storingVolume().times(heat));
    }

    /** H(u) − H(start). */
    public Expression gained(Expression u, Expression start) {
        return capacity.times(u.minus(start));
    }

    /** The u at which a cell has gained so much since it was at {@code start}. */
    public Expression temperature(Expression start, Expression gained) {
        return start.plus(inKelvin(gained));
    }

    /** What is taken from capacity · u to give the tangent of {@link #gained}. */
    public Expression tangentOffset(Expression start) {
        return capacity.times(start);
    }

    /** The change of temperature that some joules make. */
    public Expression inKelvin(Expression joules) {
        return joules.over(capacity).where(capacity);
    }
}
