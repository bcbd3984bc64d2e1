package samovar.input.table;

import static samovar.physics.model.Quantity.Variable.TEMPERATURE;
import static samovar.physics.model.Quantity.Variable.TIME;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import samovar.input.table.DelimitedText.Row;
import samovar.input.units.Dimension;
import samovar.input.units.UnitOfMeasure;
import samovar.physics.model.Quantity.Variable;
import samovar.zarr.FormatException;

/** Gives two columns of a table their meaning: decides what the first holds, and converts both to the case's units. */
record CurveReader(ColumnQuery query, List<Row> rows, DecimalReader decimals, Map<List<Object>, double[]> known) {
    private interface Numbers {
        double[] get() throws FormatException;
    }

    TableColumn read(Heading first, Heading chosen) throws FormatException {
        Double interval = query.interval();
        Optional<UnitOfMeasure> argumentUnit = interval == null ? first.unit(argumentDimensions()) : Optional.empty();
        Variable by = interval == null ? variable(first, argumentUnit) : TIME;
        Optional<UnitOfMeasure> valueUnit = chosen.unit(List.of(query.dimension()));
        if (by == TEMPERATURE && query.start() != 0) {
            throw new FormatException("its first column holds temperatures, so it has no time to `start` at");
        }

        double[] writtenArguments = interval == null
                ? once(() -> decimals.read(rows, first.column()), first.column())
                : once(() -> spaced(interval), interval);
        double[] writtenValues = once(() -> decimals.read(rows, chosen.column()), chosen.column());
        // A data sheet may list its temperatures from hot to cold.
        boolean falls = by == TEMPERATURE && writtenArguments[0] > writtenArguments[rows.size() - 1];
        requireOrder(writtenArguments, falls, first.column(), by);
        double[] arguments = once(
                () -> fromStart(converted(writtenArguments, argumentUnit)),
                writtenArguments,
                argumentUnit.map(String::valueOf),
                query.start(),
                query.scale());
        double[] values = converted(writtenValues, valueUnit);
        boolean isConverted =
                by != TIME || !Arrays.equals(arguments, writtenArguments) || !Arrays.equals(values, writtenValues);
        if (falls) {
            arguments = arguments.clone();
            values = values.clone();
            ArrayUtils.reverse(arguments);
            ArrayUtils.reverse(values);
        }
        Curve curve = new Curve(by, arguments, values, query.interpolation(), query.origin());
        return new TableColumn(curve, argumentUnit, valueUnit, isConverted);
    }

    /** Numbers over these rows that the key tells apart. They are shared, and must not be changed. */
    private double[] once(Numbers reader, Object... key) throws FormatException {
        List<Object> whole = List.of(rows.size(), List.of(key));
        double[] numbers = known.get(whole);
        if (numbers == null) {
            numbers = reader.get();
            known.put(whole, numbers);
        }
        return numbers;
    }

    private List<Dimension> argumentDimensions() {
        return query.by() == null
                ? List.of(Dimension.TIME, Dimension.TEMPERATURE)
                : List.of(query.by() == TIME ? Dimension.TIME : Dimension.TEMPERATURE);
    }

    /** What the first column holds. The case says so, or else the column's unit, or else its name. */
    private Variable variable(Heading first, Optional<UnitOfMeasure> unit) throws FormatException {
        if (!query.allowed().contains(TIME)
                && Heading.namesTime(first.name())
                && !Heading.namesTemperature(first.name())) {
            throw new FormatException(
                    first.header().place(first.column()) + ", a time, but this key can vary only with T");
        }
        if (query.by() != null) {
            return query.by();
        }
        String name = first.name();
        boolean isTemperature =
                unit.map(given -> given.measures(Dimension.TEMPERATURE)).orElse(Heading.namesTemperature(name));
        if (isTemperature && !query.allowed().contains(TEMPERATURE)) {
            throw new FormatException(first.header().place(first.column())
                    + ", a temperature, but this key cannot vary with T."
                    + " If the column holds times, name it time or set `by = t`; if there are none, set `interval`");
        }
        // Most tables of a conductivity come from data sheets, so time is no safe guess for one.
        if (!isTemperature
                && unit.isEmpty()
                && !Heading.namesTime(name)
                && query.dimension() == Dimension.CONDUCTIVITY) {
            throw new FormatException(
                    "nothing says what its first column holds; set `by = T` for temperatures, or `by = t` for times");
        }
        return isTemperature ? TEMPERATURE : TIME;
    }

    private void requireOrder(double[] arguments, boolean falls, int column, Variable by) throws FormatException {
        for (int at = 1; at < arguments.length; at++) {
            double rise = arguments[at] - arguments[at - 1];
            if ((falls ? rise > 0 : rise < 0) || (at > 1 && arguments[at] == arguments[at - 2])) {
                throw new FormatException(rows.get(at).place(column) + " after '"
                        + rows.get(at - 1).cell(column) + "'; "
                        + (by == TIME
                                ? "times must rise, or repeat once for a jump."
                                        + " If the first column is not the time, set `interval`"
                                : "temperatures must all rise or all fall, or repeat once for a jump"));
            }
        }
    }

    /** In decimal, so that row 3 at 0.1 apart falls on the 0.3 that the user types elsewhere. */
    private double[] spaced(double interval) {
        BigDecimal step = BigDecimal.valueOf(interval);
        return IntStream.range(0, rows.size())
                .mapToDouble(row -> step.multiply(BigDecimal.valueOf(row)).doubleValue())
                .toArray();
    }

    /** In decimal too: 1700000000.1 less 1700000000 is 0.1. */
    private double[] fromStart(double[] times) {
        BigDecimal start = BigDecimal.valueOf(query.start());
        return query.start() == 0
                ? times
                : Arrays.stream(times)
                        .map(time -> BigDecimal.valueOf(time).subtract(start).doubleValue())
                        .toArray();
    }

    private double[] converted(double[] numbers, Optional<UnitOfMeasure> unit) throws FormatException {
        double[] converted = unit.map(given ->
                        Arrays.stream(numbers).map(given.toCase(query.scale())).toArray())
                .orElse(numbers);
        if (!Arrays.stream(converted).allMatch(Double::isFinite)) {
            throw new FormatException("a number in " + unit.orElseThrow() + " is too large to convert");
        }
        return converted;
    }
}
