package samovar.physics.equation;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Chunk;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.grid.Axis;
import samovar.grid.Side;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Material;
import samovar.physics.model.Quantity;
import samovar.physics.model.ValueRange;

/**
 * A conductivity k = b g(T) along one axis, where b may vary in space and time. Between two temperatures a material
 * conducts with the mean of g over them, which is the slope of Kirchhoff's potential Φ = ∫ g dT. A cell's own k would
 * shut the face at a front into cold material. All of it is done on the device, unless T cannot be parted from b.
 */
final class Kirchhoff {
    private static final Expression ONE = Expression.of(1);

    private final CellGeometry geometry;
    private final Chunk chunk;
    private final HeatModel model;
    private final EquationFields fields;
    private final Axis first;
    private final Field u;
    private final Map<Material, Separated> parts = new IdentityHashMap<>();
    private final MaterialLaws<TemperatureLaw> laws;
    private @Nullable Expression base;

    /** Serves every axis along which the materials conduct as along this one. */
    Kirchhoff(CellGeometry geometry, HeatModel model, EquationFields fields, double reference, Axis first) {
        this.geometry = geometry;
        this.chunk = geometry.chunk();
        this.model = model;
        this.fields = fields;
        this.first = first;
        u = fields.unknown();
        model.materials().forEach(material -> parts.put(material, separate(material, first)));
        laws = new MaterialLaws<>(geometry, model, material -> {
            Quantity law = part(material).ofTemperature();
            return law == null ? null : TemperatureLaw.of(law, ValueRange.NOT_NEGATIVE, model, reference, List.of());
        });
    }

    static boolean isNeeded(HeatModel model, Axis axis) {
        return model.materials().stream()
                .anyMatch(material -> material.conductivity(axis).dependsOn(Quantity.Variable.TEMPERATURE));
    }

    /** Beside the conductivity's own. */
    static List<Field> fields(HeatModel model, EquationFields fields, Axis first) {
        return isNeeded(model, first) && Piecewise.varies(model, material -> base(separate(material, first)))
                ? List.of(pattern(fields, first))
                : List.of();
    }

    /** Works out each cell's k at its own temperature. */
    Expression conductivity(Sampler sampler) {
        if (base == null || parts.values().stream().anyMatch(part -> base(part).dependsOn(Quantity.Variable.TIME))) {
            base = Piecewise.byMaterial(geometry, model, material -> base(part(material)), ValueRange.NOT_NEGATIVE)
                    .evaluate(chunk, sampler, pattern(fields, first));
        }
        Field k = fields.conductivity(first);
        Expression onHost = Piecewise.byMaterial(
                        geometry,
                        model,
                        material -> part(material).isOnHost()
                                ? part(material).rest()
                                : new Quantity.Constant(1, material.origin()),
                        ValueRange.NOT_NEGATIVE)
                .evaluate(chunk, sampler, k);
        chunk.assign(
                k, laws.select(law -> u.through(law.value()), ONE).times(onHost).times(base));
        laws.forEach((law, cells) -> law.check(chunk, u, cells, sampler));
        return k;
    }

    /** The law of the cells with a label, if they have one. */
    @Nullable
    TemperatureLaw law(int label) {
        return laws.of(label);
    }

    /**
     * The resistance in m² K/W from each cell's centre to that on its low side. It is left in the faces' own field, and
     * overwrites the operator's residual.
     */
    Expression series(Axis axis, Expression contact) {
        Side low = Side.low(axis);
        Field series = fields.operator().conductance(axis);
        Field potential = fields.operator().residual();
        chunk.assign(potential, laws.select(law -> u.through(law.integral()), Expression.of(0)));
        Expression g = factor();
        Expression drop = potential.beyond(low).minus(potential);
        Expression rise = u.beyond(low).minus(u);
        Expression kept = drop.abs()
                .minus(potential.abs().plus(potential.beyond(low).abs()).times(TemperatureLaw.CANCELLED));
        Expression mean = drop.over(rise).where(kept, g.plus(g.beyond(low)).times(0.5));
        Expression within = half(low).plus(half(low.opposite()).beyond(low)).over(mean.abs());
        if (geometry.materials().present().count() == 1) {
            chunk.assign(series, within);
            return series;
        }
        chunk.assign(series, firstEstimate(low, contact));
        List<Expression> factors = factors(low, series);
        Expression across = half(low)
                .over(factors.get(0))
                .plus(half(low.opposite()).beyond(low).over(factors.get(1)))
                .plus(contact);
        chunk.assign(series, across.where(series, Expression.of(Double.POSITIVE_INFINITY)));
        chunk.assign(series, series.where(geometry.otherBeyond(low), within));
        return series;
    }

    /** The conductivities of the half cells on the high and the low side of each cell's low face. */
    List<Expression> halves(Axis axis, Expression contact) {
        Side low = Side.low(axis);
        Expression b = Objects.requireNonNull(base);
        List<Expression> factors = factors(low, firstEstimate(low, contact));
        return List.of(
                factors.get(0).times(b).where(b),
                factors.get(1).times(b.beyond(low)).where(b.beyond(low)));
    }

    /** Of the conductance per area between two materials, with both at the mean of their temperatures. */
    private Expression firstEstimate(Side low, Expression contact) {
        Expression middle = u.plus(u.beyond(low)).times(0.5);
        return ONE.over(half(low)
                .over(near(middle))
                .plus(half(low.opposite()).beyond(low).over(far(middle, low)))
                .plus(contact));
    }

    /** The g in the middle of each half cell. An estimate of the conductance tells how the two share the rise. */
    private List<Expression> factors(Side low, Expression conductance) {
        Expression middle = u.plus(u.beyond(low)).times(0.5);
        Expression flux = conductance.times(u.beyond(low).minus(u)).times(0.5);
        return List.of(
                near(flux.times(half(low)).over(near(middle)).plus(u)),
                far(
                        flux.times(-1)
                                .times(half(low.opposite()).beyond(low))
                                .over(far(middle, low))
                                .plus(u.beyond(low)),
                        low));
    }

    /** Each cell's g at another temperature. */
    private Expression near(Expression at) {
        return laws.select(law -> at.through(law.value()), factor()).abs();
    }

    /** The same of the cell beyond a side. */
    private Expression far(Expression at, Side side) {
        return laws.select(law -> at.through(law.value()), factor().beyond(side), cells -> cells.beyond(side))
                .abs();
    }

    /** Each cell's own g. */
    private Expression factor() {
        Expression b = Objects.requireNonNull(base);
        return fields.conductivity(first).over(b).where(b);
    }

    /** The resistance from each cell's centre to a side, were g 1. */
    private Expression half(Side side) {
        return geometry.span(side).over(Objects.requireNonNull(base).abs().times(2));
    }

    private Separated part(Material material) {
        return Objects.requireNonNull(parts.get(material));
    }

    private static Separated separate(Material material, Axis axis) {
        return Separated.of(material.conductivity(axis));
    }

    /** Where T cannot be parted from the rest, all of k counts as g. */
    private static Quantity base(Separated part) {
        return part.isOnHost() ? new Quantity.Constant(1, part.rest().origin()) : part.rest();
    }

    private static Field pattern(EquationFields fields, Axis axis) {
        return fields.named("conductivity-pattern-" + axis.label());
    }
}
