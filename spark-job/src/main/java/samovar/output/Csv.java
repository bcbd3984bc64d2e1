package samovar.output;

import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import com.univocity.parsers.csv.CsvWriter;
import com.univocity.parsers.csv.CsvWriterSettings;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What the tables of results share. */
public final class Csv {
    private Csv() {}

    /** A row as RFC 4180 has it, without the line's end. */
    public static String line(List<?> cells) {
        CsvWriterSettings settings = new CsvWriterSettings();
        settings.trimValues(false);
        settings.setQuoteEscapingEnabled(true);
        settings.setQuotationTriggers('\r', '\n');
        settings.setMaxColumns(cells.size());
        return new CsvWriter(settings).writeRowToString(cells.toArray());
    }

    /** The cells of rows that {@link #line} wrote. */
    public static List<List<String>> parse(String text) {
        CsvParserSettings settings = new CsvParserSettings();
        settings.trimValues(false);
        settings.setNullValue("");
        settings.setEmptyValue("");
        settings.setCommentProcessingEnabled(false);
        settings.setMaxCharsPerColumn(-1);
        settings.setMaxColumns(text.indexOf('\n') + 1);
        settings.getFormat().setLineSeparator("\n");
        return new CsvParser(settings)
                .parseAll(new StringReader(text)).stream().map(List::of).toList();
    }

    /**
     * Joins each path with underscores, which also replace what would split a name in SQL or a cell in a spreadsheet.
     * No header starts with the user's text, so none is a formula. SQL ignores case, and so does the count that tells
     * twins apart.
     */
    public static List<String> headers(List<List<String>> paths) {
        Set<String> taken = new HashSet<>();
        List<String> headers = new ArrayList<>();
        for (List<String> path : paths) {
            String plain = String.join("_", path).replaceAll("[-.,;\\s\\p{Cntrl}]", "_");
            String header = plain;
            for (int twin = 2; !taken.add(header.toLowerCase(Locale.ROOT)); twin++) {
                header = plain + "_" + twin;
            }
            headers.add(header);
        }
        return headers;
    }
}
