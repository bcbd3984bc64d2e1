package samovar.input.hocon;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigIncludeContext;
import com.typesafe.config.ConfigIncluder;
import com.typesafe.config.ConfigIncluderClasspath;
import com.typesafe.config.ConfigIncluderFile;
import com.typesafe.config.ConfigIncluderURL;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigSyntax;
import java.io.File;
import java.net.URL;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.io.FilenameUtils;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import samovar.input.settings.Setting;
import samovar.input.settings.Spelling;
import samovar.input.settings.TextFile;
import samovar.physics.BadInputException;

/** A case's own file and those that it includes. A path is relative to the file in which it is written. */
final class CaseFiles {
    private static final int MOST_LEVELS = 16;
    private static final int MOST_FILES = 256;
    /** Hadoop has file systems for these too. */
    private static final Pattern WEB = Pattern.compile("(?i)(https?|s?ftp):/");

    private static final String NOT_FETCHED = "nothing is fetched from the web or the classpath; name a file";

    private final String location;
    private final String text;
    private final Configuration hadoop;
    private final Set<String> read = new HashSet<>();
    private int includes;
    private @Nullable Config parsed;

    CaseFiles(String location, String text, Configuration hadoop) {
        this.location = location;
        this.text = text;
        this.hadoop = hadoop;
    }

    /** The case with its includes, and its substitutions still open. */
    synchronized Config parse() {
        if (parsed == null) {
            parsed = parse(List.of(location), text);
        }
        return parsed;
    }

    /** Where the file that a setting names lies. An override is relative to the case. */
    String locate(Setting path) {
        String name = path.string("the path of a file");
        if (WEB.matcher(name).lookingAt()) {
            throw path.problem(path.key() + " is " + Spelling.quote(name) + ", but " + NOT_FETCHED);
        }
        String writtenIn = path.value().origin().withLineNumber(-1).description();
        return TextFile.beside(read.contains(writtenIn) ? writtenIn : location, name);
    }

    /** Parses the last of a chain of files, each of which includes the next. */
    private Config parse(List<String> chain, String text) {
        String file = chain.get(chain.size() - 1);
        read.add(file);
        ConfigParseOptions options = ConfigParseOptions.defaults()
                .setSyntax(ConfigSyntax.CONF)
                .setOriginDescription(file)
                .setIncluder(new Includer(chain, text));
        return ConfigFactory.parseString(Substitutions.marked(text), options);
    }

    /** The parser itself fetches any kind of include whose interface its includer lacks, so this has all four. */
    private final class Includer
            implements ConfigIncluder, ConfigIncluderFile, ConfigIncluderURL, ConfigIncluderClasspath {
        private final List<String> chain;
        private final String file;
        private final String text;

        Includer(List<String> chain, String text) {
            this.chain = chain;
            this.file = chain.get(chain.size() - 1);
            this.text = text;
        }

        @Override
        public ConfigIncluder withFallback(ConfigIncluder fallback) {
            return this;
        }

        @Override
        public ConfigObject include(ConfigIncludeContext context, String what) {
            if (WEB.matcher(what).lookingAt()) {
                throw refusal(what, NOT_FETCHED);
            }
            String included = TextFile.beside(file, FilenameUtils.getName(what).contains(".") ? what : what + ".conf");
            if (chain.contains(included)) {
                throw refusal(what, "files may not include each other in a circle: " + String.join(" > ", chain));
            }
            if (chain.size() > MOST_LEVELS || ++includes > MOST_FILES) {
                throw refusal(
                        what,
                        "a case may have at most " + MOST_FILES + " includes, " + MOST_LEVELS
                                + " deep, and none in a circle");
            }
            List<String> longer = new ArrayList<>(chain);
            longer.add(included);
            return parse(longer, contents(included, what)).root();
        }

        @Override
        public ConfigObject includeFile(ConfigIncludeContext context, File what) {
            return include(context, what.toString());
        }

        @Override
        public ConfigObject includeURL(ConfigIncludeContext context, URL what) {
            throw refusal(what.toString(), NOT_FETCHED);
        }

        @Override
        public ConfigObject includeResources(ConfigIncludeContext context, String what) {
            throw refusal(what, NOT_FETCHED);
        }

        private String contents(String included, String what) {
            try {
                return TextFile.read(included, hadoop);
            } catch (BadInputException e) {
                throw refusal(what, String.valueOf(e.getMessage()));
            }
        }

        /** The parser does not say where an include stands, so its line is looked for. */
        private BadInputException refusal(String what, String reason) {
            List<String> lines = text.lines().toList();
            String line = IntStream.range(0, lines.size())
                    .filter(i ->
                            lines.get(i).contains("include") && lines.get(i).contains(FilenameUtils.getName(what)))
                    .mapToObj(i -> ":" + (i + 1))
                    .findFirst()
                    .orElse("");
            return new BadInputException(file + line + ": include " + Spelling.quote(what) + ": " + reason);
        }
    }
}
