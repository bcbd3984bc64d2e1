package samovar.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** The local file system as other programs use it: without Hadoop's checksum files, which they would let go stale. */
final class LocalFiles extends RawLocalFileSystem {
    static LocalFiles with(Configuration hadoop) throws IOException {
        LocalFiles files = new LocalFiles();
        files.initialize(files.getUri(), hadoop);
        return files;
    }

    /** The user's umask stands. Without its native library, Hadoop would start a chmod process for each new file. */
    @Override
    public void setPermission(Path path, FsPermission permission) {}

    /** Hadoop's own would delete the target first. */
    @Override
    @SuppressWarnings("deprecation")
    protected void rename(Path source, Path target, Options.Rename... options) throws IOException {
        Files.move(pathToFile(source).toPath(), pathToFile(target).toPath(), StandardCopyOption.ATOMIC_MOVE);
    }
}
