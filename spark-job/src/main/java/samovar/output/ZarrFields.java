package samovar.output;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import samovar.grid.Axis;
import samovar.grid.Grid;
import samovar.grid.Spacing;
import samovar.input.Case;
import samovar.physics.Legend;
import samovar.physics.Problem;
import samovar.physics.Variable;
import samovar.storage.Location;
import samovar.zarr.ArrayWriter;
import samovar.zarr.ArrayWriter.Elements;

/**
 * Writes frames to fields.zarr. A frame's blocks come first, then the arrays' shapes, and last the consolidated
 * metadata, so that whichever a reader goes by names only whole frames.
 */
public final class ZarrFields implements Consumer<Frame> {
    static final String NAME = "fields.zarr";
    static final String CONSOLIDATED = ".zmetadata";

    private static final int TIMES_A_CHUNK = 1 << 10;
    private static final int POSITIONS_A_CHUNK = 1 << 18;

    private final Case input;
    private final Grid grid;
    private final Legend legend;
    private final Location store;
    private final Executor index;

    /** The metadata files as they stand, by their paths in the store. */
    private final ObjectNode written = Json.object();

    private int timesWritten;

    /** @param index runs the updates of the metadata. It may skip one for a later one */
    public ZarrFields(Case input, Location folder, Executor index) {
        this.index = index;
        this.input = input;
        this.grid = input.problem().grid();
        this.legend = input.problem().legend();
        this.store = folder.child(NAME);
    }

    @Override
    public void accept(Frame frame) {
        Problem problem = frame.problem();

        for (Variable variable : input.output().variables()) {
            array(variable).write(frame.number(), frame.chunks(), (chunk, box) -> problem.read(chunk, variable, box));
        }
        List<Double> times = frame.times();
        index.execute(() -> publish(times));
    }

    private void publish(List<Double> frameTimes) {
        if (written.isEmpty()) {
            writeGroup();
        }
        int frames = frameTimes.size();
        ArrayWriter times = line("time", "time", TIMES_A_CHUNK);
        write(times, Math.min(timesWritten, frames - 1), frames, frameTimes::get);
        timesWritten = frames;
        describe("time", times.metadata(List.of(frames)), named(times.attributes(), "time", legend.timeUnits()));
        for (Variable variable : input.output().variables()) {
            describe(legend.label(variable), array(variable).metadata(frames), attributes(variable));
        }
        ObjectNode consolidated = Json.object().put("zarr_consolidated_format", 1);
        store.child(CONSOLIDATED).replace(Json.text(consolidated.set("metadata", written)));
    }

    private CellArray array(Variable variable) {
        return new CellArray(
                store.child(legend.label(variable)),
                grid,
                variable == Variable.MATERIAL ? Elements.LABELS : Elements.DOUBLES);
    }

    private void writeGroup() {
        update(".zgroup", Json.object().put("zarr_format", 2));
        update(
                ".zattrs",
                Json.object()
                        .put("samovar_format", Json.FORMAT)
                        .put("title", input.name())
                        .put("case", input.resolved()));
        for (Axis axis : grid.axes()) {
            Spacing spacing = grid.spacing(axis);
            writeCoordinate(axis.label(), axis, "cell centre along ", spacing::centre);
            writeCoordinate(widths(axis), axis, "cell width along ", spacing::width);
        }
    }

    private void writeCoordinate(String name, Axis axis, String what, IntToDoubleFunction ofCell) {
        int cells = grid.spacing(axis).cells();
        ArrayWriter line = line(name, axis.label(), Math.min(cells, POSITIONS_A_CHUNK));
        write(line, 0, cells, ofCell);
        describe(
                name,
                line.metadata(List.of(cells)),
                named(line.attributes(), what + axis.label(), legend.lengthUnits()));
    }

    private ArrayWriter line(String name, String dimension, int chunk) {
        return new ArrayWriter(store.child(name), List.of(dimension), List.of(chunk), Elements.DOUBLES);
    }

    /** Writes the chunks of a line that hold its values from one place on. */
    private static void write(ArrayWriter line, int from, int length, IntToDoubleFunction value) {
        double[] values = new double[line.chunk().get(0)];
        for (int chunk = from / values.length; chunk <= (length - 1) / values.length; chunk++) {
            int first = chunk * values.length;
            Arrays.setAll(values, at -> at < length - first ? value.applyAsDouble(first + at) : Double.NaN);
            line.write(List.of(chunk), values);
        }
    }

    private ObjectNode attributes(Variable variable) {
        ObjectNode attributes = named(
                        array(variable).attributes(), legend.description(variable), legend.units(variable))
                .put("coordinates", grid.axes().stream().map(ZarrFields::widths).collect(Collectors.joining(" ")));
        if (variable == Variable.MATERIAL) {
            List<String> names = Stream.concat(Stream.of("void"), legend.materials().stream())
                    .map(name -> name.replaceAll("\\s", "_"))
                    .toList();
            attributes.set(
                    "flag_values",
                    Json.tree(IntStream.range(-1, names.size() - 1).toArray()));
            attributes.put("flag_meanings", String.join(" ", names));
        }
        return attributes;
    }

    private static ObjectNode named(ObjectNode attributes, String description, String units) {
        return attributes.put("long_name", description).put("units", units);
    }

    private static String widths(Axis axis) {
        return "d" + axis.label();
    }

    private void describe(String array, ObjectNode metadata, ObjectNode attributes) {
        update(array + "/.zattrs", attributes);
        update(array + "/.zarray", metadata);
    }

    private void update(String file, ObjectNode contents) {
        if (!contents.equals(written.get(file))) {
            store.child(file).replace(Json.text(contents));
            written.set(file, contents);
        }
    }
}
