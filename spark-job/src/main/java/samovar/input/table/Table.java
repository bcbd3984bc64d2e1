package samovar.input.table;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import samovar.input.table.DelimitedText.Row;
import samovar.input.units.Dimension;
import samovar.input.units.UnitOfMeasure;
import samovar.physics.model.Quantity.Variable;
import samovar.zarr.FormatException;

/** A table of values: titles, a header and a row of units, all optional, and then the numbers. */
public final class Table {
    public static final int MAX_BYTES = 512 << 20;

    /** A cell that was meant as a value, well formed or not. A row with one is never skipped as a heading. */
    private static final Pattern VALUE = Pattern.compile("(?is)[-+.,]*\\d.*|[-+]?(?:nan|inf)|#?n/a|#.*[!?]");

    private static final Pattern TIME = Pattern.compile("(?i)time(?: *[(\\[/,].*|_(?:[mun]?s|min|h))?");
    private static final Row NO_HEADER = Row.of(0, List.of());

    private final DelimitedText text;
    private final DecimalReader decimals;

    /** What has been read of it. A trace has many columns over the same times. */
    private final Map<List<Object>, double[]> known = new HashMap<>();

    /** The first row that starts with a number, or failing that, the first that holds a value. */
    private final int firstNumbers;

    private Table(DelimitedText text) throws FormatException {
        this.text = text;
        this.decimals = new DecimalReader(text);
        List<Row> rows = text.rows();
        this.firstNumbers = IntStream.concat(
                        IntStream.range(0, rows.size())
                                .filter(at -> DecimalReader.isNumber(
                                        rows.get(at).cell(rows.get(at).start()))),
                        IntStream.range(0, rows.size()).filter(at -> holdsValue(rows.get(at))))
                .findFirst()
                .orElseThrow(() -> new FormatException("it has no row of numbers"));
    }

    /**
     * The last line that has a digit tells the separator, since the first may be titles. A tab may part names that hold
     * spaces, or be white space like any other, as it is to HotSpot: it is that, if only then the columns line up.
     */
    public static Table parse(String content) throws FormatException {
        String text = DelimitedText.withoutHashes(content);
        char separator = DelimitedText.separator(DelimitedText.lastWithDigit(text), DelimitedText.SPACES);
        Table table = new Table(DelimitedText.parse(text, separator));
        if (separator != '\t' || table.linesUp()) {
            return table;
        }
        Table spaced = new Table(DelimitedText.parse(text, DelimitedText.SPACES));
        return spaced.linesUp() ? spaced : table;
    }

    /** Whether the numbers and the row above them fill the same columns, with one word in each cell of numbers. */
    private boolean linesUp() {
        List<Row> rows = text.rows();
        Row above = rows.get(Math.max(0, firstNumbers - 1));
        return above.cells().noneMatch(String::isEmpty)
                && rows.stream()
                        .skip(firstNumbers)
                        .allMatch(row -> row.width() == above.width() && row.isOneWordEach());
    }

    private static boolean holdsValue(Row row) {
        return row.cells().anyMatch(cell -> VALUE.matcher(cell).matches());
    }

    /** The names in its header. */
    public List<String> columns() {
        int header = likelyHeader();
        return header < 0
                ? List.of()
                : text.rows()
                        .get(header)
                        .cells()
                        .filter(cell -> !cell.isEmpty())
                        .toList();
    }

    /** How many rows of numbers it has. */
    public int rows() {
        return text.rows().size() - firstNumbers;
    }

    /** Finds the column that is asked for, and reads it over the times or temperatures. */
    public TableColumn column(ColumnQuery query) throws FormatException {
        String name = query.column() == null ? null : query.column().strip();
        List<Row> all = text.rows();
        int heading = name == null ? likelyHeader() : headerWith(name);
        int first = heading + 1;
        while (first < firstNumbers && !holdsValue(all.get(first))) {
            first++;
        }
        List<Row> rows = all.subList(first, all.size());
        Row top = all.get(Math.max(0, heading));
        requireAligned(rows, top);
        int start = Math.min(top.start(), rows.get(0).start());
        Row header = heading < 0 ? NO_HEADER : top;
        List<Row> units = all.subList(heading + 1, first);
        Heading arguments = arguments(new Heading(header, units, start), query);
        List<Integer> others = IntStream.range(start, top.width())
                .filter(at -> query.interval() != null || at != arguments.column())
                .boxed()
                .toList();
        int chosen = choose(name, top, name == null ? unnamedChoices(others, header, rows) : others);
        return new CurveReader(query, rows, decimals, known).read(arguments, new Heading(header, units, chosen));
    }

    /** The first column, unless that holds values and another is named as the time, or as a data sheet's T. */
    private static Heading arguments(Heading first, ColumnQuery query) throws FormatException {
        Row header = first.header();
        if (query.interval() != null || (query.by() != Variable.TEMPERATURE && first.holds(Dimension.TIME))) {
            return first;
        }
        Optional<Heading> time = named(first, TIME.asMatchPredicate());
        if (query.by() == Variable.TIME || !query.allowed().contains(Variable.TEMPERATURE)) {
            return time.orElse(first);
        }
        Optional<Heading> temperature =
                first.holds(Dimension.TEMPERATURE) ? Optional.of(first) : named(first, Heading::namesTemperature);
        if (query.by() == null && time.isPresent() && temperature.isPresent()) {
            throw new FormatException("its columns are " + names(header) + "; set `by = t` or `by = T`");
        }
        return query.by() == null && (time.isPresent() || query.dimension() != Dimension.CONDUCTIVITY)
                ? time.orElse(first)
                : temperature.orElse(first);
    }

    private static Optional<Heading> named(Heading first, Predicate<String> test) {
        return IntStream.range(0, first.header().width())
                .mapToObj(at -> new Heading(first.header(), first.below(), at))
                .filter(heading -> test.test(heading.name()))
                .findFirst();
    }

    /** Without remarks, and without the nameless index that pandas writes; or all, if that would leave none. */
    private static List<Integer> unnamedChoices(List<Integer> columns, Row header, List<Row> rows) {
        List<Integer> numeric = columns.stream()
                .filter(at -> header.width() == 0 || !header.cell(at).isEmpty())
                .filter(at -> rows.stream()
                        .anyMatch(row -> VALUE.matcher(row.cell(at)).matches()))
                .toList();
        return numeric.isEmpty() ? columns : numeric;
    }

    private int headerWith(String name) throws FormatException {
        int heading = lastAbove(
                firstNumbers,
                row -> row.cells().anyMatch(cell -> cell.equalsIgnoreCase(name) || Heading.isNameWithUnit(cell, name)));
        if (heading < 0) {
            throw new FormatException("it has no column '" + name + "'; "
                    + (firstNumbers == 0
                            ? "it has no header"
                            : "its columns are " + names(text.rows().get(Math.max(0, likelyHeader())))));
        }
        return heading;
    }

    /**
     * The row that names the time or the temperature first; else the last row of words, unless that holds the units of
     * another. Titles are narrower than the numbers. It is -1 if there is no row of words.
     */
    private int likelyHeader() {
        List<Row> rows = text.rows();
        Predicate<Row> isWide =
                row -> !holdsValue(row) && row.width() >= rows.get(firstNumbers).width();
        int named = lastAbove(firstNumbers, isWide.and(row -> {
            String first = row.cell(row.start());
            return row.width() > 1 && (Heading.namesTime(first) || Heading.namesTemperature(first));
        }));
        int last = lastAbove(firstNumbers, row -> !holdsValue(row));
        if (named >= 0 || last < 1) {
            return named >= 0 ? named : last;
        }
        boolean holdsUnits = rows.get(last)
                .cells()
                .anyMatch(cell -> UnitOfMeasure.parse(cell).isPresent());
        return holdsUnits && isWide.test(rows.get(last - 1)) ? last - 1 : last;
    }

    private int lastAbove(int row, Predicate<Row> fits) {
        int at = row - 1;
        while (at >= 0 && !fits.test(text.rows().get(at))) {
            at--;
        }
        return at;
    }

    /** Between spaces no cell can be empty, so there a short row has lost its alignment too. */
    private void requireAligned(List<Row> rows, Row header) throws FormatException {
        for (Row row : rows) {
            if (row.width() > header.width()
                    || (text.separator() == DelimitedText.SPACES && row.width() < header.width())) {
                throw new FormatException("line " + row.line() + " has " + row.width() + " cells, but line "
                        + header.line() + " has " + header.width()
                        + "; give every column a name, and quote any cell that holds the separator");
            }
        }
    }

    /** One of some columns. Letter case and units count only where they tell two apart. */
    private static int choose(@Nullable String name, Row header, List<Integer> columns) throws FormatException {
        Stream<Predicate<String>> tests = name == null
                ? Stream.of(cell -> true)
                : Stream.of(name::equals, name::equalsIgnoreCase, cell -> Heading.isNameWithUnit(cell, name));
        int[] fitting = tests.map(test -> columns.stream()
                        .mapToInt(at -> at)
                        .filter(at -> test.test(header.cell(at)))
                        .toArray())
                .filter(found -> found.length > 0)
                .findFirst()
                .orElseThrow(() ->
                        new FormatException("the first column is taken as the time, which leaves none for the values;"
                                + " put the time first, or set `interval` to the time between rows"));
        if (fitting.length > 1) {
            throw new FormatException("line " + header.line() + " has the columns " + names(header)
                    + (name == null ? "; set `column` to one name" : "; several are named '" + name + "'"));
        }
        return fitting[0];
    }

    static String names(Row header) {
        return StringUtils.abbreviate(header.cells().toList().toString(), 200);
    }
}
