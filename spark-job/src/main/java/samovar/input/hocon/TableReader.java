package samovar.input.hocon;

import static samovar.physics.model.Quantity.Variable.TEMPERATURE;
import static samovar.physics.model.Quantity.Variable.TIME;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import samovar.input.settings.Assignment;
import samovar.input.settings.Group;
import samovar.input.settings.PhysicalValues;
import samovar.input.settings.Setting;
import samovar.input.table.ColumnQuery;
import samovar.input.table.Interpolation;
import samovar.input.table.TableColumn;
import samovar.input.units.Dimension;
import samovar.physics.BadInputException;
import samovar.physics.model.Quantity.Variable;
import samovar.zarr.FormatException;

/**
 * Reads {@code { table = ... }}, and holds the table to the case.
 *
 * @param end the time at which the run ends; 0 if the case is steady
 */
record TableReader(InputFiles inputs, double end, TemperatureScaleCheck scale) {
    TableColumn read(Setting setting, Dimension dimension, Set<Variable> allowed) {
        Group table = new Group(setting, "table", "column", "by", "interpolation", "interval", "start", "scale");
        Setting file = table.require("table", "the path of a table");
        ColumnQuery query = new ColumnQuery(
                table.find("column").map(one -> one.string("a name")).orElse(null),
                table.find("by").map(one -> variable(one, allowed)).orElse(allowed.contains(TIME) ? null : TEMPERATURE),
                table.find("interpolation")
                        .map(one -> one.choice(
                                List.of(Interpolation.values()),
                                kind -> kind.name().toLowerCase(Locale.ROOT)))
                        .orElse(Interpolation.LINEAR),
                table.find("interval").map(PhysicalValues::duration).orElse(null),
                table.find("start")
                        .map(one -> one.number(Dimension.TIME, any -> true, "a time"))
                        .orElse(0.0),
                dimension,
                allowed,
                scale.stated(),
                setting.origin());
        if (query.by() == TEMPERATURE) {
            table.forbid("the table is by temperature, and has no times", "interval", "start");
        }
        TableColumn column = inputs.table(file, query);
        // The fault lies in the file, so in a sweep it fails one case and not all.
        Function<String, BadInputException> refusal =
                complaint -> setting.origin().refuse(file.text() + ": " + complaint, new FormatException(complaint));
        Stream.concat(column.argumentUnit().stream(), column.valueUnit().stream())
                .forEach(unit -> scale.noteUnit(unit, setting.origin(), refusal));
        double[] times = column.curve().arguments();
        double last = times[times.length - 1];
        if (column.curve().by() == TIME && end > 0 && (times[0] >= end || (last <= 0 && times[0] < 0))) {
            throw refusal.apply("its times, " + text(times[0] + query.start()) + " to " + text(last + query.start())
                    + " s, lie wholly outside the run, " + text(query.start()) + " to " + text(query.start() + end)
                    + " s. Set `start = " + text(times[0] + query.start())
                    + "` to begin the run at its first row, or head the column with its unit, as in time (ms)"
                    + (allowed.contains(TEMPERATURE) ? ". If they are temperatures, set `by = T`" : ""));
        }
        return column;
    }

    /** Letter case counts, as it does in formulas. */
    private static Variable variable(Setting by, Set<Variable> allowed) {
        if (by.text().equals("t") || by.is("time")) {
            if (!allowed.contains(TIME)) {
                throw by.refusal("T, for temperature: this key cannot vary in time");
            }
            return TIME;
        }
        if (!allowed.contains(TEMPERATURE)) {
            throw by.refusal("t, for time: this key cannot vary with T");
        }
        if (by.text().equals("T") || by.is("temperature")) {
            return TEMPERATURE;
        }
        throw by.refusal("t, for time, or T, for temperature");
    }

    private static String text(double time) {
        return Assignment.number(BigDecimal.valueOf(time));
    }
}
