package samovar.input.hocon;

import com.typesafe.config.ConfigOrigin;
import com.typesafe.config.ConfigOriginFactory;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueFactory;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import samovar.input.settings.Group;
import samovar.input.settings.PhysicalValues;
import samovar.input.settings.Setting;
import samovar.input.settings.Spelling;
import samovar.input.table.Floorplan;
import samovar.input.table.Floorplan.Block;
import samovar.input.table.Floorplan.Filling;
import samovar.input.table.Floorplan.Stretch;

/**
 * Reads {@code layers}, and spells them out as the regions and materials that they stand for. The stack rises from z = 0,
 * and its widest layer starts at x = 0, as its deepest does at y = 0.
 */
final class StackReader {
    private static final int MOST = 1000;
    private static final String ACCEPTED = "a list in brackets of 1 to " + MOST
            + " layers, such as [{ name = die, material = silicon, thickness = 150e-6, size = [0.01, 0.01] }]";
    private static final List<String> KEYS =
            List.of("name", "material", "thickness", "size", "origin", "floorplan", "power", "interval");
    private static final BigDecimal HALF = new BigDecimal("0.5");

    /** A block may pass the edge of its layer by this share of the layer's size, as its coordinates are rounded. */
    private static final double SLACK = 1e-3;

    /** A layer that is yet to be placed. Its stretches are in its floorplan's coordinates. */
    private record Layer(Group keys, String name, List<Block> blocks, Stretch x, Stretch y) {}

    private final InputFiles inputs;
    private final LayerPower powers;
    private final List<Group> regions = new ArrayList<>();
    private final Map<String, Setting> materials = new LinkedHashMap<>();
    private final Map<Filling, String> fillings = new HashMap<>();
    private final Map<String, Integer> uses = new HashMap<>();
    private final Set<String> names = new HashSet<>();

    StackReader(Group root, TableReader tables) {
        this.inputs = tables.inputs();
        this.powers = new LayerPower(tables);
        List<Layer> layers = root.find("layers").stream()
                .flatMap(list -> RegionReader.named(list, list.list(1, MOST, ACCEPTED), KEYS, "layer").stream())
                .map(this::layer)
                .toList();
        layers.forEach(layer -> Stream.concat(
                        Stream.of(layer.name), layer.blocks.stream().map(Block::name))
                .forEach(name -> uses.merge(name, 1, Integer::sum)));
        BigDecimal floor = BigDecimal.ZERO;
        for (Layer layer : layers) {
            Setting thickness = layer.keys.require("thickness", "its height, in m");
            Stretch z = new Stretch(floor, floor.add(BigDecimal.valueOf(PhysicalValues.length(thickness))));
            place(layer, shift(layer, layers, Layer::x, 0), shift(layer, layers, Layer::y, 1), z);
            floor = z.to();
        }
        powers.requireAllClaimed();
    }

    /** Those that floorplans give to blocks of their own. */
    Map<String, Setting> materials() {
        return materials;
    }

    /**
     * The stack among the case's own regions, which are painted after it. Only a first region that has a material and no
     * shape comes before, in place of the void around the layers.
     */
    List<Group> among(List<Group> own) {
        if (regions.isEmpty()) {
            return own;
        }
        own.stream().flatMap(region -> region.find("name").stream()).forEach(name -> {
            if (names.contains(name.text())) {
                throw name.refusal("a name that no layer or block has");
            }
        });
        boolean fills = !own.isEmpty() && own.get(0).has("material") && !RegionReader.hasShape(own.get(0));
        Setting first = regions.get(0).setting();
        Group around = fills ? own.get(0) : region("layers", first.value().origin(), Map.of("material", "void"));
        return Stream.of(List.of(around), regions, own.subList(fills ? 1 : 0, own.size()))
                .flatMap(List::stream)
                .toList();
    }

    private Layer layer(Group keys) {
        String name = keys.require("name", "a name for the layer").text();
        Optional<Floorplan> plan = keys.find("floorplan").map(inputs::floorplan);
        if (plan.isPresent() && !keys.has("size")) {
            return new Layer(
                    keys, name, plan.get().blocks(), plan.get().x(), plan.get().y());
        }
        Setting size = keys.require("size", "its lengths along x and y, or a floorplan");
        List<Stretch> sides = pair(size).stream()
                .map(side -> new Stretch(BigDecimal.ZERO, BigDecimal.valueOf(PhysicalValues.length(side))))
                .toList();
        List<Block> blocks = plan.map(Floorplan::blocks).orElse(List.of());
        for (Block block : blocks) {
            if (!holds(sides.get(0), block.x()) || !holds(sides.get(1), block.y())) {
                throw size.refusal("large enough for the block " + Spelling.quote(block.name()) + " in line "
                        + block.line() + " of the floorplan, whose coordinates count from the layer's corner");
            }
        }
        return new Layer(keys, name, blocks, sides.get(0), sides.get(1));
    }

    private static boolean holds(Stretch side, Stretch block) {
        double slack = SLACK * side.length().doubleValue();
        return block.from().doubleValue() >= -slack
                && block.to().subtract(side.to()).doubleValue() <= slack;
    }

    private static List<Setting> pair(Setting list) {
        return list.list(2, "a list of two lengths: [x, y]");
    }

    /** What takes a layer's coordinates on an axis to the case's. */
    private static BigDecimal shift(Layer layer, List<Layer> all, Function<Layer, Stretch> side, int axis) {
        BigDecimal widest = all.stream().map(side).map(Stretch::length).reduce(BigDecimal.ZERO, BigDecimal::max);
        return layer.keys
                .find("origin")
                .map(corner ->
                        BigDecimal.valueOf(PhysicalValues.position(pair(corner).get(axis))))
                .orElse(widest.subtract(side.apply(layer).length()).multiply(HALF))
                .subtract(side.apply(layer).from());
    }

    private void place(Layer layer, BigDecimal dx, BigDecimal dy, Stretch z) {
        Setting whole = layer.keys.setting();
        add(
                whole.key(),
                whole.value().origin(),
                layer.name,
                List.of(layer.x.moved(dx), layer.y.moved(dy), z),
                isFilled(layer)
                        ? null
                        : layer.keys
                                .require("material", "the name of a material")
                                .value(),
                powers.ofLayer(layer.keys).orElse(null));
        layer.keys.find("floorplan").ifPresent(file -> {
            Map<String, ConfigValue> watts = powers.ofBlocks(
                    layer.keys, layer.blocks.stream().map(Block::name).toList());
            for (Block block : layer.blocks) {
                String name = uses.getOrDefault(block.name(), 0) > 1 ? layer.name + "_" + block.name() : block.name();
                ConfigOrigin origin = ConfigOriginFactory.newSimple(file.text()).withLineNumber((int) block.line());
                add(
                        Group.key(whole, block.name()),
                        origin,
                        name,
                        List.of(block.x().moved(dx), block.y().moved(dy), z),
                        block.filling() == null ? null : material(name, block.filling(), origin),
                        watts.get(block.name()));
            }
        });
    }

    /** Whether blocks with materials of their own leave nothing of the layer's. */
    private static boolean isFilled(Layer layer) {
        BigDecimal filled = layer.blocks.stream()
                .filter(block -> block.filling() != null)
                .map(block -> block.x().length().multiply(block.y().length()))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
        return filled.compareTo(layer.x.length().multiply(layer.y.length())) == 0;
    }

    private void add(
            String key,
            ConfigOrigin origin,
            String name,
            List<Stretch> box,
            @Nullable Object material,
            @Nullable ConfigValue power) {
        Map<String, Object> keys = new HashMap<>();
        keys.put("name", name);
        keys.put("box", Map.of("min", corner(box, Stretch::from, origin), "max", corner(box, Stretch::to, origin)));
        Optional.ofNullable(material).ifPresent(given -> keys.put("material", given));
        Optional.ofNullable(power).ifPresent(given -> keys.put("power", given));
        Group region = region(key, origin, keys);
        if (!names.add(name)) {
            throw region.setting()
                    .problem(key + " would be the region " + Spelling.quote(name) + ", but that name is taken");
        }
        regions.add(region);
    }

    private static ConfigValue corner(List<Stretch> box, Function<Stretch, BigDecimal> end, ConfigOrigin origin) {
        return ConfigValueFactory.fromIterable(box.stream()
                        .map(end)
                        .map(position -> ConfigValueFactory.fromAnyRef(position.doubleValue())
                                .withOrigin(origin))
                        .toList())
                .withOrigin(origin);
    }

    /** Blocks of one filling share a material, which is named after the first of them. Only ρc matters, so c is 1. */
    private String material(String block, Filling filling, ConfigOrigin origin) {
        String name = fillings.computeIfAbsent(filling, any -> block + "-material");
        Map<String, Object> keys = Map.of(
                "conductivity", 1 / filling.resistivity(), "density", filling.heatCapacity(), "specific-heat", 1);
        materials.putIfAbsent(
                name,
                Setting.at("materials." + name, ConfigValueFactory.fromMap(keys).withOrigin(origin)));
        return name;
    }

    private static Group region(String key, ConfigOrigin origin, Map<String, Object> keys) {
        return new Group(Setting.at(key, ConfigValueFactory.fromMap(keys).withOrigin(origin)), RegionReader.KEYS);
    }
}
