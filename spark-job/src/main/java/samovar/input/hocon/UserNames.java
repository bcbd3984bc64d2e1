package samovar.input.hocon;

import static samovar.input.hocon.CaseVariables.VARS;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigRenderOptions;
import com.typesafe.config.ConfigResolveOptions;
import com.typesafe.config.ConfigUtil;
import com.typesafe.config.ConfigValue;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import samovar.input.settings.Assignment;
import samovar.input.settings.Group;
import samovar.input.settings.Spelling;
import samovar.physics.BadInputException;

/** The names that the user chose in a case. No reader refuses a misspelt one: it only adds a member that nothing uses. */
final class UserNames {
    private static final List<String> NAMED = List.of("materials", "boundaries", "probes", "controls");
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^-_\\p{L}\\p{N}]+");

    private final Config settings;

    /** The settings and the overrides as text, with their substitutions still open. */
    private final String written;

    UserNames(Config settings, List<Assignment> overrides) {
        this.settings = settings;
        this.written = Stream.concat(Stream.of(settings), overrides.stream().map(Assignment::toConfig))
                .map(one -> one.root().render(ConfigRenderOptions.concise()))
                .collect(Collectors.joining());
    }

    /** A key in any letter case, as the case has it. All but the user's names are in lower case. */
    List<String> spelt(List<String> path) {
        String group = path.get(0).toLowerCase(Locale.ROOT);
        int names = group.equals("regions") ? 1 : group.equals("layers") ? 3 : namesAfter(group, path);
        return IntStream.range(0, path.size())
                .mapToObj(n -> 0 < n && n <= names
                        ? asWritten(path.get(n))
                        : path.get(n).toLowerCase(Locale.ROOT))
                .toList();
    }

    /** Refuses a key that has a name which the settings lack, unless it is a variable that something uses. */
    void requireKnown(List<String> path, String where) {
        if (path.get(0).equals(VARS) && isUsed(path)) {
            return;
        }
        ConfigValue parent = settings.resolve(ConfigResolveOptions.noSystem().setAllowUnresolved(true))
                .root()
                .get(path.get(0));
        for (int depth = 1; depth <= namesAfter(path.get(0), path); depth++) {
            String name = path.get(depth);
            ConfigObject members = parent instanceof ConfigObject object ? object : Group.EMPTY;
            parent = members.get(name);
            if (parent == null) {
                throw new BadInputException(where + ": the case does not know the key "
                        + Spelling.quote(ConfigUtil.joinPath(path)) + "; "
                        + (members.isEmpty()
                                ? "it has nothing under " + ConfigUtil.joinPath(path.subList(0, depth))
                                : Spelling.advice(name, new TreeSet<>(members.keySet()))));
            }
        }
    }

    /** Whether a formula names this variable, or a substitution takes it, a part of it, or a group that holds it. */
    private boolean isUsed(List<String> path) {
        return CaseVariables.isNamedIn(written, String.join(".", path))
                || IntStream.rangeClosed(1, path.size())
                        .mapToObj(length -> Pattern.compile("\\$\\{\\??(?:[^{}]*\\.)?"
                                + Pattern.quote(ConfigUtil.joinPath(path.subList(0, length)))
                                + (length == path.size() ? "[.}]" : "}")))
                        .anyMatch(substitution -> substitution.matcher(written).find());
    }

    private String asWritten(String name) {
        List<String> alike = BETWEEN_WORDS
                .splitAsStream(settings.root().withoutKey("sweep").render(ConfigRenderOptions.concise()))
                .filter(name::equalsIgnoreCase)
                .distinct()
                .toList();
        return alike.size() == 1 ? alike.get(0) : name;
    }

    private static int namesAfter(String group, List<String> path) {
        return Math.min(path.size() - 1, group.equals(VARS) ? path.size() : NAMED.contains(group) ? 1 : 0);
    }
}
