package samovar.storage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.apache.commons.io.IOUtils;

/** The files in the job's jar. */
public final class Resources {
    private Resources() {}

    /** The release, by the jar's manifest. */
    public static String version() {
        return Objects.requireNonNullElse(Resources.class.getPackage().getImplementationVersion(), "(not packaged)");
    }

    /** The contents of the one at this path. */
    public static byte[] read(String name) {
        try {
            return IOUtils.resourceToByteArray(name, Resources.class.getClassLoader());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
