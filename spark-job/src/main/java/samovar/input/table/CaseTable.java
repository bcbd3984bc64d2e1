package samovar.input.table;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import samovar.input.settings.Assignment;
import samovar.input.table.DelimitedText.Row;
import samovar.input.units.UnitOfMeasure;
import samovar.input.units.ValueWithUnit;
import samovar.physics.BadInputException;
import samovar.zarr.FormatException;

/**
 * A table whose header names keys, and whose rows give them values. Titles above the header are passed over.
 *
 * @param headerLine counted from 1
 */
public record CaseTable(long headerLine, List<String> keys, List<Values> rows) {
    /**
     * A row, with a cell for each key. Unless it is a tag, a number has a decimal point, no thousands separator, and its
     * column's unit after it, as an override would.
     */
    public record Values(long line, List<String> cells) {}

    private static final String TAGS = "tags.";

    /** No key is a bare word, and a title is seldom anything but words. */
    private static final Pattern KEY =
            Pattern.compile("(?i)tags\\..+|[a-z][a-z0-9]*+[-._][-.\\w]++|study|[xyz]m(in|ax)|eps");

    /** A key, and its unit in brackets, or after a slash, a comma or a space. */
    private static final Pattern WITH_UNIT = Pattern.compile("((?:\"[^\"]*+\"|[^\"(\\[/, ])++)(?: in |[ /,]*+)(.*)");

    private static final Pattern LIST_OF_NUMBERS = Pattern.compile("\\[[-+.,\\deE ]*+]");

    /** A column's place, its key, and its unit or else nothing. */
    private record Column(int index, String key, String unit) {}

    /** One that was no file, and so needs no guess at its form. A row's line is its number. */
    public static CaseTable of(List<String> keys, List<List<String>> rows) {
        List<Values> numbered = new ArrayList<>();
        for (List<String> row : rows) {
            if (row.size() != keys.size()) {
                throw new BadInputException("row " + (numbered.size() + 1) + " of the table has " + row.size()
                        + " cells, for " + keys.size() + " keys");
            }
            numbered.add(new Values(numbered.size() + 1L, List.copyOf(row)));
        }
        return new CaseTable(0, List.copyOf(keys), numbered);
    }

    /** Whether a key heads a column that only passes through. */
    public static boolean isTag(String key) {
        return key.regionMatches(true, 0, TAGS, 0, TAGS.length());
    }

    /** Reads the text of the file at a location. */
    public static CaseTable parse(String location, String content) {
        try {
            return parse(DelimitedText.withoutHashes(content));
        } catch (FormatException e) {
            throw new BadInputException(location + ": " + e.getMessage(), e);
        }
    }

    /** The header tells the separator, as the cells below may be any text. With one column, a comma is a decimal mark. */
    private static CaseTable parse(String content) throws FormatException {
        List<String> lines = content.lines().toList();
        int above = IntStream.range(0, lines.size())
                .filter(n -> isHeader(lines.get(n)))
                .findFirst()
                .orElseThrow(() -> new FormatException("no line is a header of keys;"
                        + " head each column with its whole key, as in vars.watts,tags.note"));
        DelimitedText text = DelimitedText.parse(
                "\n".repeat(above) + String.join("\n", lines.subList(above, lines.size())),
                DelimitedText.separator(lines.get(above), '\t'));
        Row header = text.rows().get(0);
        List<Row> rest = text.rows().subList(1, text.rows().size());
        boolean hasUnits = startsWithUnits(header, rest);
        List<Column> columns = new ArrayList<>();
        for (int index = 0; index < header.width(); index++) {
            if (!header.cell(index).isEmpty()) {
                columns.add(column(header, hasUnits ? rest.get(0) : Row.of(0, List.of()), index));
            }
        }
        DecimalReader decimals = new DecimalReader(text);
        List<Values> rows = new ArrayList<>();
        for (Row row : rest.subList(hasUnits ? 1 : 0, rest.size())) {
            if (IntStream.range(0, row.width())
                    .anyMatch(n -> header.cell(n).isEmpty() && !row.cell(n).isEmpty())) {
                throw new FormatException("line " + row.line() + " has a cell under no key; name every column in line "
                        + header.line() + ", and quote any cell that holds the separator");
            }
            List<String> cells = new ArrayList<>();
            for (Column column : columns) {
                cells.add(isTag(column.key) ? row.cell(column.index) : value(row, column, decimals));
            }
            rows.add(new Values(row.line(), cells));
        }
        return new CaseTable(header.line(), columns.stream().map(Column::key).toList(), rows);
    }

    private static boolean isHeader(String line) {
        return Stream.of(StringUtils.split(line, "\t;|,\""))
                .map(cell -> Heading.withPlainBrackets(cell).strip().replaceFirst("(?: *[(\\[/]| in ).*", ""))
                .anyMatch(cell -> KEY.matcher(cell).matches());
    }

    /** A row of units has no number, and has a unit above one. That tells it from a case whose material is W. */
    private static boolean startsWithUnits(Row header, List<Row> rows) {
        return rows.size() > 1
                && rows.get(0).cells().noneMatch(DecimalReader::isNumber)
                && IntStream.range(0, header.width())
                        .filter(n -> !isTag(header.cell(n)))
                        .filter(n -> rows.stream()
                                .map(row -> row.cell(n))
                                .anyMatch(cell -> DecimalReader.isNumber(cell)
                                        || LIST_OF_NUMBERS.matcher(cell).matches()))
                        .mapToObj(rows.get(0)::cell)
                        .anyMatch(cell -> cell.matches("[(\\[]?-[)\\]]?")
                                || (!cell.equals("T")
                                        && UnitOfMeasure.parse(cell).isPresent()));
    }

    private static Column column(Row header, Row units, int index) throws FormatException {
        Matcher parts = WITH_UNIT.matcher(Heading.withPlainBrackets(header.cell(index)));
        if (isTag(header.cell(index)) || !parts.matches()) {
            return new Column(index, header.cell(index), "");
        }
        String inHeader = unit(parts.group(2), header, index);
        String inRow = unit(units.cell(index), units, index);
        if (!inHeader.isEmpty() && !inRow.isEmpty() && !inHeader.equals(inRow)) {
            throw new FormatException(header.place(index) + ", but below it stands " + inRow + "; give one unit");
        }
        return new Column(index, parts.group(1), inHeader.isEmpty() ? inRow : inHeader);
    }

    private static String unit(String written, Row row, int index) throws FormatException {
        String unit = written.replaceFirst("^[(\\[](.*)[)\\]]$", "$1").strip();
        if (Heading.isBlank(unit)) {
            return "";
        }
        if (UnitOfMeasure.parse(unit).isEmpty()) {
            throw new FormatException(
                    row.place(index) + "; '" + StringUtils.abbreviate(unit, 60) + "' is no known unit");
        }
        return unit;
    }

    private static String value(Row row, Column column, DecimalReader decimals) throws FormatException {
        String cell = row.cell(column.index);
        String unit = column.unit.isEmpty() ? "" : " " + column.unit;
        if (DecimalReader.isNumber(cell)) {
            return (StringUtils.isNumeric(cell)
                            ? cell
                            : Assignment.number(BigDecimal.valueOf(decimals.read(row, column.index))))
                    + unit;
        }
        if (cell.matches("\\([\\d.,]++\\)")) {
            throw new FormatException(row.place(column.index)
                    + "; a spreadsheet may mean a negative number by that. Write it with its sign and no brackets");
        }
        if (unit.isEmpty() || cell.isEmpty() || ValueWithUnit.parse(cell).isPresent()) {
            return cell;
        }
        if (!LIST_OF_NUMBERS.matcher(cell).matches()) {
            throw new FormatException(
                    row.place(column.index) + "; a column in" + unit + " takes numbers, or lists of them");
        }
        return cell.replaceAll("[-+.\\deE]++", "\"$0" + Matcher.quoteReplacement(unit) + "\"");
    }
}
