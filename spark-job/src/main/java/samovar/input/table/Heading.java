package samovar.input.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import samovar.input.table.DelimitedText.Row;
import samovar.input.units.Dimension;
import samovar.input.units.UnitOfMeasure;
import samovar.zarr.FormatException;

/**
 * What stands above a column: its name, and its unit if it has one.
 *
 * <p>A unit is <em>declared</em> in a row of units, in brackets, or after a slash or a comma, and must then be known. After
 * an underscore or a space it cannot be told from the rest of a name, as in L2_left, so there an unknown word is none.
 *
 * @param below the rows between the header and the numbers
 */
record Heading(Row header, List<Row> below, int column) {
    private static final int MAX_LENGTH = 200;
    private static final Pattern BLANK = Pattern.compile("[-–—=_ ()\\[\\]]*+");
    private static final Pattern TIME =
            Pattern.compile("(?:t|(?i:time(?:stamp)?|elapsed|zeit|temps|tempo|tiempo))(?:[\\W_].*)?");
    private static final Pattern TEMPERATURE = Pattern.compile("(?:T|(?iu:temp|temp[eé]rat\\p{L}*+))(?:[\\W_].*)?");

    /** These are units, but in T_min and q_in they are words. */
    private static final Set<String> ALSO_WORDS = Set.of("min", "in", "sec", "second", "day", "week", "year", "bar");

    /** Powers that are not read: mw may be milli or mega, and decibels are not linear. */
    private static final Pattern UNREAD = Pattern.compile("(?i)mw|db[mw]");

    /** Capitals throughout may hide a milli. */
    private static final Pattern SHOUTED_MEGAWATT = Pattern.compile("(?=.*[A-Z]{4})\\P{Ll}*(?<![A-Z])MW\\P{Ll}*");

    static boolean namesTime(String cell) {
        return TIME.matcher(cell).matches();
    }

    static boolean namesTemperature(String cell) {
        return TEMPERATURE.matcher(cell).matches();
    }

    /** Whether a cell in a row of units gives none. */
    static boolean isBlank(String cell) {
        return BLANK.matcher(cell).matches();
    }

    /** Whether a cell is this name, in any letter case, and then a unit. */
    static boolean isNameWithUnit(String cell, String name) {
        if (!cell.regionMatches(true, 0, name, 0, name.length())) {
            return false;
        }
        String rest = withPlainBrackets(cell.substring(name.length()));
        String unit = rest.replaceFirst("^[_ ]++(?:in[_ ])?", "");
        return rest.matches("[_ ]*+[(\\[/,].*")
                || (!unit.equals(rest) && UnitOfMeasure.parse(unit).isPresent());
    }

    /** East Asian keyboards have brackets of their own. */
    static String withPlainBrackets(String cell) {
        return StringUtils.replaceChars(cell, "（）［］【】", "()[][]");
    }

    /** How many more brackets a text opens than it closes. */
    static int depthAfter(String text) {
        int depth = 0;
        for (int at = 0; at < text.length(); at++) {
            char letter = text.charAt(at);
            depth += letter == '(' || letter == '[' ? 1 : letter == ')' || letter == ']' ? -1 : 0;
        }
        return depth;
    }

    String name() {
        return withPlainBrackets(StringUtils.left(header.cell(column), MAX_LENGTH));
    }

    /** Whether its unit, or else its name, says that it holds times or that it holds temperatures. */
    boolean holds(Dimension dimension) {
        Stream<String> units =
                name().length() > 1 ? Stream.concat(declared(name()).stream(), suffixes(name())) : Stream.of();
        return fitting(units, List.of(Dimension.TIME, Dimension.TEMPERATURE))
                .map(unit -> unit.measures(dimension))
                .orElse(dimension == Dimension.TIME ? namesTime(name()) : namesTemperature(name()));
    }

    /** The column's unit, which must have one of these dimensions. */
    Optional<UnitOfMeasure> unit(List<Dimension> dimensions) throws FormatException {
        String name = name();
        Optional<UnitOfMeasure> inName = fitting(Stream.concat(declared(name).stream(), suffixes(name)), dimensions);
        List<Row> rows =
                below.stream().filter(row -> !isBlank(row.cell(column))).toList();
        if (!rows.isEmpty()) {
            UnitOfMeasure inRow = fitting(rows.stream().map(row -> row.cell(column)), dimensions)
                    .orElseThrow(() -> refusal(rows.get(0), rows.get(0).cell(column), dimensions));
            if (fitting(declared(name).stream(), dimensions)
                    .filter(other -> !other.isSameAs(inRow))
                    .isPresent()) {
                throw new FormatException(header.place(column) + ", but below it stands " + inRow + "; give one unit");
            }
            return Optional.of(inRow);
        }
        if (inName.isPresent() && SHOUTED_MEGAWATT.matcher(name).matches()) {
            throw new FormatException(
                    header.place(column) + "; in capitals, MW may be milli or mega. Write mW, or megawatt");
        }
        Optional<String> unfit = Stream.concat(
                        declared(name).stream(), words(name).stream().filter(Heading::isSurelyAUnit))
                .filter(text -> !isBlank(text))
                .findFirst();
        if (inName.isEmpty() && unfit.isPresent()) {
            throw refusal(header, unfit.get(), dimensions);
        }
        return inName;
    }

    private static Optional<UnitOfMeasure> fitting(Stream<String> texts, List<Dimension> dimensions) {
        return texts.flatMap(text -> UnitOfMeasure.parse(text.strip()).stream())
                .filter(unit -> dimensions.stream().anyMatch(unit::measures))
                .findFirst();
    }

    /** What follows the name's first slash or any comma, and what each of its outermost brackets holds. */
    private static List<String> declared(String name) {
        List<String> units = new ArrayList<>();
        int depth = 0;
        int opened = 0;
        for (int at = 0; at < name.length(); at++) {
            char letter = name.charAt(at);
            if (depth == 0 && (letter == ',' || (letter == '/' && units.isEmpty()))) {
                units.add(name.substring(at + 1).strip());
            }
            opened = depth == 0 ? at : opened;
            depth += depthAfter(String.valueOf(letter));
            if (depth == 0 && opened < at) {
                units.add(name.substring(opened + 1, at));
            }
        }
        return name.equalsIgnoreCase("I/O") ? List.of() : units;
    }

    /** The ends of the name that may be its unit, as in k_W/mK and flux_kW_m2, and then its words, as in power_mW_avg. */
    private Stream<String> suffixes(String name) {
        List<String> words = words(name);
        String stem = name.split("[(\\[/,]", -1)[0];
        List<String> ends = new ArrayList<>();
        for (int at = 0; at < stem.length(); at++) {
            // A name of one letter is a unit only as it stands: k is no kelvin.
            if (at == 0 ? name.length() > 1 || UnitOfMeasure.isSymbol(name) : "_ ".indexOf(name.charAt(at - 1)) >= 0) {
                ends.add(name.substring(at));
                ends.add(name.substring(at).replaceFirst("_", "/"));
            }
        }
        Stream<String> inner = stem.equals(name) ? words.stream().filter(Heading::isSurelyAUnit) : Stream.of();
        return Stream.concat(ends.stream().filter(end -> !isLabel(name, end)), inner);
    }

    /** Whether the C of zone_C only counts on from a zone_A or a zone_B. */
    private boolean isLabel(String name, String end) {
        String stem = name.substring(0, name.length() - end.length());
        return end.length() == 1
                && Stream.of(stem + "a", stem + (char) (end.charAt(0) - 1))
                        .anyMatch(earlier -> header.cells().anyMatch(earlier::equalsIgnoreCase));
    }

    /** Those after the first. */
    private static List<String> words(String name) {
        return Stream.of(StringUtils.split(name, "_ -.:{}<>")).skip(1).toList();
    }

    private static boolean isSurelyAUnit(String word) {
        return UNREAD.matcher(word).matches()
                || (word.length() > 1 && !ALSO_WORDS.contains(word) && UnitOfMeasure.isSymbol(word));
    }

    private FormatException refusal(Row row, String unit, List<Dimension> dimensions) {
        String accepted = dimensions.stream().map(Dimension::accepted).collect(Collectors.joining(", or "));
        return new FormatException(row.place(column) + "; '" + StringUtils.abbreviate(unit, MAX_LENGTH) + "' "
                + (UnitOfMeasure.parse(unit).isPresent() ? "does not fit" : "is no known unit") + ". Give " + accepted
                + (row == header ? ", in brackets after the name" : ""));
    }
}
