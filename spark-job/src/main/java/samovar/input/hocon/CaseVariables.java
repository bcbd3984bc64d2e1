package samovar.input.hocon;

import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigRenderOptions;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueFactory;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import samovar.input.formula.Formula;
import samovar.input.settings.Group;
import samovar.input.settings.Setting;
import samovar.input.settings.Spelling;

/**
 * Puts the values of {@code vars} into the formulas of a resolved case, whether a {@linkplain Substitutions
 * substitution} brought them or the formula names them, as {@code "100 * vars.x0^2"} does. Each formula then stands
 * alone, so a run's identity holds the values that it used.
 */
final class CaseVariables {
    static final String VARS = "vars";

    /** A hyphen may be part of a name or a minus, so this takes too much at times. */
    private static final Pattern NAME = Pattern.compile("(?<![\\w.{?])vars(?=\\.)(?:[.-][\\p{L}\\p{N}_]++)++");

    /** Their values are names and paths, however much those look like formulas. */
    private static final Set<String> TEXT_KEYS =
            Set.of("name", "material", "between", "image", "file", "variable", "table", "column", "sensor", "measured");

    /** In these, the names of variables stay names. */
    private static final Set<String> KEEPING_NAMES = Set.of(VARS, "sweep", "sensitivity");

    private static final int MAX_DEPTH = 64;

    private final ConfigObject root;

    /** Keys that share a path through a substitution go on sharing it: {@link InputFiles} numbers paths that way. */
    private final Map<ConfigValue, ConfigValue> texts = new IdentityHashMap<>();

    CaseVariables(ConfigObject root) {
        this.root = root;
    }

    static boolean areNamedIn(String text) {
        return NAME.matcher(text).find();
    }

    /** Whether a formula in some rendered settings names this variable. A quoted key does not count. */
    static boolean isNamedIn(String json, String key) {
        return Pattern.compile("(?<![\\w.])" + Pattern.quote(key) + "(?![\\w.]|[-.\\w]*+\":|-(?!vars\\.)\\p{L}{2})")
                .matcher(json)
                .find();
    }

    /** The values of the variables that some rendered settings name; empty if they name none. */
    String valuesNamedIn(String json) {
        return NAME.matcher(json).results().anyMatch(name -> find(longest(name.group())) != null)
                ? root.withOnlyKey(VARS).render(ConfigRenderOptions.concise())
                : "";
    }

    /** The case with its formulas complete. Those in {@code sweep} keep their names, for each case to fill in. */
    ConfigObject applied() {
        return (ConfigObject) applied("", root, true);
    }

    private ConfigValue applied(String key, ConfigValue value, boolean fillsNames) {
        if (value instanceof ConfigObject object) {
            ConfigObject result = object;
            for (Map.Entry<String, ConfigValue> member : object.entrySet()) {
                String path = key.isEmpty() ? member.getKey() : key + "." + member.getKey();
                ConfigValue changed = applied(path, member.getValue(), fillsNames && !KEEPING_NAMES.contains(path));
                result = changed == member.getValue() ? result : result.withValue(member.getKey(), changed);
            }
            return result;
        }
        if (value instanceof ConfigList list) {
            List<ConfigValue> items =
                    list.stream().map(item -> applied(key, item, fillsNames)).toList();
            return items.equals(list)
                    ? list
                    : ConfigValueFactory.fromIterable(items).withOrigin(list.origin());
        }
        if (!(value.unwrapped() instanceof String text)) {
            return value;
        }
        if (TEXT_KEYS.contains(key.substring(key.lastIndexOf('.') + 1))) {
            return texts.computeIfAbsent(value, same -> replaced(value, Substitutions.pasted(text)));
        }
        String formula = Substitutions.resolved(text);
        return replaced(value, fillsNames ? filled(formula, Setting.at(key, value), List.of()) : formula);
    }

    private static ConfigValue replaced(ConfigValue value, String text) {
        return text.equals(value.unwrapped())
                ? value
                : ConfigValueFactory.fromAnyRef(text).withOrigin(value.origin());
    }

    /** A formula with a bracketed value in the place of each name, within those of {@code outer}. */
    private String filled(String formula, Setting setting, List<String> outer) {
        StringBuilder text = new StringBuilder();
        Matcher match = NAME.matcher(formula);
        int done = 0;
        while (match.find(done)) {
            String name = longest(match.group());
            String value = valueOf(name, setting, outer);
            if (name.equals(formula.strip())) {
                return value;
            }
            text.append(formula, done, match.start()).append('(').append(value).append(')');
            done = match.start() + name.length();
            if (text.length() > Formula.MAX_LENGTH) {
                throw setting.problem(setting.key() + ": with the values of its variables, a formula may have at most "
                        + Formula.MAX_LENGTH + " characters");
            }
        }
        return text.append(formula, done, formula.length()).toString();
    }

    private String valueOf(String name, Setting setting, List<String> outer) {
        String names = setting.key() + ": the formula names " + Spelling.quote(name);
        ConfigValue value = find(name);
        if (value == null) {
            Set<String> known = new TreeSet<>((find(VARS) instanceof ConfigObject vars ? vars : Group.EMPTY).keySet());
            throw setting.problem(names + ", which is not set; "
                    + (known.isEmpty()
                            ? "set it in the case or with an override"
                            : Spelling.advice(name.substring(VARS.length() + 1), known)));
        }
        if (outer.contains(name) || outer.size() == MAX_DEPTH) {
            throw setting.problem(
                    names + "; variables may name each other " + MAX_DEPTH + " deep, and not in a circle");
        }
        if (value instanceof ConfigObject || value instanceof ConfigList) {
            throw setting.problem(names + ", which is a list or a group, but must be a number or a formula");
        }
        List<String> inner = new ArrayList<>(outer);
        inner.add(name);
        return filled(Substitutions.resolved(Setting.at(name, value).text()), setting, inner);
    }

    /** The longest start of a match that is a variable and ends before a hyphen; or all of it, if none is. */
    private String longest(String match) {
        for (int end = match.length(); end > VARS.length(); end = match.lastIndexOf('-', end - 1)) {
            if (find(match.substring(0, end)) != null) {
                return match.substring(0, end);
            }
        }
        return match;
    }

    private @Nullable ConfigValue find(String name) {
        ConfigValue value = root;
        for (String part : name.split("\\.", -1)) {
            value = value instanceof ConfigObject group ? group.get(part) : null;
        }
        return value;
    }
}
