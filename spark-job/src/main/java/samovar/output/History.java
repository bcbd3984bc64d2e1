package samovar.output;

import static samovar.result.ResultField.Kind.DETAIL;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import samovar.chunk.CheckpointState;
import samovar.grid.Axis;
import samovar.physics.Step;
import samovar.result.ResultField;
import samovar.result.Stride;
import samovar.storage.Location;

/** The rows of history.csv. */
public final class History {
    static final String NAME = "history.csv";

    private final List<Axis> axes;
    private final Location folder;
    private final ResumableText rows;

    /** Each column's path through a step's values. The first step sets them. */
    private final List<List<String>> columns = new ArrayList<>();

    public History(List<Axis> axes, Location folder) {
        this.axes = List.copyOf(axes);
        this.folder = folder;
        this.rows = new ResumableText(folder, NAME);
    }

    /** Adds a step's row. It reaches history.csv when that is next published. */
    public void add(Step step) {
        Map<List<String>, Object> values = new LinkedHashMap<>();
        Stream.concat(ownFields(step), step.readings().fields().stream())
                .flatMap(field -> field.columns().stream())
                .forEach(column -> values.put(column.path(), cell(column.value())));
        if (columns.isEmpty()) {
            columns.addAll(values.keySet());
            print(Csv.headers(columns));
        }
        if (step.readings() instanceof Stride stride && stride.earlier().count() > 0) {
            rows.line(RowText.of(stride.earlier(), step, columns));
        }
        print(columns.stream().map(column -> values.getOrDefault(column, "")).toList());
    }

    /** Writes history.csv afresh, if there is a row. */
    public void publish() {
        if (!columns.isEmpty()) {
            folder.child(NAME).replace(rows::writeTo);
        }
    }

    public void keep(CheckpointState checkpoint) {
        String[][] paths = checkpoint.keep(
                "columns",
                columns.stream().map(path -> path.toArray(String[]::new)).toArray(String[][]::new));
        columns.clear();
        Arrays.stream(paths).map(List::of).forEach(columns::add);
        rows.keep(checkpoint);
    }

    private Stream<ResultField> ownFields(Step step) {
        boolean placed = !step.position().isEmpty();
        List<String> nowhere = Collections.nCopies(axes.size(), "");
        return Stream.of(
                DETAIL.field(step.number(), "step"),
                DETAIL.field(step.time(), "time"),
                DETAIL.field(step.limit().dt(), "dt"),
                DETAIL.field(step.limit().limiter(), "limiter"),
                DETAIL.field(
                        placed ? axes.stream().map(step.limit().cell()::get).toList() : nowhere, "limiter-cell"),
                DETAIL.field(placed ? step.position() : nowhere, "limiter-at"),
                DETAIL.field(step.iterations(), "iterations"),
                DETAIL.field(step.residual(), "residual"));
    }

    /** A number that is not finite is left out. */
    private static Object cell(@Nullable Object value) {
        return value == null || (value instanceof Double real && !Double.isFinite(real)) ? "" : value;
    }

    private void print(List<?> cells) {
        rows.line(Csv.line(cells));
    }
}
