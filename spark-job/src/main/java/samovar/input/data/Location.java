package samovar.input.data;

import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A file or folder, with what an executor needs to reach it: the driver's Hadoop settings, less Hadoop's defaults. */
final class Location implements Serializable {
    private static final long serialVersionUID = 1;

    private final Path path;
    private final Map<String, String> settings = new HashMap<>();
    private transient @Nullable FileSystem files;

    Location(Path path, Configuration hadoop) throws IOException {
        this.files = fileSystem(path, hadoop);
        this.path = files.makeQualified(path);
        for (Map.Entry<String, String> setting : hadoop) {
            String[] sources = hadoop.getPropertySources(setting.getKey());
            if (sources == null || !Arrays.stream(sources).allMatch(source -> source.endsWith("-default.xml"))) {
                settings.put(setting.getKey(), setting.getValue());
            }
        }
    }

    /** Other tools do not keep Hadoop's checksum files up to date, so local files are read without them. */
    private static FileSystem fileSystem(Path path, Configuration hadoop) throws IOException {
        FileSystem files = path.getFileSystem(hadoop);
        return files instanceof LocalFileSystem local ? local.getRaw() : files;
    }

    Path path() {
        return path;
    }

    synchronized FileSystem files() throws IOException {
        if (files == null) {
            Configuration hadoop = new Configuration();
            settings.forEach(hadoop::set);
            files = fileSystem(path, hadoop);
        }
        return files;
    }

    FSDataInputStream open() throws IOException {
        return files().open(path);
    }

    long length() throws IOException {
        return files().getFileStatus(path).getLen();
    }
}
