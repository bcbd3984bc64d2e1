package samovar.physics.equation;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import samovar.device.Field;
import samovar.device.FieldList;
import samovar.device.Operator;
import samovar.grid.Axis;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Material;

/**
 * The fields in which a {@link DiffusionEquation} keeps its terms. They are named after its operator, so that a chunk
 * can hold several equations.
 *
 * @param storesHeat whether the operator's diagonal also takes a heat capacity or a flow. If not, the exchange with boundaries and
 *     sources is all of m and b, and needs no fields of its own
 */
public record EquationFields(Operator operator, Field unknown, Field rightHandSide, boolean storesHeat)
        implements Serializable {
    /** For a steady state or explicit steps, in a problem with one unknown. */
    public static final EquationFields INSTANT = new EquationFields(Operator.MAIN, Field.U, Field.B, false);
    /** For implicit steps in such a problem. */
    public static final EquationFields IMPLICIT = new EquationFields(Operator.MAIN, Field.U, Field.B, true);

    /** Labels for a passing purpose, such as the marks of connected parts. */
    public static final Field MARKS = Field.ofLabels("marks");

    /** All that the equation of a model needs. */
    public FieldList needed(HeatModel model) {
        List<Field> fields = new ArrayList<>(List.of(unknown, rightHandSide, MARKS));
        fields.addAll(ModelSample.placed(model).fields());
        if (storesHeat) {
            fields.addAll(List.of(exchangeConductance(), load()));
        }
        for (Axis axis : Axis.ALL) {
            if (Piecewise.varies(model, material -> material.conductivity(axis))) {
                fields.add(conductivity(model.firstAxisConductingAs(axis)));
                fields.addAll(Kirchhoff.fields(model, this, model.firstAxisConductingAs(axis)));
            }
        }
        fields.addAll(ofCapacity(model));
        if (!EnthalpyLaw.isLinear(model)) {
            fields.add(level());
        }
        if (Sources.areWorthKeeping(model)) {
            fields.add(fixedSources());
        }
        return FieldList.of(operator).and(fields);
    }

    /** What the heat capacity of a model needs. */
    public List<Field> ofCapacity(HeatModel model) {
        List<Field> fields = new ArrayList<>();
        if (Piecewise.varies(model, Material::density)) {
            fields.add(density());
        }
        if (Piecewise.varies(model, EnthalpyLaw::plainHeat)) {
            fields.add(specificHeat());
        }
        return fields;
    }

    /** G, in W/K: boundaries and sources give a cell load − G u. It is never negative. */
    public Field exchangeConductance() {
        return storesHeat ? named("exchange") : operator.diagonal();
    }

    /** In watts. */
    public Field load() {
        return storesHeat ? named("load") : rightHandSide;
    }

    Field conductivity(Axis axis) {
        return named("conductivity-" + axis.label());
    }

    Field density() {
        return named("density");
    }

    Field specificHeat() {
        return named("specific-heat");
    }

    Field level() {
        return named("level");
    }

    Field fixedSources() {
        return named("fixed-sources");
    }

    Field named(String term) {
        return Field.of(operator.name() + "." + term);
    }
}
