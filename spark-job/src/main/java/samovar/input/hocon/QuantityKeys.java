package samovar.input.hocon;

import com.typesafe.config.ConfigObject;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import samovar.input.settings.Group;
import samovar.input.settings.Setting;
import samovar.physics.Diffusant;

/** Reads {@code quantity}, and refuses the keys of the other quantity with the word that takes their place. */
final class QuantityKeys {
    /** Heat's keys, and what a case of a species has instead. */
    private static final Map<String, String> FOR_SPECIES = Map.of(
            "temperature", "concentration",
            "initial-temperature", "initial-concentration",
            "conductivity", "diffusivity",
            "density", "solubility",
            "specific-heat", "solubility",
            "power", "release");

    private static final Set<String> ONLY_HEAT = Set.of(
            "units",
            "layers",
            "controls",
            "effective",
            "melting",
            "electrical-conductivity",
            "radiation",
            "voltage",
            "current");

    private QuantityKeys() {}

    static Diffusant read(Group root) {
        return root.find("quantity")
                .map(one -> one.choice(List.of(Diffusant.values()), Diffusant::quantity))
                .orElse(Diffusant.HEAT);
    }

    /** Looks at the case's own keys, and those of its materials, regions and boundaries. */
    static void check(Group root) {
        Diffusant diffusant = read(root);
        Stream<Setting> named = Stream.of("materials", "boundaries")
                .flatMap(key -> root.find(key).stream())
                .flatMap(group -> members(group).values().stream());
        Stream<Setting> regions =
                root.find("regions").filter(Setting::isList).stream().flatMap(list -> list.list("a list").stream());
        Stream.of(Stream.of(root.setting()), named, regions)
                .flatMap(groups -> groups)
                .forEach(group -> members(group).forEach((key, value) -> check(diffusant, key, value)));
    }

    private static void check(Diffusant diffusant, String key, Setting value) {
        if (diffusant == Diffusant.HEAT) {
            if (FOR_SPECIES.containsValue(key) || key.equals("reaction")) {
                throw value.problem(value.key() + " needs quantity = concentration; this is a case of heat");
            }
        } else if (FOR_SPECIES.containsKey(key) || ONLY_HEAT.contains(key)) {
            throw value.problem(value.key() + " is a key of heat, but the case has quantity = concentration; "
                    + (ONLY_HEAT.contains(key) ? "remove it" : "did you mean " + FOR_SPECIES.get(key) + "?"));
        }
    }

    /** What is no group is refused by its own reader. */
    private static Map<String, Setting> members(Setting group) {
        return group.value() instanceof ConfigObject ? Group.members(group, "a group") : Map.of();
    }
}
