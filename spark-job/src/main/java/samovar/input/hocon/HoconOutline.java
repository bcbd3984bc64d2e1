package samovar.input.hocon;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigRenderOptions;
import com.typesafe.config.ConfigResolveOptions;
import com.typesafe.config.ConfigUtil;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueFactory;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import samovar.input.settings.Assignment;
import samovar.input.settings.Group;
import samovar.input.settings.Outline;
import samovar.input.settings.Setting;
import samovar.input.settings.Spelling;
import samovar.physics.BadInputException;

/** The outline of a case in HOCON. Substitutions that only a swept key can fill are left open. */
public final class HoconOutline implements Outline {
    /** In these the user chooses the names, so a misspelt one would only add a member that nothing uses. */
    private static final List<String> NAMED = List.of("materials", "boundaries", "probes");

    private static final String VARS = "vars";
    private static final String SWEEP = "sweep";

    private final String location;
    private final CaseFiles files;
    private final String unresolved;
    private final ConfigObject tree;

    public HoconOutline(String location, List<Assignment> overrides, Configuration hadoop) {
        this.location = location;
        this.files = new CaseFiles(location, hadoop);
        Config merged = Resolver.explaining(location, () -> Resolver.override(files.parse(), overrides));
        this.unresolved = merged.root().render(ConfigRenderOptions.concise());
        this.tree = Resolver.explaining(
                location,
                () -> merged.resolve(ConfigResolveOptions.noSystem().setAllowUnresolved(true))
                        .root());
    }

    @Override
    public Optional<Setting> sweep() {
        ConfigObject whole =
                Resolver.resolve(location, () -> tree.withOnlyKey(SWEEP).toConfig());
        return new Group(new Setting(location, "", whole), SWEEP).find(SWEEP);
    }

    @Override
    public String identity() {
        ConfigValue device = tree.get("run") instanceof ConfigObject run ? run.get("device") : null;
        return Resolver.explaining(
                location,
                () -> tree.withoutKey(SWEEP)
                        .withoutKey(VARS)
                        .withValue("run", device == null ? ConfigValueFactory.fromAnyRef("auto") : device)
                        .render(ConfigRenderOptions.concise()));
    }

    @Override
    public String locate(Setting path) {
        return files.locate(path);
    }

    @Override
    public void requireKnown(String key, String where) {
        List<String> path = ConfigUtil.splitPath(key);
        boolean isVariable = path.get(0).equals(VARS);
        int chosenByUser = isVariable ? path.size() : NAMED.contains(path.get(0)) ? Math.min(2, path.size()) : 0;
        if (isVariable && (unresolved.contains("${" + key + "}") || unresolved.contains("${?" + key + "}"))) {
            return;
        }
        ConfigValue parent = tree.get(path.get(0));
        for (int depth = 1; depth < chosenByUser; depth++) {
            String name = path.get(depth);
            ConfigObject members = parent instanceof ConfigObject object ? object : Group.EMPTY;
            parent = members.get(name);
            if (parent == null) {
                String group = ConfigUtil.joinPath(path.subList(0, depth));
                throw new BadInputException(
                        where + ": the case does not know the swept key " + Spelling.quote(key) + "; "
                                + (members.isEmpty()
                                        ? "it has nothing under " + group
                                        : Spelling.advice(name, new TreeSet<>(members.keySet()))));
            }
        }
    }
}
