package samovar.input.hocon;

import static samovar.physics.model.Quantity.Variable.SPACE;
import static samovar.physics.model.Quantity.Variable.TEMPERATURE;
import static samovar.physics.model.Quantity.Variable.TIME;

import com.typesafe.config.ConfigObject;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import samovar.grid.Axis;
import samovar.input.settings.Group;
import samovar.input.settings.Setting;
import samovar.input.units.Dimension;
import samovar.physics.Diffusant;
import samovar.physics.model.Material;
import samovar.physics.model.Region;
import samovar.physics.model.Solid;
import samovar.physics.model.ValueRange;

/** Reads {@code regions}. */
record RegionReader(ShapeReader shapes, MaterialReader materials, QuantityReader quantities) {
    private static final int MOST = 100_000;
    private static final String[] SHAPES = {"box", "sphere", "cylinder", "stl", "image"};
    static final String ACCEPTED = "a list in brackets of 1 to " + MOST + " regions, such as [{ material = steel }]";
    static final List<String> KEYS = List.of(
            "name",
            "material",
            "box",
            "sphere",
            "cylinder",
            "stl",
            "image",
            "labels",
            "power",
            "source",
            "initial-temperature");

    /** The regions' keys, which can be looked at before there is a grid. A named region goes by its name. */
    static List<Group> groups(Setting list, Diffusant diffusant) {
        Map<String, String> own = Map.of("power", diffusant.totalKey(), "initial-temperature", diffusant.initialKey());
        return named(
                list,
                list.list(1, MOST, ACCEPTED),
                KEYS.stream().map(key -> own.getOrDefault(key, key)).toList(),
                "region");
    }

    /** The items of a list of regions or layers. */
    static List<Group> named(Setting list, List<Setting> items, List<String> keys, String kind) {
        Set<String> names = new HashSet<>();
        return items.stream()
                .map(item -> {
                    Setting name = item.value() instanceof ConfigObject
                            ? Group.members(item, ACCEPTED).get("name")
                            : null;
                    if (name == null) {
                        return new Group(item, keys);
                    }
                    if (!names.add(name.string("a name"))) {
                        throw name.refusal("a name that no earlier " + kind + " has");
                    }
                    return new Group(Setting.at(Group.key(list, name.text()), item.value()), keys);
                })
                .toList();
    }

    /** How many coordinates a region's shape has, if it says. */
    static IntStream axes(Group region) {
        return region.has("stl")
                ? IntStream.of(Axis.ALL.size())
                : Stream.of("box", "sphere", "cylinder")
                        .flatMap(kind -> region.named(kind, "a shape's keys in braces").values().stream())
                        .filter(Setting::isList)
                        .mapToInt(point -> point.list("a point").size());
    }

    static boolean hasShape(Group region) {
        return Stream.of(SHAPES).anyMatch(region::has);
    }

    Region read(Group region) {
        String total = quantities.diffusant().totalKey();
        String initial = quantities.diffusant().initialKey();
        if (Stream.of("name", "material", "image", total, "source", initial).noneMatch(region::has)) {
            throw region.setting()
                    .problem(region.setting().key() + " has no effect; give it a material, an image, a " + total
                            + ", a source, an " + initial + ", or a name for its statistics");
        }
        Integer material = region.find("material").map(materials::painted).orElse(null);
        if (material != null && material == Material.VOID) {
            region.forbid(
                    "the region is void, which holds " + quantities.diffusant().either("no heat", "nothing"),
                    total,
                    "source",
                    initial);
        }
        return new Region(
                region.find("name").map(Setting::text).orElse(null),
                solid(region),
                material,
                region.find(initial).map(quantities::temperature).orElse(null),
                region.find(total)
                        .map(one -> quantities.read(one, Dimension.POWER, ValueRange.FINITE, TIME))
                        .orElse(null),
                region.find("source")
                        .map(one -> quantities.read(
                                one, Dimension.POWER_DENSITY, ValueRange.FINITE, SPACE, TIME, TEMPERATURE))
                        .orElse(null),
                region.setting().origin());
    }

    private Solid solid(Group region) {
        @Nullable String kind = region.oneOf(SHAPES).orElse(null);
        if (!region.has("image")) {
            region.forbid("the region has no image", "labels");
        }
        if (kind == null) {
            return new Solid.Everywhere();
        }
        Setting shape = region.require(kind, "a shape");
        return switch (kind) {
            case "box" -> shapes.box(shape, false);
            case "sphere" -> shapes.sphere(shape);
            case "cylinder" -> shapes.cylinder(shape);
            case "stl" -> shapes.stl(shape, quantities.inputs());
            default -> image(region, shape);
        };
    }

    private Solid image(Group region, Setting file) {
        region.forbid("an image takes its materials from labels", "material");
        String accepted = "a material for each whole number in the image, such as { 0 = void, 255 = steel }";
        Map<Long, Integer> labels = new TreeMap<>();
        Group.members(region.require("labels", accepted), accepted).forEach((label, material) -> {
            if (!label.matches("-?\\d{1,15}") || labels.put(Long.valueOf(label), materials.painted(material)) != null) {
                throw material.problem(material.key() + ": a label must be a whole number, given once");
            }
        });
        return new Solid.Image(quantities.image(file), labels, file.origin());
    }
}
