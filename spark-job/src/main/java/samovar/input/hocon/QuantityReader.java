package samovar.input.hocon;

import static samovar.physics.model.Quantity.Variable.SPACE;
import static samovar.physics.model.Quantity.Variable.TIME;

import com.typesafe.config.ConfigValueType;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import samovar.grid.Grid;
import samovar.input.formula.Formula;
import samovar.input.formula.Scaled;
import samovar.input.settings.Group;
import samovar.input.settings.Setting;
import samovar.input.settings.Spelling;
import samovar.input.table.TableColumn;
import samovar.input.units.Dimension;
import samovar.input.units.ValueWithUnit;
import samovar.physics.Diffusant;
import samovar.physics.model.Control;
import samovar.physics.model.Origin;
import samovar.physics.model.Quantity;
import samovar.physics.model.Quantity.Variable;
import samovar.physics.model.Raster;
import samovar.physics.model.TemperatureScale;
import samovar.physics.model.ValueRange;

/**
 * Reads values that may vary: each a number with or without a unit, a formula, a field or a table.
 *
 * @param end the time at which the run ends; 0 if the case is steady
 * @param controls those that formulas may name
 */
record QuantityReader(
        InputFiles inputs,
        Grid grid,
        double end,
        TemperatureScaleCheck scale,
        List<Control> controls,
        Diffusant diffusant) {
    boolean hasTime() {
        return end > 0;
    }

    /** Only a constant can be held to the range here; the rest are, where they are evaluated. */
    Quantity read(Setting setting, Dimension dimension, ValueRange range, Variable... allowed) {
        // A concentration follows from T only within one material, so only a material's law can have it.
        return law(
                setting,
                dimension.of(diffusant),
                range,
                withoutConcentration(allowed).toArray(Variable[]::new));
    }

    /** The same for a material's property, which in a formula may vary with the concentration. */
    Quantity law(Setting setting, Dimension dimension, ValueRange range, Variable... allowed) {
        Quantity quantity = setting.value().valueType() == ConfigValueType.OBJECT
                ? fromFile(setting, dimension, withoutConcentration(allowed))
                : fromText(setting, dimension, range, Set.of(allowed));
        if (quantity instanceof Quantity.Constant constant && !range.accepts(constant.value())) {
            throw setting.refusal(range.wording());
        }
        if (!hasTime() && quantity.dependsOn(TIME)) {
            throw setting.refusal("constant in time, as the case is steady: it has no time.end");
        }
        return quantity;
    }

    /** In an initial temperature, t is 0. */
    Quantity temperature(Setting setting) {
        return read(
                setting,
                Dimension.TEMPERATURE,
                diffusant == Diffusant.HEAT ? scale.range() : ValueRange.NOT_NEGATIVE,
                SPACE,
                TIME);
    }

    /** One that cannot vary. */
    double oneTemperature(Setting setting) {
        if (setting.value().valueType() != ConfigValueType.OBJECT
                && read(setting, Dimension.TEMPERATURE, scale.range()) instanceof Quantity.Constant constant) {
            return constant.value();
        }
        throw setting.refusal("a number, with or without a unit");
    }

    /** Of two temperatures, in kelvin. */
    double difference(Setting setting) {
        double kelvin;
        if (ValueWithUnit.hasForm(setting.string("a difference of temperatures"))) {
            ValueWithUnit value = setting.withUnit(Dimension.TEMPERATURE);
            DoubleUnaryOperator inKelvin = value.unit().toCase(TemperatureScale.KELVIN);
            kelvin = inKelvin.applyAsDouble(value.number()) - inKelvin.applyAsDouble(0);
        } else {
            kelvin = setting.number(Dimension.PURE, any -> true, "a difference of temperatures");
        }
        if (!ValueRange.NOT_NEGATIVE.accepts(kelvin)) {
            throw setting.refusal(ValueRange.NOT_NEGATIVE.wording());
        }
        return kelvin;
    }

    Raster image(Setting file) {
        return inputs.raster(file, grid.shape().cells());
    }

    private Set<Variable> withoutConcentration(Variable... allowed) {
        return Stream.of(allowed)
                .filter(variable -> diffusant == Diffusant.HEAT || variable != Variable.TEMPERATURE)
                .collect(Collectors.toSet());
    }

    private Quantity fromText(Setting setting, Dimension dimension, ValueRange range, Set<Variable> allowed) {
        String text = setting.string("a number, a formula in quotes, { file = ... } or { table = ... }");
        Origin origin = setting.origin();
        if (Setting.looksNumeric(text)) {
            return bare(new Quantity.Constant(setting.number(range::accepts, range.wording()), origin), dimension);
        }
        if (ValueWithUnit.hasForm(text)) {
            ValueWithUnit value = setting.withUnit(dimension);
            scale.noteUnit(value.unit(), origin, origin::refuse);
            return new Quantity.Constant(value.inCase(scale.stated()), origin);
        }
        if (diffusant == Diffusant.SPECIES) {
            return Formula.parseOfSpecies(text, allowed, value -> inFormula(value, origin), origin);
        }
        return bare(Formula.parse(text, allowed, controls, value -> inFormula(value, origin), origin), dimension);
    }

    /** A formula does not say whether 5 K is a temperature or a difference, and the two convert differently. */
    private double inFormula(ValueWithUnit value, Origin origin) {
        scale.noteUnit(value.unit(), origin, origin::refuse);
        if (value.unit().measures(Dimension.TEMPERATURE)
                && scale.stated() != TemperatureScale.UNSTATED
                && scale.stated() != value.unit().scale()) {
            throw origin.refuse("the formula has " + value.number() + " " + value.unit()
                    + ", which may be a temperature or a difference of two; give it in the case's scale, "
                    + scale.stated().symbol());
        }
        return value.inCase(scale.stated());
    }

    private Quantity fromFile(Setting setting, Dimension dimension, Set<Variable> allowed) {
        Group source = new Group(
                setting,
                List.of("file", "variable", "table", "column", "by", "interpolation", "interval", "start", "scale"));
        boolean isField = source.oneOf("file", "table")
                .orElseThrow(() -> source.missing("file", "a field's file, or else a table"))
                .equals("file");
        if (!allowed.contains(isField ? SPACE : TIME) && (isField || !allowed.contains(Variable.TEMPERATURE))) {
            throw setting.problem(setting.key() + " is " + Spelling.quote(setting.text()) + ", but cannot vary "
                    + (isField
                            ? "in space; give a number, a formula in t or a table"
                            : "with time or " + diffusant.quantity()
                                    + "; give a number, a formula in x, y and z, or a field"));
        }
        if (isField) {
            String usual = setting.key().endsWith(diffusant.initialKey()) ? diffusant.quantity() : null;
            return bare(inputs.field(setting, grid.shape().cells(), usual), dimension);
        }
        TableColumn column = new TableReader(inputs, end, scale).read(setting, dimension, allowed);
        if (dimension == Dimension.TEMPERATURE || !allowed.contains(TIME)) {
            source.forbid("a table of this key cannot be scaled", "scale");
        }
        Quantity curve = column.valueUnit().isPresent() ? column.curve() : bare(column.curve(), dimension);
        return source.find("scale")
                .<Quantity>map(factor -> new Scaled(curve, read(factor, Dimension.PURE, ValueRange.FINITE, TIME)))
                .orElse(curve);
    }

    private Quantity bare(Quantity quantity, Dimension dimension) {
        if (dimension == Dimension.TEMPERATURE) {
            scale.noteBare(quantity);
        }
        return quantity;
    }
}
