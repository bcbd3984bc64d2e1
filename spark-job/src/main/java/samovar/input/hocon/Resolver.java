package samovar.input.hocon;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigResolveOptions;
import com.typesafe.config.ConfigUtil;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueFactory;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import samovar.input.settings.Assignment;
import samovar.input.settings.Setting;
import samovar.input.settings.Spelling;
import samovar.physics.BadInputException;

/** Lays the overrides over a case, and then resolves its substitutions, without the environment. */
final class Resolver {
    /** The lists whose items an override can reach by name, and what such an item is called. */
    private static final Map<String, String> ITEMS = Map.of("regions", "region", "layers", "layer");

    private static final int MOST_LEVELS = 64;
    private static final int MOST_VALUES = 2_000_000;
    private static final String LIMITS = ": with its substitutions, a case may hold at most " + MOST_VALUES
            + " values, nested " + MOST_LEVELS + " deep";

    private Resolver() {}

    static ConfigObject resolve(String location, CaseFiles files, List<Assignment> overrides) {
        return resolve(location, () -> {
            Config file = files.parse();
            Config merged = override(file, overrides);
            requireKnownVariables(file, overrides);
            return merged;
        });
    }

    static ConfigObject resolve(String location, Supplier<Config> settings) {
        ConfigObject root = explaining(
                location,
                () -> settings.get().resolve(ConfigResolveOptions.noSystem()).root());
        if (room(root, MOST_LEVELS, MOST_VALUES) < 0) {
            throw new BadInputException(location + LIMITS);
        }
        return new CaseVariables(root).applied();
    }

    /** Turns the library's failures in a piece of work into refusals. */
    static <T> T explaining(String location, Supplier<T> work) {
        try {
            return work.get();
        } catch (ConfigException e) {
            throw explained(location, e);
        } catch (StackOverflowError | OutOfMemoryError e) {
            // The library recurses and concatenates without limits of its own, and gives no tree to measure beforehand.
            throw new BadInputException(location + LIMITS, e);
        }
    }

    static Config override(Config file, List<Assignment> overrides) {
        Config merged = file;
        Map<String, List<Assignment>> ofItems = new TreeMap<>();
        for (Assignment override : overrides) {
            Config change = override.toConfig(Substitutions::marked);
            Optional<String> list = ITEMS.keySet().stream()
                    .filter(key -> change.root().get(key) instanceof ConfigObject)
                    .findAny();
            if (list.isPresent()) {
                ofItems.computeIfAbsent(list.get(), key -> new ArrayList<>()).add(override);
            } else {
                merged = change.withFallback(merged);
            }
        }
        for (String key : ofItems.keySet()) {
            // The list and its names may themselves come from substitutions.
            Config known = merged.resolve(ConfigResolveOptions.noSystem().setAllowUnresolved(true));
            ConfigValue given =
                    Objects.requireNonNullElse(known.root().get(key), ConfigValueFactory.fromIterable(List.of()));
            if (given instanceof ConfigList list) {
                List<ConfigValue> items = new ArrayList<>(list);
                ofItems.get(key).forEach(override -> change(key, items, override));
                merged = known.withValue(
                        key, ConfigValueFactory.fromIterable(items).withOrigin(list.origin()));
            }
        }
        return merged;
    }

    private static void requireKnownVariables(Config file, List<Assignment> overrides) {
        List<Assignment> ofVariables = overrides.stream()
                .filter(override -> override.toConfig().root().containsKey(CaseVariables.VARS))
                .toList();
        if (!ofVariables.isEmpty()) {
            UserNames names = new UserNames(file, overrides);
            ofVariables.forEach(one -> names.requireKnown(ConfigUtil.splitPath(one.key()), one.where()));
        }
    }

    /** Applies an override such as {@code regions.core.power=5} to the item of that name. */
    private static void change(String list, List<ConfigValue> items, Assignment override) {
        List<String> names = items.stream().map(Resolver::name).toList();
        override.toConfig(Substitutions::marked).getObject(list).forEach((name, change) -> {
            int index = names.indexOf(name);
            if (index < 0) {
                List<String> known =
                        names.stream().filter(one -> !one.isEmpty()).toList();
                throw new BadInputException(
                        override.where() + ": no " + ITEMS.get(list) + " is named " + Spelling.quote(name) + "; "
                                + (known.isEmpty() ? "give one a name" : Spelling.advice(name, known)));
            }
            items.set(index, change.withFallback(items.get(index)));
        });
    }

    private static String name(ConfigValue region) {
        ConfigValue name = region instanceof ConfigObject keys ? keys.get("name") : null;
        return name == null ? "" : Substitutions.pasted(Setting.at("name", name).text());
    }

    /** How many more values may follow this one; negative if it is too large or too deep. */
    private static int room(ConfigValue value, int levels, int values) {
        Collection<ConfigValue> children = value instanceof ConfigObject object
                ? object.values()
                : value instanceof ConfigList list ? list : List.of();
        int left = levels < 0 ? -1 : values - 1;
        for (ConfigValue child : children) {
            if (left < 0) {
                break;
            }
            left = room(child, levels - 1, left);
        }
        return left;
    }

    private static BadInputException explained(String location, ConfigException e) {
        String message = Substitutions.unmarked(String.valueOf(e.getMessage()));
        if (e.origin() == null) {
            return new BadInputException(location + ": " + message, e);
        }
        String cause = message.substring(e.origin().description().length());
        String hint = e instanceof ConfigException.UnresolvedSubstitution
                ? ". Set it in the case or with an override; environment variables are not read"
                : "";
        return new BadInputException(Setting.place(e.origin()) + cause + hint, e);
    }
}
