package samovar.result;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/**
 * Some readings at many times.
 *
 * @param times those at which the rows begin, and last that at which they all end
 * @param columns what is read; their values mean nothing
 * @param values for each column, its value at the end of each row, and perhaps more after those
 */
@SuppressWarnings("ArrayRecordComponent")
public record ReadingRows(double[] times, List<ResultField> columns, List<double[]> values) implements Serializable {
    public static final ReadingRows NONE = new ReadingRows(new double[1], List.of(), List.of());

    private static final int SPANS = 32;

    public int count() {
        return times.length - 1;
    }

    /** Shows a few dozen readings that stand for all: each column's lowest and highest in a span, in the order of their coming. */
    public void outline(BiConsumer<Double, List<ResultField>> viewer) {
        int span = Math.max(2, count() / SPANS);
        for (int from = 0; from + 1 < count(); from += span) {
            int to = Math.min(count(), from + span);
            List<ResultField> early = new ArrayList<>();
            List<ResultField> late = new ArrayList<>();
            for (int n = 0; n < columns.size(); n++) {
                double[] column = values.get(n);
                int lowest = IntStream.range(from, to).reduce(from, (a, b) -> column[b] < column[a] ? b : a);
                int highest = IntStream.range(from, to).reduce(from, (a, b) -> column[b] > column[a] ? b : a);
                early.add(new ResultField(
                        columns.get(n).kind(), columns.get(n).path(), column[Math.min(lowest, highest)]));
                late.add(new ResultField(
                        columns.get(n).kind(), columns.get(n).path(), column[Math.max(lowest, highest)]));
            }
            viewer.accept(times[from + 1], early);
            viewer.accept(times[to], late);
        }
    }
}
