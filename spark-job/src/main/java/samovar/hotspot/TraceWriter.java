package samovar.hotspot;

import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import samovar.hotspot.ChipPackage.PackageNode;
import samovar.physics.Problem;
import samovar.physics.Step;
import samovar.result.ReadingRows;
import samovar.result.ResultField;
import samovar.result.Stride;
import samovar.run.Observer;
import samovar.run.RunClock;
import samovar.run.RunState;
import samovar.run.StepCost;
import samovar.run.Trigger;

/** Writes the files of {@code -o} and {@code -grid_transient_file}, with the temperatures at the end of each row of the trace. */
final class TraceWriter implements Observer {
    /** A step may fall short of a row's end by this share of a row, and still have reached it. */
    private static final double ROUNDING = 1e-6;

    /** A block that has power: its name in the trace, and its node. */
    record Heater(String name, PackageNode node) {}

    private final HotSpotFlags flags;
    private final HotSpotFormats formats;
    private final List<Heater> heaters;
    private final Problem problem;

    /** For each heater, its path among a step's readings. If there are none, every row takes the whole field. */
    private final List<List<String>> readings;

    private final double interval;
    private final Map<String, Writer> files = new HashMap<>();
    private int written;

    TraceWriter(
            HotSpotFlags flags,
            HotSpotFormats formats,
            List<Heater> heaters,
            Problem problem,
            List<List<String>> readings) {
        this.flags = flags;
        this.formats = formats;
        this.heaters = heaters;
        this.problem = problem;
        this.readings = readings;
        this.interval = flags.positive("-sampling_intvl");
    }

    @Override
    public void settled(RunState first) {
        write("-o", () -> heaters.stream().map(Heater::name).collect(Collectors.joining("\t", "", "\n")));
    }

    @Override
    public Trigger nextTrigger(RunClock now) {
        return readings.isEmpty() ? Trigger.atTime((written + 1 - ROUNDING) * interval) : Trigger.NEVER;
    }

    @Override
    public void triggered(RunState state) {
        List<LayerMap> maps = LayerMap.of(formats.chip(), problem, state.chunks());
        write("-o", () -> HotSpotFormats.row(heaters.size(), n -> formats.temperature(maps, heaters.get(n).node)));
        write(
                "-grid_transient_file",
                () -> String.format(Locale.ROOT, "t = %f\n", written * interval) + formats.grid(maps));
        written++;
    }

    @Override
    public void stepTaken(Step step, StepCost cost) {
        if (readings.isEmpty() || !(step.readings() instanceof Stride stride)) {
            return;
        }
        ReadingRows earlier = stride.earlier();
        List<List<String>> paths =
                earlier.columns().stream().map(ResultField::path).toList();
        int[] columns = readings.stream().mapToInt(paths::indexOf).toArray();
        for (int row = 0; row < earlier.count(); row++) {
            int at = row;
            write(
                    "-o",
                    () -> HotSpotFormats.row(
                            columns.length, n -> earlier.values().get(columns[n])[at]));
        }
        Map<List<String>, Object> last = new HashMap<>();
        stride.fields().forEach(field -> last.put(field.path(), field.value()));
        write(
                "-o",
                () -> HotSpotFormats.row(
                        columns.length, n -> (Double) Objects.requireNonNull(last.get(readings.get(n)))));
    }

    @Override
    public void ended(@Nullable Throwable failure) {
        files.values().forEach(file -> Uncheck.run(file::close));
    }

    private void write(String flag, Supplier<String> text) {
        flags.file(flag)
                .ifPresent(name -> Uncheck.run(() -> files.computeIfAbsent(
                                flag, any -> Uncheck.get(() -> Files.newBufferedWriter(Path.of(name))))
                        .write(text.get())));
    }
}
