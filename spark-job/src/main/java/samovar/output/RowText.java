package samovar.output;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import samovar.physics.Step;
import samovar.result.ReadingRows;

/** The lines of history.csv for the rows within a stride. There may be millions, so they go by a shorter way than a step's. */
final class RowText {
    private static final int ROWS_A_THREAD = 1024;

    /** A column is written to so many digits of its range, which is more than a reduced model has right. */
    private static final int DIGITS = 5;

    private static final int MOST_DIGITS = 17;

    @FunctionalInterface
    private interface Cell {
        void append(int row, StringBuilder line);
    }

    private RowText() {}

    /**
     * The lines, with no end after the last. What the rows lack is left empty.
     *
     * @param step the one that follows them
     * @param columns the paths of the table's columns
     */
    static String of(ReadingRows rows, Step step, List<List<String>> columns) {
        double[] times = rows.times();
        Map<List<String>, Cell> known = new HashMap<>();
        known.put(List.of("step"), (row, line) -> line.append(step.number() - rows.count() + row));
        known.put(List.of("time"), (row, line) -> line.append(times[row + 1]));
        known.put(List.of("dt"), (row, line) -> line.append(times[row + 1] - times[row]));
        known.put(List.of("limiter"), (row, line) -> line.append(step.limit().limiter()));
        known.put(List.of("iterations"), (row, line) -> line.append(0));
        for (int n = 0; n < rows.columns().size(); n++) {
            known.put(rows.columns().get(n).path(), rounded(rows.values().get(n)));
        }
        Cell[] cells = columns.stream()
                .map(path -> known.getOrDefault(path, (row, line) -> {}))
                .toArray(Cell[]::new);
        return IntStream.range(0, (rows.count() + ROWS_A_THREAD - 1) / ROWS_A_THREAD)
                .parallel()
                .mapToObj(
                        part -> lines(cells, part * ROWS_A_THREAD, Math.min(rows.count(), (part + 1) * ROWS_A_THREAD)))
                .collect(Collectors.joining("\n"));
    }

    private static String lines(Cell[] cells, int from, int to) {
        StringBuilder text = new StringBuilder(10 * cells.length * (to - from));
        for (int row = from; row < to; row++) {
            for (int n = 0; n < cells.length; n++) {
                cells[n].append(row, text);
                text.append(n + 1 < cells.length ? ',' : '\n');
            }
        }
        return text.substring(0, text.length() - 1);
    }

    /** Whole numbers are printed ten times as fast as doubles. */
    private static Cell rounded(double[] values) {
        DoubleSummaryStatistics all = Arrays.stream(values).summaryStatistics();
        double decimals = Math.max(1, DIGITS - Math.floor(StrictMath.log10(all.getMax() - all.getMin())));
        double size = Math.max(1, Math.max(all.getMax(), -all.getMin()));
        if (!(decimals + StrictMath.log10(size) <= MOST_DIGITS)) {
            return (row, line) -> line.append(values[row]);
        }
        long unit = Math.round(StrictMath.pow(10, decimals));
        return (row, line) -> append(Math.round(values[row] * unit), (int) decimals, line);
    }

    private static void append(long units, int decimals, StringBuilder line) {
        char[] letters = new char[MOST_DIGITS + 4];
        int point = letters.length - 1 - decimals;
        int at = letters.length;
        for (long rest = Math.abs(units); rest > 0 || at >= point; rest /= 10) {
            if (at == point + 1) {
                letters[--at] = '.';
            }
            letters[--at] = (char) ('0' + rest % 10);
        }
        if (units < 0) {
            letters[--at] = '-';
        }
        line.append(letters, at, letters.length - at);
    }
}
