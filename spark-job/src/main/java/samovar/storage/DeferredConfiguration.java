package samovar.storage;

import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Hadoop's settings, read only once something asks for one. Local files do not, unless the site has settings of its own.
 * Reading them and logging in would take longer than a small run does.
 */
public final class DeferredConfiguration extends Configuration {
    private final boolean hasSiteFile = getResource("core-site.xml") != null;
    private @Nullable Supplier<Configuration> source;

    /** Takes settings that, but for the site's file, leave the local file system as it is, and the default. */
    public DeferredConfiguration(Supplier<Configuration> source) {
        super(false);
        this.source = source;
    }

    /** Whether a path is local whatever the settings turn out to be. */
    boolean isPlainlyLocal(Path path) {
        return !hasSiteFile
                && path.toUri().getAuthority() == null
                && Objects.requireNonNullElse(path.toUri().getScheme(), "file").equals("file");
    }

    @Override
    protected synchronized Properties getProps() {
        Properties properties = super.getProps();
        Supplier<Configuration> unread = source;
        if (unread != null) {
            source = null;
            Configuration read = unread.get();
            for (Map.Entry<String, String> setting : read) {
                String[] origins = read.getPropertySources(setting.getKey());
                set(setting.getKey(), setting.getValue(), origins == null ? null : origins[origins.length - 1]);
            }
        }
        return properties;
    }
}
