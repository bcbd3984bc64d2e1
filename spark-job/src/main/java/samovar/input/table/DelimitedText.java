package samovar.input.table;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvFormat;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import samovar.zarr.FormatException;

/**
 * Delimited text, cut into cells.
 *
 * @param rows those that are not empty
 * @param separator {@link #SPACES} for any run of white space
 */
record DelimitedText(List<Row> rows, char separator) {
    static final char SPACES = ' ';

    private static final int MAX_ROWS = 2_000_000;
    private static final int MAX_COLUMNS = 200_000;
    private static final int SAMPLE_LENGTH = 4096;

    /** The # that NumPy puts before a header, but not that of a spreadsheet's #REF!. */
    private static final Pattern HASH = Pattern.compile("(?m)^#(?![A-Z/0]++[!?]|N/A)[ \t]*+(?=\\p{L})");

    /** Follows the last line, and is a row of its own unless an open quotation mark has swallowed it. */
    private static final String END = "end";

    /** A row's cells lie end to end in one string, which keeps a long trace small. */
    @SuppressWarnings("ArrayRecordComponent")
    record Row(long line, String text, int[] ends) {
        static Row of(long line, List<String> cells) {
            StringBuilder text = new StringBuilder();
            int[] ends = new int[cells.size()];
            int width = 0;
            for (int column = 0; column < ends.length; column++) {
                ends[column] = text.append(cells.get(column)).length();
                width = cells.get(column).isEmpty() ? width : column + 1;
            }
            return new Row(line, text.toString(), Arrays.copyOf(ends, width));
        }

        /** Up to the last cell that is not empty. */
        int width() {
            return ends.length;
        }

        String cell(int column) {
            return column < width() ? text.substring(column == 0 ? 0 : ends[column - 1], ends[column]) : "";
        }

        Stream<String> cells() {
            return IntStream.range(0, width()).mapToObj(this::cell);
        }

        /** Whether no cell is empty, and none has a space. */
        boolean isOneWordEach() {
            for (int column = 0; column < ends.length; column++) {
                if (ends[column] == (column == 0 ? 0 : ends[column - 1])) {
                    return false;
                }
            }
            return text.indexOf(' ') < 0;
        }

        /** The first cell that is not empty. */
        int start() {
            return IntStream.range(0, width())
                    .filter(column -> ends[column] > 0)
                    .findFirst()
                    .orElseThrow();
        }

        /** Its line and a column of it, to open a message. */
        String place(int column) {
            String cell = cell(column);
            return "line " + line + ", column " + (column + 1)
                    + (cell.isEmpty() ? " is empty" : " has '" + StringUtils.abbreviate(cell, 200) + "'");
        }
    }

    /** The most typical line, since the first may be titles. */
    static String lastWithDigit(String text) {
        int digit = text.length() - 1;
        while (digit >= 0 && !Character.isDigit(text.charAt(digit))) {
            digit--;
        }
        return digit < 0 ? "" : StringUtils.substringBefore(text.substring(text.lastIndexOf('\n', digit) + 1), "\n");
    }

    /** The separator of a typical line. A comma may be a decimal mark, so it counts only if no other does. */
    static char separator(String line, char otherwise) {
        // The library would take the apostrophe of 1'000 for a quotation mark.
        String sample = StringUtils.left(line.strip().replace("'", ""), SAMPLE_LENGTH);
        return detect(sample, detect(sample, otherwise, ','), '\t', ';', '|');
    }

    private static char detect(String line, char otherwise, char... candidates) {
        CsvParserSettings settings = settings(otherwise, line);
        // The first is the answer when none is found.
        settings.setDelimiterDetectionEnabled(true, ('\0' + new String(candidates)).toCharArray());
        CsvParser parser = new CsvParser(settings);
        parser.beginParsing(new StringReader(line + "\n"));
        CsvFormat found = parser.getDetectedFormat();
        parser.stopParsing();
        return found == null || found.getDelimiter() == '\0' ? otherwise : found.getDelimiter();
    }

    static String withoutHashes(String text) {
        return text.indexOf('#') < 0 ? text : HASH.matcher(text).replaceAll("");
    }

    static DelimitedText parse(String text, char separator) throws FormatException {
        try {
            return new DelimitedText(rows(text, separator), separator);
        } catch (TextParsingException e) {
            throw new FormatException(
                    "line " + (e.getLineIndex() + 1) + " has more than the " + MAX_COLUMNS + " cells that are accepted",
                    e);
        }
    }

    private static List<Row> rows(String text, char separator) throws FormatException {
        CsvParser parser = new CsvParser(settings(separator, text));
        String lines = separator == SPACES ? text.replaceAll("\\h++", " ") : text.replace('\u00A0', ' ');
        parser.beginParsing(new StringReader(lines + "\n" + END + "\n"));
        List<Row> rows = new ArrayList<>();
        long line = 1;
        for (String[] cells = parser.parseNext(); cells != null; cells = parser.parseNext()) {
            List<String> bare = Arrays.asList(cells);
            bare.replaceAll(StringUtils::stripToEmpty);
            Row row = Row.of(line, separator == SPACES ? words(bare) : bare);
            if (row.width() > 0) {
                rows.add(row);
            }
            if (rows.size() > MAX_ROWS + 1) {
                throw new FormatException("it has more than the " + MAX_ROWS + " rows that are accepted");
            }
            line = parser.getContext().currentLine() + 1;
        }
        Row last = rows.remove(rows.size() - 1);
        if (!last.text().equals(END)) {
            throw new FormatException("a quotation mark in line " + last.line() + " is never closed");
        }
        return rows;
    }

    /** Between spaces no cell is empty, and a unit in brackets belongs to the name before it. */
    private static List<String> words(List<String> cells) {
        List<String> words = new ArrayList<>();
        int open = 0;
        for (String cell : cells) {
            if (cell.isEmpty()) {
                continue;
            }
            if (open > 0 || (opensBracket(cell) && !words.isEmpty() && !opensBracket(words.get(0)))) {
                words.add(words.remove(words.size() - 1) + " " + cell);
            } else {
                words.add(cell);
            }
            open += Heading.depthAfter(cell);
        }
        return words;
    }

    private static boolean opensBracket(String cell) {
        return cell.charAt(0) == '(' || cell.charAt(0) == '[';
    }

    private static CsvParserSettings settings(char separator, String text) {
        CsvParserSettings settings = new CsvParserSettings();
        settings.getFormat().setDelimiter(separator);
        settings.getFormat().setLineSeparator("\n");
        settings.setCommentProcessingEnabled(false);
        settings.setSkipEmptyLines(false);
        // The parser allocates for these at once.
        settings.setMaxColumns(Math.min(MAX_COLUMNS, text.length() + 1));
        settings.setInputBufferSize(2 * SAMPLE_LENGTH);
        settings.setMaxCharsPerColumn(-1);
        settings.setReadInputOnSeparateThread(false);
        return settings;
    }
}
