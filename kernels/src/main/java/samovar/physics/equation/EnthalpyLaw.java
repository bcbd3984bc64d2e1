package samovar.physics.equation;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Chunk;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.device.Spline;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Material;
import samovar.physics.model.Melting;
import samovar.physics.model.Quantity;
import samovar.physics.model.ValueRange;

/**
 * How the heat that a cell holds follows its temperature: H = capacity · θ(u). The <em>level</em> θ is the enthalpy in
 * kelvin, and is u itself unless the specific heat varies with T or the material melts. Time steps carry the joules
 * gained since a step's start: what they add up and extrapolate is then energy, whatever the law.
 */
public final class EnthalpyLaw {
    /** From a chord of a piece, this many steps of Newton's method leave only rounding. */
    private static final int NEWTON_STEPS = 3;

    /**
     * One material's law.
     *
     * @param heat its specific heat, latent heat apart
     * @param usual that at the reference
     * @param slope dθ/du
     */
    private record Levels(TemperatureLaw heat, double usual, Spline slope, Spline level, Spline inverse) {}

    private final Chunk chunk;
    private final EquationFields fields;
    private final MaterialLaws<Levels> laws;
    private final Expression density;
    private final Expression heatPerVolume;
    private final Expression capacity;

    EnthalpyLaw(CellGeometry geometry, HeatModel model, EquationFields fields, double reference, Sampler sampler) {
        this.chunk = geometry.chunk();
        this.fields = fields;
        laws = new MaterialLaws<>(geometry, model, material -> levels(material, model, reference));
        density = Piecewise.byMaterial(geometry, model, Material::density, ValueRange.POSITIVE)
                .evaluate(chunk, sampler, fields.density());
        Expression plain = Piecewise.byMaterial(geometry, model, EnthalpyLaw::plainHeat, ValueRange.POSITIVE)
                .evaluate(chunk, sampler, fields.specificHeat());
        heatPerVolume = density.times(laws.select(law -> Expression.of(law.usual), plain));
        capacity = geometry.storingVolume().times(heatPerVolume);
    }

    /** Whether the level is u in every material. */
    public static boolean isLinear(HeatModel model) {
        return model.materials().stream().allMatch(EnthalpyLaw::isLinear);
    }

    /** The specific heat of a material whose level is u. */
    static @Nullable Quantity plainHeat(Material material) {
        return isLinear(material) ? material.specificHeat() : null;
    }

    public Expression density() {
        return density;
    }

    /** ρc at the reference, in J/(m³ K). */
    public Expression heatPerVolume() {
        return heatPerVolume;
    }

    /** dH/dθ of each cell, in J/K; 0 in void. */
    public Expression capacity() {
        return capacity;
    }

    public Expression level(Expression u) {
        return laws.select(law -> u.through(law.level), u);
    }

    /** The same on the host, for a cell with this label. */
    public double level(int label, double u) {
        Levels law = laws.of(label);
        return law == null ? u : law.level.at(u);
    }

    /** dθ/du. */
    public Expression slope(Expression u) {
        return laws.select(law -> u.through(law.slope), Expression.of(1));
    }

    /** The same without the latent heat. */
    public Expression sensibleSlope(Expression u) {
        return laws.select(law -> u.through(law.heat.value()).times(1 / law.usual), Expression.of(1));
    }

    /** H(u) − H(start). */
    public Expression gained(Expression u, Expression start) {
        return capacity.times(level(u).minus(level(start)));
    }

    /** What is taken from capacity · slope · u to give the tangent of {@link #gained} at an iterate. */
    public Expression tangentOffset(Expression iterate, Expression start) {
        Expression bend = laws.select(
                law -> iterate.through(law.slope).times(iterate).minus(iterate.through(law.level)), Expression.of(0));
        return capacity.times(level(start).plus(bend));
    }

    /** The change of temperature that some joules make at u, if none of them melts anything. */
    public Expression inKelvin(Expression joules, Expression u) {
        return inLevels(joules).over(sensibleSlope(u));
    }

    /** The same at whichever of two temperatures it is less, latent heat included. */
    public Expression inKelvinAtLeast(Expression joules, Expression first, Expression second) {
        return inLevels(joules).over(slope(first).max(slope(second)));
    }

    /** The level of each cell once it has gained so much since it was at {@code start}. */
    public Expression levelAfter(Expression start, Expression gained) {
        return level(start).plus(inLevels(gained));
    }

    /** Sets a field to the u of a level, which may use that field. */
    public void invert(Field u, Expression level) {
        if (laws.isEmpty()) {
            chunk.assign(u, level);
            return;
        }
        Field wanted = fields.level();
        chunk.assign(wanted, level);
        chunk.assign(u, laws.select(law -> wanted.through(law.inverse), wanted));
        laws.forEach((law, cells) -> {
            for (int step = 0; step < NEWTON_STEPS && law.level.degree() > 1; step++) {
                // Rounding may leave u across a knot, where a gentler slope must not throw it far.
                Expression slope = u.through(law.slope)
                        .max(Expression.of(1)
                                .over(wanted.through(law.inverse.derivative()))
                                .times(0.75));
                chunk.assign(
                        u,
                        u.minus(u.through(law.level).minus(wanted).over(slope)).where(cells, u));
            }
        });
    }

    /** Reports a specific heat that is out of range at the unknown. */
    void check(Sampler sampler) {
        laws.forEach((law, cells) -> law.heat.check(chunk, fields.unknown(), cells, sampler));
    }

    private Expression inLevels(Expression joules) {
        return joules.over(capacity).where(capacity);
    }

    private static boolean isLinear(Material material) {
        Quantity heat = material.specificHeat();
        return heat == null || (material.melting() == null && !heat.dependsOn(Quantity.Variable.TEMPERATURE));
    }

    private static @Nullable Levels levels(Material material, HeatModel model, double reference) {
        if (isLinear(material)) {
            return null;
        }
        Melting melting = material.melting();
        List<Double> ends = melting == null ? List.of() : List.of(melting.solidus(), melting.liquidus(reference));
        TemperatureLaw heat = TemperatureLaw.of(
                Objects.requireNonNull(material.specificHeat()), ValueRange.POSITIVE, model, reference, ends);
        double usual = heat.value().at(0);
        Spline slope = heat.value().mapped(row -> {
            if (melting != null && ends.get(0) - reference <= row[0] && row[0] < ends.get(1) - reference) {
                row[1] += melting.latentHeat() / ((ends.get(1) - reference) - (ends.get(0) - reference));
            }
            Arrays.setAll(row, n -> n == 0 ? row[0] : row[n] / usual);
            return row;
        });
        Spline level = slope.integral();
        return new Levels(heat, usual, slope, level, level.inverseChords());
    }
}
