package samovar.hotspot;

import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import samovar.hotspot.ChipPackage.PackageNode;
import samovar.hotspot.TraceWriter.Heater;
import samovar.input.Case;
import samovar.input.Cases;
import samovar.input.data.DataFiles;
import samovar.input.data.InputCache;
import samovar.input.settings.Setting;
import samovar.input.settings.Spelling;
import samovar.input.settings.TextFile;
import samovar.output.RunRecord;
import samovar.physics.BadInputException;
import samovar.physics.model.HeatModel;
import samovar.physics.reduced.TraceProblem;
import samovar.run.Observer;
import samovar.run.RunState;
import samovar.run.Runner;

/** One call of {@code samovar hotspot}. It runs in this JVM, as HotSpot's problems are small and its scripts call it often. */
public final class HotSpotRun {
    private static final List<String> INPUTS = List.of("-c", "-f", "-p", "-materials_file", "-grid_layer_file");
    private static final List<String> STEADY = List.of("-steady_file", "-grid_steady_file");
    private static final List<String> TRANSIENT = List.of("-o", "-grid_transient_file");
    private static final int MOST_ROWS = 4096;

    /** Two decimals do not need the solver's usual ten digits. */
    private static final List<String> SETTINGS =
            List.of("run.device=cpu", "solver.tolerance=1e-7", "output.formats=[]");

    /** The reduced model may then err by 0.3% of the rise in its worst cell, which is about what the grid does. */
    private static final String REDUCED_TOLERANCE = "time.tolerance=3e-4";

    /** Temperatures that were written with two decimals are the same if they are this close. */
    private static final double SAME_KELVIN = 0.011;

    private final Configuration hadoop = new Configuration(false);
    private final InputCache cache = new InputCache();
    private final DataFiles files = new DataFiles(hadoop, cache);
    private final HotSpotFlags flags;
    private final ChipPackage chip;
    private final HotSpotFormats formats;
    private final List<Heater> heaters;
    private final Map<PackageNode, Double> initial;
    private @Nullable List<LayerMap> steady;

    /** Reads and checks the input. */
    public HotSpotRun(List<String> arguments, Consumer<String> notices) {
        flags = new HotSpotFlags(arguments, hadoop, notices);
        flags.requireFile("-p", "the power trace");
        chip = new ChipPackage(flags, files, hadoop);
        LayerMap.Mode mode = flags.get("-grid_map_mode")
                .choice(List.of(LayerMap.Mode.values()), one -> one.name().toLowerCase(Locale.ROOT));
        formats = new HotSpotFormats(chip, flags.isGridModel() ? mode : LayerMap.Mode.AVG, rows(flags), columns(flags));
        heaters = heaters();
        initial = flags.file("-init_file")
                .filter(any -> wants(TRANSIENT))
                .map(file -> formats.read(file, hadoop))
                .orElse(Map.of());
        requireSafeOutputs();
    }

    /** Writes the files that are asked for. If there are none, it returns the steady temperatures. */
    public Optional<String> run() {
        flags.file("-d").ifPresent(file -> write(file, flags.dump()));
        flags.find("-case").ifPresent(this::writeCase);
        flags.file("-steady_file").ifPresent(file -> write(file, formats.steady(steady())));
        flags.file("-grid_steady_file").ifPresent(file -> write(file, formats.grid(steady())));
        if (wants(TRANSIENT)) {
            runTrace();
        }
        return wants(STEADY) || wants(TRANSIENT) || wants(List.of("-case"))
                ? Optional.empty()
                : Optional.of(formats.steady(steady()));
    }

    static int rows(HotSpotFlags flags) {
        return flags.get("-grid_rows").whole(1, MOST_ROWS);
    }

    static int columns(HotSpotFlags flags) {
        return flags.get("-grid_cols").whole(1, MOST_ROWS);
    }

    private boolean wants(List<String> outputs) {
        return outputs.stream().anyMatch(flag -> flags.find(flag).isPresent());
    }

    /** The blocks that have power, in the order of the trace, whose columns they must be. */
    private List<Heater> heaters() {
        Setting trace = flags.get("-p");
        Map<String, PackageNode> powered = new LinkedHashMap<>();
        for (PackageNode node : chip.nodes()) {
            Slab slab = chip.slabs().get(node.slab());
            String name = node.name().substring(node.isBlock() ? slab.prefix().length() : 0);
            if (slab.isPowered() && powered.put(name, node) != null) {
                throw trace.problem("two layers with power have a block " + Spelling.quote(name)
                        + ", and a trace's columns go by name; rename one");
            }
        }
        List<Heater> ordered = new ArrayList<>();
        for (String column : files.columns(TextFile.path(trace.text()), trace.origin())) {
            String block = powered.containsKey(column)
                    ? column
                    : powered.keySet().stream()
                            .filter(column::equalsIgnoreCase)
                            .findFirst()
                            .orElse(column);
            PackageNode node = powered.remove(block);
            if (node == null) {
                throw new BadInputException(trace.text() + ":1: the column " + Spelling.quote(column)
                        + " is given twice, or is no block of a layer with power"
                        + Spelling.suggestion(column, powered.keySet())
                                .map("; "::concat)
                                .orElse(""));
            }
            ordered.add(new Heater(block, node));
        }
        powered.keySet().stream().findFirst().ifPresent(left -> {
            throw new BadInputException(
                    trace.text() + ":1: no column is named " + Spelling.quote(left) + "; give every block one");
        });
        return ordered;
    }

    private void requireSafeOutputs() {
        Set<Path> taken = Stream.concat(
                        INPUTS.stream().flatMap(flag -> flags.file(flag).stream()),
                        chip.slabs().stream().map(slab -> slab.plan().file()))
                .map(HotSpotRun::absolute)
                .collect(Collectors.toCollection(HashSet::new));
        Stream.of(STEADY, TRANSIENT, List.of("-d", "-case"))
                .flatMap(List::stream)
                .flatMap(flag -> flags.find(flag).stream())
                .forEach(output -> {
                    Path file = absolute(output.text());
                    if (Files.isDirectory(file)
                            || !Files.isWritable(
                                    Files.exists(file) ? file : Objects.requireNonNull(file.getParent()))) {
                        throw output.refusal("a file that can be written, in a folder that exists");
                    }
                    if (!taken.add(file) && (Files.isRegularFile(file) || !Files.exists(file))) {
                        throw output.refusal("neither an input nor another output");
                    }
                });
    }

    private static Path absolute(String file) {
        Path path = Path.of(file).toAbsolutePath();
        return Files.isRegularFile(path) ? Uncheck.get(() -> path.toRealPath()) : path.normalize();
    }

    /** The user goes on from this file, so one that has been changed is never replaced. */
    private void writeCase(Setting file) {
        Path path = absolute(file.text());
        CaseText writer = new CaseText(
                flags,
                chip,
                input -> Objects.requireNonNull(path.getParent())
                        .relativize(absolute(input))
                        .toString());
        String text = wants(TRANSIENT) ? transientCase(writer) : writer.steady();
        Cases.parse(file.text(), text, List.of(), hadoop, cache);
        if (Files.exists(path) && !TextFile.read(path.toString(), hadoop).equals(text)) {
            throw file.refusal("a new file; this one holds something else");
        }
        write(file.text(), text);
    }

    private List<LayerMap> steady() {
        if (steady == null) {
            Case input = read(new CaseText(flags, chip, UnaryOperator.identity()).steady());
            Runner.runHere(input, RunRecord.NONE, new Observer() {
                @Override
                public void finished(RunState last) {
                    steady = LayerMap.of(chip, input.problem(), last.chunks());
                }
            });
        }
        return Objects.requireNonNull(steady);
    }

    private void runTrace() {
        String text = transientCase(new CaseText(flags, chip, UnaryOperator.identity()));
        Case input =
                heaters.size() <= TraceProblem.MOST_TRACES ? read(text, "time.model=reduced", REDUCED_TOLERANCE) : null;
        List<List<String>> readings = List.of();
        if (input == null
                || !(input.problem() instanceof TraceProblem trace)
                || !trace.fits(0.6 * Runtime.getRuntime().maxMemory())) {
            input = read(text, "output.every=" + flags.positive("-sampling_intvl"));
        } else if (flags.find("-grid_transient_file").isPresent()
                || formats.mode() == LayerMap.Mode.MIN
                || formats.mode() == LayerMap.Mode.MAX) {
            input = input.solving(trace.rowByRow());
        } else {
            input = input.solving(trace.withoutMaxima());
            readings = heaters.stream()
                    .map(heater -> reading(trace.base().model(), heater))
                    .toList();
        }
        Runner.runHere(
                input,
                RunRecord.NONE,
                new TraceWriter(flags, formats, heaters, input.problem().forChunks(), readings));
    }

    /** A block whose name occurs in another layer too has its layer's before it. */
    private List<String> reading(HeatModel model, Heater heater) {
        String qualified = chip.slabs().get(heater.node().slab()).name() + "_" + heater.name();
        boolean isQualified = model.regions().stream().anyMatch(region -> qualified.equals(region.name()));
        return formats.mode() == LayerMap.Mode.CENTER
                ? List.of("probes", heater.node().name())
                : List.of("regions", isQualified ? qualified : heater.name(), "mean");
    }

    /** The usual {@code -init_file} is this package's steady file. It then stands for the whole steady field. */
    private String transientCase(CaseText writer) {
        Setting trace = flags.get("-p");
        int rows = files.rows(TextFile.path(trace.text()), trace.origin());
        BigDecimal end = BigDecimal.valueOf(flags.positive("-sampling_intvl"))
                .multiply(BigDecimal.valueOf(rows))
                .stripTrailingZeros();
        List<PackageNode> probed = formats.mode() == LayerMap.Mode.CENTER
                ? heaters.stream().map(Heater::node).toList()
                : List.of();
        boolean isSteady = !initial.isEmpty()
                && initial.entrySet().stream()
                        .allMatch(node ->
                                Math.abs(formats.temperature(steady(), node.getKey()) - node.getValue()) < SAME_KELVIN);
        return isSteady
                ? writer.transientCase(end, "steady", Map.of(), probed)
                : writer.transientCase(end, String.valueOf(flags.positive("-init_temp")), initial, probed);
    }

    private Case read(String text, String... overrides) {
        return Cases.parse(
                "the equivalent case",
                text,
                Stream.concat(SETTINGS.stream(), Stream.of(overrides)).toList(),
                hadoop,
                cache);
    }

    private static void write(String file, String text) {
        Uncheck.run(() -> Files.writeString(Path.of(file), text));
    }
}
