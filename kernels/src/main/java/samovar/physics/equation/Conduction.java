package samovar.physics.equation;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.grid.Axis;
import samovar.grid.Side;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.geometry.PlacedModel;
import samovar.physics.model.ContactResistances;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Material;
import samovar.physics.model.ValueRange;

/** The heat that passes between cells: each face's conductance K, from the conductivities on its two sides. */
public final class Conduction {
    private final CellGeometry geometry;
    private final HeatModel model;
    private final EquationFields fields;
    private final CutConduction cuts;
    private final Map<Axis, Expression> conductivities = new EnumMap<>(Axis.class);

    private final Map<Axis, Kirchhoff> potentials = new EnumMap<>(Axis.class);

    Conduction(CellGeometry geometry, HeatModel model, EquationFields fields, double reference) {
        this.geometry = geometry;
        this.model = model;
        this.fields = fields;
        cuts = new CutConduction(geometry, model, fields, reference);
        for (Axis axis : Axis.ALL.stream()
                .filter(axis -> Kirchhoff.isNeeded(model, axis))
                .toList()) {
            Axis first = model.firstAxisConductingAs(axis);
            potentials.put(
                    axis,
                    first == axis ? new Kirchhoff(geometry, model, fields, reference, axis) : potentials.get(first));
        }
    }

    /** In W/(m K), and 0 in void. */
    public Expression conductivity(Axis axis) {
        return Objects.requireNonNull(conductivities.get(axis));
    }

    /** From each cell's centre to its face on a side, in m² K/W. Infinite in void. */
    private Expression halfResistance(Side side) {
        // A formula may give −0.
        return geometry.span(side).over(conductivity(side.axis()).abs().times(2));
    }

    /** Of each cell's face on a side, in W/K. It is 0 on a wall. */
    public Expression conductance(Side side) {
        if (!geometry.axesWithFaces().contains(side.axis())) {
            return Expression.of(0);
        }
        Field low = fields.operator().conductance(side.axis());
        return side.high() ? low.beyond(side) : low;
    }

    /** The W/m² that enter each cell from its neighbour on a side. */
    public Expression inflow(Side side) {
        return conductance(side).times(rise(side)).over(geometry.area(side)).where(geometry.area(side));
    }

    /** The rise from each cell's u to that on its own side of a face. It is 0 where no heat passes. */
    public Expression riseToFace(Side side) {
        Expression share = conductance(side).times(halfResistance(side)).over(geometry.area(side));
        if (potentials.containsKey(side.axis())) {
            // At a front, the cell's own conductivity says little of the way to its face.
            Expression span = geometry.span(side);
            share = share.where(
                    geometry.otherBeyond(side),
                    span.over(span.plus(geometry.beyond(geometry.span(side.opposite()), side))));
        }
        return share.min(Expression.of(1)).times(rise(side)).where(conductance(side));
    }

    /** How the conductivity along an axis follows T in the cells with a label, if a law of T alone says so. */
    @Nullable
    TemperatureLaw law(Axis axis, int label) {
        Kirchhoff potential = potentials.get(axis);
        return potential == null ? null : potential.law(label);
    }

    /** Σ K (Δu)² over each cell's low faces. */
    public Expression dissipation() {
        return geometry.axesWithFaces().stream()
                .map(axis ->
                        conductance(Side.low(axis)).times(rise(Side.low(axis)).squared()))
                .reduce(Expression.of(0), Expression::plus);
    }

    /** A face's K is its area over the resistances of two half cells and their contact, in series. */
    void update(Sampler sampler, Expression active) {
        for (Axis axis : Axis.ALL) {
            Axis first = model.firstAxisConductingAs(axis);
            conductivities.put(axis, first == axis ? evaluate(axis, sampler) : conductivity(first));
        }
        for (Axis axis : geometry.axesWithFaces()) {
            Side low = Side.low(axis);
            Kirchhoff potential = potentials.get(axis);
            Expression series = potential != null
                    ? potential.series(axis, contactResistance(low))
                    : halfResistance(low)
                            .plus(contactResistance(low))
                            .plus(halfResistance(low.opposite()).beyond(low));
            Expression isOpen = active.where(geometry.isJoined(axis));
            geometry.chunk()
                    .assign(
                            fields.operator().conductance(axis),
                            geometry.area(low).over(series).where(isOpen));
            List<Expression> halves = potential != null
                    ? potential.halves(axis, contactResistance(low))
                    : List.of(conductivity(axis), conductivity(axis).beyond(low));
            cuts.correct(axis, halves, isOpen, sampler);
        }
    }

    private Expression evaluate(Axis axis, Sampler sampler) {
        Kirchhoff potential = potentials.get(axis);
        return potential != null
                ? potential.conductivity(sampler)
                : Piecewise.byMaterial(
                                geometry, model, material -> material.conductivity(axis), ValueRange.NOT_NEGATIVE)
                        .evaluate(geometry.chunk(), sampler, fields.conductivity(axis));
    }

    private Expression rise(Side side) {
        return geometry.beyond(fields.unknown(), side).minus(fields.unknown());
    }

    /** From a square table, with a row for each material that has a contact, after one for all the others. */
    private Expression contactResistance(Side side) {
        List<Integer> rows = Stream.concat(
                        Stream.of(Material.VOID),
                        model.contacts().stream().flatMap(one -> Stream.of(one.first(), one.second())))
                .distinct()
                .toList();
        ContactResistances contacts = new ContactResistances(model.contacts());
        double[] table = rows.stream()
                .flatMapToDouble(first -> rows.stream().mapToDouble(second -> contacts.between(first, second)))
                .toArray();
        Expression row = geometry.materials().lookUp(label -> Math.max(0, rows.indexOf(PlacedModel.material(label))));
        return row.times(rows.size()).plus(row.beyond(side)).lookUp(table);
    }
}
