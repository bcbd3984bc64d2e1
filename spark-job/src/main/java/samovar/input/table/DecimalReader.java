package samovar.input.table;

import com.fasterxml.jackson.core.io.NumberInput;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import samovar.input.table.DelimitedText.Row;
import samovar.zarr.FormatException;

/** The numbers of one text. Where a cell such as 1,234 can be read in two ways, the other cells decide, or nothing. */
final class DecimalReader {
    private enum Style {
        POINT('.', ','),
        COMMA(',', '.');

        final char decimal;
        final Pattern pattern;
        final Pattern grouping;

        Style(char decimal, char thousands) {
            String group = "[" + thousands + " '\u2019\u202F]";
            this.decimal = decimal;
            this.grouping = Pattern.compile(group);
            this.pattern = Pattern.compile("[-+\u2212]?(?=[.,]?\\d)(?:[1-9]\\d{0,2}(?:" + group
                    + "\\d{3}){1,6}|\\d*+)(?:[" + decimal + "]\\d*+)?(?:[eE][-+]?\\d++)?");
        }

        boolean fits(String cell) {
            return pattern.matcher(cell).matches();
        }

        double read(String cell) {
            return Double.parseDouble(
                    grouping.matcher(cell).replaceAll("").replace(decimal, '.').replace('\u2212', '-'));
        }
    }

    private final DelimitedText text;
    private @Nullable Set<Style> evident;

    DecimalReader(DelimitedText text) {
        this.text = text;
    }

    static boolean isNumber(String cell) {
        return Style.POINT.fits(cell) || Style.COMMA.fits(cell);
    }

    double read(Row row, int column) throws FormatException {
        String cell = row.cell(column);
        List<Style> styles =
                Stream.of(Style.values()).filter(style -> style.fits(cell)).toList();
        double value = styles.isEmpty() ? Double.NaN : styles.get(0).read(cell);
        if (!Double.isFinite(value)) {
            throw refuse(row, column, "a finite number with no unit is expected");
        }
        if (styles.size() == 1 || value == Style.COMMA.read(cell)) {
            return value;
        }
        return decide(cell)
                .orElseThrow(() -> refuse(
                        row,
                        column,
                        "it may mean " + value + " or " + Style.COMMA.read(cell)
                                + ". Save it with no thousands separator, or with one more decimal"))
                .read(cell);
    }

    /** A column of some rows. Nearly all the cells of a long trace are plain, and those are read on every core. */
    double[] read(List<Row> rows, int column) throws FormatException {
        boolean pointsMayGroup = decide("1.000").orElse(null) != Style.POINT;
        double[] numbers = new double[rows.size()];
        Arrays.parallelSetAll(numbers, at -> plain(rows.get(at).cell(column), pointsMayGroup));
        for (int at = 0; at < numbers.length; at++) {
            if (!Double.isFinite(numbers[at])) {
                numbers[at] = read(rows.get(at), column);
            }
        }
        return numbers;
    }

    /** NaN unless it is digits with perhaps a sign, a point that is surely a decimal one, and an exponent. */
    private static double plain(String cell, boolean pointsMayGroup) {
        for (int at = 0; at < cell.length(); at++) {
            char letter = cell.charAt(at);
            if ((letter < '0' || letter > '9') && (letter == '.' ? pointsMayGroup : "eE+-".indexOf(letter) < 0)) {
                return Double.NaN;
            }
        }
        try {
            return NumberInput.parseDouble(cell, true);
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }

    private Optional<Style> decide(String cell) {
        if (evident == null) {
            Set<Style> found = EnumSet.noneOf(Style.class);
            text.rows().stream()
                    .filter(row -> Stream.of(Style.values())
                            .anyMatch(style ->
                                    !found.contains(style) && row.text().indexOf(style.decimal) >= 0))
                    .flatMap(Row::cells)
                    .forEach(other -> {
                        for (Style style : Style.values()) {
                            Style rival = style == Style.POINT ? Style.COMMA : Style.POINT;
                            if (!found.contains(style)
                                    && other.indexOf(style.decimal) >= 0
                                    && style.fits(other)
                                    && !rival.fits(other)) {
                                found.add(style);
                            }
                        }
                    });
            evident = found;
        }
        // Semicolons are how spreadsheets with decimal commas save, so there a point is no proof.
        if (evident.isEmpty() && cell.contains(".") && text.separator() != ';') {
            return Optional.of(Style.POINT);
        }
        return evident.size() == 1 ? evident.stream().findAny() : Optional.empty();
    }

    private static FormatException refuse(Row row, int column, String reason) {
        return new FormatException(row.place(column) + "; " + reason);
    }
}
