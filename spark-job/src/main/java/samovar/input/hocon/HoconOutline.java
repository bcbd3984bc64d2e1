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
import org.apache.hadoop.conf.Configuration;
import samovar.input.settings.Assignment;
import samovar.input.settings.Group;
import samovar.input.settings.Outline;
import samovar.input.settings.Setting;
import samovar.input.settings.Spelling;
import samovar.input.settings.TextFile;
import samovar.physics.BadInputException;

/** The outline of a case in HOCON. Substitutions that only a swept key can fill are left open. */
public final class HoconOutline implements Outline {
    private static final String SWEEP = "sweep";

    private final String location;
    private final CaseFiles files;
    private final UserNames names;
    private final ConfigObject tree;

    public HoconOutline(String location, List<Assignment> overrides, Configuration hadoop) {
        this.location = location;
        this.files = new CaseFiles(location, TextFile.read(location, hadoop), hadoop);
        Config merged = Resolver.explaining(location, () -> Resolver.override(files.parse(), overrides));
        this.names = Resolver.explaining(location, () -> new UserNames(merged, overrides));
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
        String text = Resolver.explaining(
                location,
                () -> tree.withoutKey(SWEEP)
                        .withoutKey("units")
                        .withoutKey(CaseVariables.VARS)
                        .withValue("run", device == null ? ConfigValueFactory.fromAnyRef("auto") : device)
                        .render(ConfigRenderOptions.concise()));
        return Substitutions.unmarked(
                text + Resolver.explaining(location, () -> new CaseVariables(tree).valuesNamedIn(text)));
    }

    @Override
    public String locate(Setting path) {
        return files.locate(path);
    }

    @Override
    public List<String> sweepable(List<String> typed, String where) {
        List<String> path = names.spelt(typed);
        if (!HoconCase.KEYS.contains(path.get(0))) {
            throw new BadInputException(where + ": unknown key " + Spelling.quote(ConfigUtil.joinPath(typed))
                    + "; a variable's key starts with 'vars.', and that of a note which only passes through with 'tags.'"
                    + Spelling.suggestion(path.get(0), HoconCase.KEYS)
                            .map("; or "::concat)
                            .orElse(""));
        }
        return Resolver.explaining(location, () -> {
            names.requireKnown(path, where);
            return path;
        });
    }
}
