package samovar.hotspot;

import com.typesafe.config.ConfigUtil;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import samovar.hotspot.ChipPackage.PackageNode;

/** Writes the case that HotSpot's parameters stand for. */
final class CaseText {
    private static final int NUMBERS_A_LINE = 8;
    private static final int BLOCK_MODEL_CELLS = 64;

    private final HotSpotFlags flags;
    private final ChipPackage chip;

    /** Gives a file's name as the case must spell it. */
    private final UnaryOperator<String> paths;

    CaseText(HotSpotFlags flags, ChipPackage chip, UnaryOperator<String> paths) {
        this.flags = flags;
        this.chip = chip;
        this.paths = paths;
    }

    /** Under the mean of the trace. */
    String steady() {
        boolean isGrid = flags.isGridModel();
        PackageGrid grid = new PackageGrid(chip);
        List<Slab> slabs = chip.slabs();
        return """
                # A chip in its package, from HotSpot's parameters. It is centred on x = y = 0.
                units.temperature = kelvin

                # HotSpot gives only the product of density and specific heat. The sink's includes that of its fins.
                materials {
                %s}

                layers = [
                %s]

                boundaries {
                %s%s}

                grid.edges {
                %s%s%s}
                """.formatted(
                        lines(slabs.stream().map(CaseText::material)),
                        lines(slabs.stream().map(this::layer)),
                        cooling("sink", "z-max", "-r_convec", slabs.get(slabs.size() - 1)),
                        chip.hasBoard() ? cooling("pcb", "z-min", "-r_convec_sec", slabs.get(0)) : "",
                        edges("x", grid.x(isGrid ? HotSpotRun.columns(flags) : BLOCK_MODEL_CELLS)),
                        edges("y", grid.y(isGrid ? HotSpotRun.rows(flags) : BLOCK_MODEL_CELLS)),
                        edges("z", grid.z()));
    }

    /**
     * Through the trace.
     *
     * @param start as {@code initial-temperature} has it
     * @param initial the nodes that start at a temperature of their own
     * @param probed the blocks that have a probe at their centre
     */
    String transientCase(BigDecimal end, String start, Map<PackageNode, Double> initial, List<PackageNode> probed) {
        // An overhang's sides leave out its corners, so its layer starts at their mean. Blocks are painted last.
        Stream<String> layers = initial.entrySet().stream()
                .filter(node -> !node.getKey().isBlock())
                .collect(Collectors.groupingBy(node -> node.getKey().slab(), TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(sides -> startOf(
                        sides.get(0).getKey().slab(),
                        chip.slabs().get(sides.get(0).getKey().slab()).outline(),
                        sides.stream()
                                .skip(sides.size() - 4L)
                                .mapToDouble(Map.Entry::getValue)
                                .average()
                                .orElseThrow()));
        Stream<String> dies = initial.entrySet().stream()
                .filter(node -> node.getKey().isBlock()
                        && chip.slabs().get(node.getKey().slab()).side() == null)
                .collect(Collectors.groupingBy(
                        node -> node.getKey().slab(), TreeMap::new, Collectors.averagingDouble(Map.Entry::getValue)))
                .entrySet()
                .stream()
                .map(mean ->
                        startOf(mean.getKey(), chip.slabs().get(mean.getKey()).outline(), mean.getValue()));
        Stream<String> nodes = initial.keySet().stream()
                .filter(node -> node.area().width() > 0 && node.area().height() > 0)
                .sorted(Comparator.comparing(PackageNode::isBlock))
                .map(node -> startOf(node.slab(), node.area(), Objects.requireNonNull(initial.get(node))));
        return steady()
                + "\ntime.end = " + end.toPlainString() + "\ninitial-temperature = " + start + "\n"
                + (initial.isEmpty()
                        ? ""
                        : "regions = [\n" + lines(Stream.of(layers, dies, nodes).flatMap(part -> part)) + "]\n")
                + (probed.isEmpty() ? "" : "probes {\n" + lines(probed.stream().map(this::probe)) + "}\n");
    }

    private static String material(Slab slab) {
        double k = slab.substance().conductivity();
        return "%s { conductivity = %s, density = %s, specific-heat = 1000 }"
                .formatted(
                        slab.name(),
                        slab.conductsSideways() ? text(k) : list(0, 0, k),
                        text(slab.substance().heatCapacity() / 1000));
    }

    private String layer(Slab slab) {
        Rectangle outline = slab.outline();
        return "{ name = %s, material = %s, thickness = %s, origin = %s, %s%s }"
                .formatted(
                        slab.name(),
                        slab.name(),
                        text(slab.thickness()),
                        list(outline.west(), outline.south()),
                        slab.showsBlocks()
                                ? "floorplan = " + path(slab.plan().file())
                                : "size = " + list(outline.width(), outline.height()),
                        slab.isPowered()
                                ? ", power { table = %s, interval = %s }"
                                        .formatted(
                                                path(flags.get("-p").text()), text(flags.positive("-sampling_intvl")))
                                : "");
    }

    private String cooling(String name, String face, String resistance, Slab slab) {
        double perArea = flags.notNegative(resistance)
                * slab.outline().width()
                * slab.outline().height();
        String ambient = text(flags.positive("-ambient"));
        return "  %s { face = %s, %s }\n"
                .formatted(
                        name,
                        face,
                        perArea == 0
                                ? "temperature = " + ambient
                                : "convection { h = %s, ambient = %s }".formatted(text(1 / perArea), ambient));
    }

    private String startOf(int slab, Rectangle area, double temperature) {
        return "{ box { min = %s, max = %s }, initial-temperature = %s }"
                .formatted(
                        list(area.west(), area.south(), chip.floor(slab)),
                        list(area.east(), area.north(), chip.floor(slab + 1)),
                        text(temperature));
    }

    private String probe(PackageNode node) {
        double z = 0.5 * (chip.floor(node.slab()) + chip.floor(node.slab() + 1));
        return ConfigUtil.quoteString(node.name()) + " = "
                + list(node.area().middleX(), node.area().middleY(), z);
    }

    private String path(String file) {
        return ConfigUtil.quoteString(paths.apply(file));
    }

    private static String edges(String axis, List<Double> edges) {
        return IntStream.range(0, edges.size())
                .mapToObj(n -> (n % NUMBERS_A_LINE == 0 ? "\n    " : ", ") + text(edges.get(n)))
                .collect(Collectors.joining("", "  " + axis + " = [", "\n  ]\n"));
    }

    private static String lines(Stream<String> lines) {
        return lines.map(line -> "  " + line + "\n").collect(Collectors.joining());
    }

    private static String list(double... numbers) {
        return Arrays.stream(numbers).mapToObj(CaseText::text).collect(Collectors.joining(", ", "[", "]"));
    }

    private static String text(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}
