package samovar.input.settings;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigIncludeContext;
import com.typesafe.config.ConfigIncluder;
import com.typesafe.config.ConfigIncluderClasspath;
import com.typesafe.config.ConfigIncluderFile;
import com.typesafe.config.ConfigIncluderURL;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigOriginFactory;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigUtil;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueFactory;
import java.io.File;
import java.io.Serializable;
import java.math.BigDecimal;
import java.net.URL;
import java.util.List;
import java.util.function.UnaryOperator;
import samovar.physics.BadInputException;

/** An override: {@code key=value} on the command line. */
public record Assignment(String key, String value) implements Serializable {
    /** How the origin of every override begins. */
    public static final String ORIGIN = "override ";

    /** Bounds the nesting, which the HOCON parser follows by recursion. */
    private static final int MOST_LEVELS = 256;

    public static Assignment parse(String text) {
        int equals = text.indexOf('=');
        if (equals < 0 || text.substring(0, equals).isBlank()) {
            throw new BadInputException(
                    ORIGIN + Spelling.quote(text) + ": an override is written key=value, as in run.device=cpu");
        }
        return new Assignment(
                text.substring(0, equals).strip(), text.substring(equals + 1).strip());
    }

    /** A number as a value, with no zeros at the end of its fraction. */
    public static String number(BigDecimal value) {
        BigDecimal bare = value.stripTrailingZeros();
        return Math.abs(bare.scale()) < 10 ? bare.toPlainString() : bare.toString();
    }

    public String where() {
        return ORIGIN + Spelling.quote(key + "=" + value);
    }

    /** The value at its key. One that is not a single valid HOCON value is a string. */
    public Config toConfig() {
        return toConfig(UnaryOperator.identity());
    }

    /** As {@link #toConfig()}, with a change to the value's text if that is HOCON. */
    public Config toConfig(UnaryOperator<String> beforeParsing) {
        if (count(key, ".") + count(value, "[{") > MOST_LEVELS) {
            throw new BadInputException(where() + ": it has more than " + MOST_LEVELS + " lists and groups");
        }
        try {
            ConfigValue nested = parsedValue(beforeParsing);
            List<String> path = ConfigUtil.splitPath(key);
            // The library's atPath would give the groups on the way an origin that means nothing to the user.
            for (int depth = path.size() - 1; depth >= 0; depth--) {
                nested = nested.atKey(path.get(depth)).root().withOrigin(ConfigOriginFactory.newSimple(where()));
            }
            return ((ConfigObject) nested).toConfig();
        } catch (ConfigException.BadPath e) {
            throw new BadInputException(where() + ": a key is words joined by dots, as in run.device", e);
        }
    }

    private ConfigValue parsedValue(UnaryOperator<String> beforeParsing) {
        ConfigParseOptions options =
                ConfigParseOptions.defaults().setOriginDescription(where()).setIncluder(new NoIncludes(where()));
        ConfigValue string = ConfigValueFactory.fromAnyRef(value, where());
        try {
            ConfigObject parsed = ConfigFactory.parseString("value=" + beforeParsing.apply(value), options)
                    .root();
            return parsed.size() == 1 ? parsed.values().iterator().next() : string;
        } catch (ConfigException notHocon) {
            return string;
        }
    }

    private static long count(String text, String characters) {
        return text.chars().filter(c -> characters.indexOf(c) >= 0).count();
    }

    /** The parser itself fetches any kind of include whose interface its includer lacks, so this has all four. */
    private record NoIncludes(String where)
            implements ConfigIncluder, ConfigIncluderFile, ConfigIncluderURL, ConfigIncluderClasspath {
        @Override
        public ConfigIncluder withFallback(ConfigIncluder fallback) {
            return this;
        }

        @Override
        public ConfigObject include(ConfigIncludeContext context, String what) {
            throw new BadInputException(where + ": an override cannot include " + Spelling.quote(what));
        }

        @Override
        public ConfigObject includeFile(ConfigIncludeContext context, File what) {
            return include(context, what.toString());
        }

        @Override
        public ConfigObject includeURL(ConfigIncludeContext context, URL what) {
            return include(context, what.toString());
        }

        @Override
        public ConfigObject includeResources(ConfigIncludeContext context, String what) {
            return include(context, what);
        }
    }
}
