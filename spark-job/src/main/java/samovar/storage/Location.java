package samovar.storage;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonPathCapabilities;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A file or folder, with what an executor needs to reach it: the driver's Hadoop settings, less Hadoop's defaults. */
public final class Location implements Serializable {
    private static final long serialVersionUID = 1;

    /** What a file is to hold. */
    @FunctionalInterface
    public interface Contents {
        void writeTo(OutputStream out) throws IOException;
    }

    /** One file system, which all the locations below a folder share. */
    private static final class Mount implements Serializable {
        private static final long serialVersionUID = 1;

        private final Map<String, String> settings = new HashMap<>();
        private transient @Nullable Configuration drivers;
        private transient @Nullable FileSystem files;

        Mount(Path path, Configuration hadoop) throws IOException {
            drivers = hadoop;
            files = fileSystem(path, hadoop);
        }

        /** The settings are gathered when they first have to travel. */
        private synchronized void writeObject(ObjectOutputStream out) throws IOException {
            if (drivers != null) {
                for (Map.Entry<String, String> setting : drivers) {
                    String[] sources = drivers.getPropertySources(setting.getKey());
                    if (sources == null
                            || !Arrays.stream(sources).allMatch(source -> source.endsWith("-default.xml"))) {
                        settings.put(setting.getKey(), setting.getValue());
                    }
                }
                drivers = null;
            }
            out.defaultWriteObject();
        }

        synchronized FileSystem files(Path path) throws IOException {
            if (files == null) {
                Configuration hadoop = new Configuration(Defaults.PARSED);
                hadoop.setClassLoader(Location.class.getClassLoader());
                settings.forEach(hadoop::set);
                files = fileSystem(path, hadoop);
            }
            return files;
        }
    }

    /** Parsed once, if at all. A task starts from a copy. */
    private static final class Defaults {
        static final Configuration PARSED = new Configuration();

        static {
            PARSED.size();
        }
    }

    private final Path path;
    private final Mount mount;
    private final @Nullable Claim claim;

    public Location(Path path, Configuration hadoop) throws IOException {
        this.mount = new Mount(path, hadoop);
        this.path = mount.files(path).makeQualified(path);
        this.claim = null;
    }

    private Location(Path path, Mount mount, @Nullable Claim claim) {
        this.path = path;
        this.mount = mount;
        this.claim = claim;
    }

    /** Whether a file is one of those that {@link #replace} uses on its way, which only a crash leaves behind. */
    public static boolean isTemporary(String name) {
        return Replacement.isTemporary(name);
    }

    /** What lies in this folder under a relative path, which is taken letter for letter. */
    public Location child(String name) {
        return new Location(new Path(path, new Path(null, null, name)), mount, claim);
    }

    /**
     * This folder, in which nothing can be replaced or deleted, by the driver or its tasks, once its file {@code marker}
     * no longer holds the token. Each such attempt throws a {@link SupersededException}.
     */
    public Location claimed(String marker, String token) {
        return new Location(path, mount, new Claim(this, marker, token));
    }

    /** Throws a {@link SupersededException} if this lies in a {@link #claimed} folder that another has taken. */
    public void requireClaim() throws IOException {
        if (claim != null) {
            claim.require();
        }
    }

    /** The names of what lies in this folder, if it is there. */
    public List<String> list() throws IOException {
        try {
            return Arrays.stream(files().listStatus(path))
                    .map(file -> file.getPath().getName())
                    .toList();
        } catch (FileNotFoundException absent) {
            // Asking first would not do: an object store drops an emptied folder in its own time.
            return List.of();
        }
    }

    public Path path() {
        return path;
    }

    public FileSystem files() throws IOException {
        return mount.files(path);
    }

    public FSDataInputStream open() throws IOException {
        return files().open(path);
    }

    /**
     * The first bytes of a file that Samovar wrote, up to a limit.
     *
     * @throws FileNotFoundException only if it is not there. The local file system says the same of one that it cannot
     *     open, as when the process has too many open files
     */
    public byte[] read(int limit) throws IOException {
        try (InputStream in = open()) {
            return in.readNBytes(limit);
        } catch (FileNotFoundException e) {
            throw exists() ? new IOException(e.getMessage(), e) : e;
        }
    }

    /** As {@link #read(int)}, to the end. */
    public byte[] read() throws IOException {
        return read(Integer.MAX_VALUE);
    }

    public long length() throws IOException {
        return files().getFileStatus(path).getLen();
    }

    public boolean exists() throws IOException {
        return files().exists(path);
    }

    /** Whether both lead to one file, also through local links. */
    public boolean isSameFile(Location other) throws IOException {
        if (files() instanceof LocalFiles local && other.files() instanceof LocalFiles) {
            return local.pathToFile(path)
                    .getCanonicalFile()
                    .equals(local.pathToFile(other.path).getCanonicalFile());
        }
        return path.equals(other.path);
    }

    /** Removes the file, or the folder and all in it, if it is there. */
    public void delete() throws IOException {
        requireClaim();
        if (!files().delete(path, true) && exists()) {
            throw new IOException(this + " cannot be removed");
        }
    }

    public void replace(String text) {
        replace(out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
    }

    /**
     * Writes the file, and the folders above it. A reader never sees a part of the contents, and no crash loses both
     * the old and the new: see {@link Replacement}.
     *
     * @throws UncheckedIOException with a message for the user
     */
    public void replace(Contents contents) {
        try {
            if (isObjectStore()) {
                complete(files().create(path, true), contents);
            } else {
                replacement().write(contents);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write " + this + ": " + e.getMessage(), e);
        }
    }

    /** This file or, after a crash in the middle of {@link #replace}, the copy that holds its old contents. */
    public Location orOldCopy() throws IOException {
        Location old = replacement().oldCopy();
        return exists() || !old.exists() ? this : old;
    }

    /** Undoes every {@link #replace} that is under way or was cut short in this folder. */
    public void recover() throws IOException {
        Replacement.recover(this);
    }

    /** Whether one rename replaces a file here. Elsewhere that is slow, and may be allowed only once a second. */
    public boolean hasAtomicRename() {
        return mount.files instanceof LocalFiles || path.toUri().getScheme().matches("(s?web)?hdfs");
    }

    /** Opens a new file in place of any other, for {@link #complete} to close. */
    public FSDataOutputStream create() throws IOException {
        if (claim != null) {
            // An older driver may still be writing the file. It is left with one that has no name.
            replace("");
        }
        return files().create(path, true);
    }

    /** Ends a file and closes it. An object store shows it only then, and not at all if this fails. */
    public void complete(FSDataOutputStream file, Contents rest) throws IOException {
        try (file) {
            try {
                rest.writeTo(file);
                requireClaim();
            } catch (IOException | RuntimeException | Error e) {
                if (isObjectStore()) {
                    file.abort();
                }
                throw e;
            }
        }
    }

    /** As a user would type it. */
    @Override
    public String toString() {
        return "file".equals(path.toUri().getScheme()) ? path.toUri().getPath() : path.toString();
    }

    /** It has no cheap rename, and needs none. */
    private boolean isObjectStore() throws IOException {
        return files().hasPathCapability(path, CommonPathCapabilities.ABORTABLE_STREAM);
    }

    private Replacement replacement() {
        return new Replacement(this, claim == null ? new Location(path.getParent(), mount, null) : claim.folder());
    }

    /** The file system of a path. The local one keeps no checksum files, which go stale when a file is edited. */
    public static FileSystem fileSystem(Path path, Configuration hadoop) throws IOException {
        if (hadoop instanceof DeferredConfiguration deferred && deferred.isPlainlyLocal(path)) {
            return LocalFiles.with(new Configuration(false));
        }
        FileSystem found = path.getFileSystem(hadoop);
        return found instanceof LocalFileSystem ? LocalFiles.with(hadoop) : found;
    }
}
