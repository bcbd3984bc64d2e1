package samovar.input.settings;

import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueType;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import samovar.physics.BadInputException;

/**
 * Settings in braces, whose keys are known beforehand. A misspelt key is thus named before the one that it leaves
 * missing. A key that is set to null counts as absent.
 */
public final class Group {
    public static final ConfigObject EMPTY = ConfigFactory.empty().root();

    private final Setting setting;
    private final Map<String, Setting> members;

    public Group(Setting setting, String... keys) {
        this(setting, List.of(keys));
    }

    public Group(Setting setting, List<String> keys) {
        this.setting = setting;
        this.members = members(setting, "a group in braces, with the keys " + String.join(", ", keys));
        members.forEach((name, member) -> {
            if (!keys.contains(name)) {
                throw member.problem(
                        "unknown key " + Spelling.quote(member.key()) + "; " + Spelling.advice(name, keys));
            }
        });
    }

    /** The members of a group whose keys the user chooses, in the order of their lines, and then of their names. */
    public static Map<String, Setting> members(Setting group, String accepted) {
        Map<String, Setting> members = withCleared(group, accepted);
        members.values().removeIf(member -> member.value().valueType() == ConfigValueType.NULL);
        return members;
    }

    /** As {@link #members}, with those that are set to null. */
    public static Map<String, Setting> withCleared(Setting group, String accepted) {
        if (!(group.value() instanceof ConfigObject object)) {
            throw group.refusal(accepted);
        }
        Map<String, Setting> members = new LinkedHashMap<>();
        Map<String, Integer> lines = new HashMap<>();
        object.forEach((name, value) -> lines.put(name, line(value)));
        object.entrySet().stream()
                .sorted(Comparator.comparing(
                                (Map.Entry<String, ConfigValue> entry) -> lines.getOrDefault(entry.getKey(), -1),
                                Integer::compareUnsigned)
                        .thenComparing(Map.Entry::getKey))
                .forEach(entry ->
                        members.put(entry.getKey(), Setting.at(key(group, entry.getKey()), entry.getValue())));
        return members;
    }

    public Setting setting() {
        return setting;
    }

    public boolean has(String key) {
        return members.containsKey(key);
    }

    /** Whether the user set this key to null. */
    public boolean isCleared(String key) {
        return !has(key) && ((ConfigObject) setting.value()).containsKey(key);
    }

    public Optional<Setting> find(String key) {
        return Optional.ofNullable(members.get(key));
    }

    public Optional<Group> group(String key, String... keys) {
        return find(key).map(member -> new Group(member, keys));
    }

    /** The members of the group at this key, if there is one; see {@link #members}. */
    public Map<String, Setting> named(String key, String accepted) {
        return find(key).map(member -> members(member, accepted)).orElse(Map.of());
    }

    public Setting require(String key, String accepted) {
        return find(key).orElseThrow(() -> missing(key, accepted));
    }

    public BadInputException missing(String key, String accepted) {
        return setting.problem(key(setting, key) + " is missing; give " + accepted);
    }

    /** Refuses the first of these keys that is set; the reason follows its name and value. */
    public void forbid(String reason, String... keys) {
        for (String key : keys) {
            find(key).ifPresent(member -> {
                throw member.problem(member.key() + " is " + Spelling.quote(member.text()) + ", but " + reason);
            });
        }
    }

    /** Which of these keys is set, if any. Two are refused. */
    public Optional<String> oneOf(String... keys) {
        List<String> given = List.of(keys).stream().filter(this::has).toList();
        if (given.size() > 1) {
            forbid(
                    key(setting, given.get(0)) + " is set too; give only one of " + String.join(", ", keys),
                    given.get(1));
        }
        return given.stream().findFirst();
    }

    /** A member's key, as an override would spell it. */
    public static String key(Setting group, String name) {
        String quoted = StringUtils.isAlphanumeric(name.replaceAll("[-_]", "x")) ? name : '"' + name + '"';
        return group.key().isEmpty() ? quoted : group.key() + "." + quoted;
    }

    /** Where a value is written, or -1 for an override. A group that an override changed keeps its place. */
    private static int line(ConfigValue value) {
        int line = Setting.line(value.origin());
        return line < 0 && value instanceof ConfigObject object
                ? object.values().stream().mapToInt(Group::line).max().orElse(-1)
                : line;
    }
}
