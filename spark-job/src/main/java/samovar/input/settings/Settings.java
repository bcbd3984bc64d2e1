package samovar.input.settings;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigResolveOptions;
import com.typesafe.config.ConfigUtil;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueType;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import samovar.physics.BadInputException;

/** A tree of settings that remembers which keys were asked for, so that none is ever silently ignored. */
public final class Settings {
    private final ConfigObject root;
    private final Set<String> asked = new LinkedHashSet<>();

    /** Lays overrides over a file's settings, and then resolves substitutions, without the environment. */
    public Settings(Config file, List<Assignment> overrides) {
        Config merged = file;
        for (Assignment override : overrides) {
            merged = override.toConfig().withFallback(merged);
        }
        try {
            root = merged.resolve(ConfigResolveOptions.noSystem()).root();
        } catch (ConfigException e) {
            throw new BadInputException(String.valueOf(e.getMessage()), e);
        }
    }

    /** The value at a dotted key, if the user gave one that is not null. */
    public Optional<Setting> find(String key) {
        asked.add(key);
        ConfigValue value = root;
        for (String name : ConfigUtil.splitPath(key)) {
            value = value instanceof ConfigObject object ? object.get(name) : null;
        }
        return Optional.ofNullable(value)
                .filter(found -> found.valueType() != ConfigValueType.NULL)
                .map(found -> Setting.at(key, found));
    }

    /** Throws for the first key that has not been asked for. */
    public void rejectUnread() {
        rejectUnread(List.of(), root);
    }

    private void rejectUnread(List<String> parent, ConfigObject object) {
        new TreeMap<>(object).forEach((name, value) -> {
            List<String> path = new ArrayList<>(parent);
            path.add(name);
            String key = ConfigUtil.joinPath(path);
            if (asked.contains(key)) {
                return;
            }
            List<String> below =
                    asked.stream().filter(known -> known.startsWith(key + ".")).toList();
            if (value instanceof ConfigObject group && !(group.isEmpty() && below.isEmpty())) {
                rejectUnread(path, group);
            } else if (below.isEmpty()) {
                throw Setting.at(key, value)
                        .problem("unknown key " + Spelling.quote(key) + "; " + Spelling.advice(key, asked));
            } else {
                throw Setting.at(key, value).refusal("a group of the keys " + String.join(", ", below));
            }
        });
    }
}
