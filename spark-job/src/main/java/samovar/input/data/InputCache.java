package samovar.input.data;

import com.google.common.cache.Cache;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.function.IOSupplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import samovar.input.raster.RasterFile;
import samovar.input.settings.TextFile;
import samovar.input.stl.StlFile;
import samovar.input.table.ColumnQuery;
import samovar.input.table.Table;
import samovar.input.table.TableColumn;
import samovar.storage.Caches;
import samovar.storage.Location;
import samovar.zarr.FormatException;

/** What has been read of input files. The cases of a sweep share one, so that a file is read once and held once. */
public final class InputCache {
    private record ColumnKey(Path file, ColumnQuery query) {}

    /** A parsed table takes about this many times its file's size. */
    private static final int SWELLING = 4;

    private record Parsed(Table table, long bytes) {}

    private final Cache<Path, Parsed> tables =
            Caches.bounded(Runtime.getRuntime().maxMemory() / 8, Parsed::bytes);
    private final Map<Path, Location> locations = new HashMap<>();
    private final Map<List<Object>, RasterFile> rasters = new HashMap<>();
    private final Map<Path, StlFile> surfaces = new HashMap<>();
    private final Map<ColumnKey, TableColumn> columns = new HashMap<>();
    private final Map<Path, byte[]> digests = new HashMap<>();
    private final Set<Path> requested = new HashSet<>();

    /** The files that have been asked for since the last call, whether or not they could be read. */
    public synchronized Set<Path> takeRequested() {
        Set<Path> files = Set.copyOf(requested);
        requested.clear();
        return files;
    }

    /** Making a location goes through all of Hadoop's settings. */
    synchronized Location locate(Path file, Configuration hadoop) throws IOException {
        requested.add(file);
        return once(locations, file, () -> new Location(file, hadoop));
    }

    synchronized TableColumn column(Location file, ColumnQuery query) throws IOException {
        return once(
                columns, new ColumnKey(file.path(), query), () -> table(file).column(query));
    }

    Table table(Location file) throws IOException {
        return Caches.get(
                        tables,
                        file.path(),
                        () -> new Parsed(Table.parse(text(file, Table.MAX_BYTES)), SWELLING * file.length()))
                .table();
    }

    synchronized RasterFile raster(Location file, @Nullable String variable) throws IOException {
        return once(
                rasters, List.of(file.path(), Optional.ofNullable(variable)), () -> RasterFile.open(file, variable));
    }

    synchronized StlFile stl(Location file) throws IOException {
        return once(surfaces, file.path(), () -> new StlFile(file));
    }

    synchronized byte[] digest(Location file) throws IOException {
        return once(digests, file.path(), () -> ContentDigest.digest(file));
    }

    private static <K, V> V once(Map<K, V> known, K key, IOSupplier<V> loader) throws IOException {
        V value = known.get(key);
        if (value == null) {
            value = loader.get();
            known.put(key, value);
        }
        return value;
    }

    static String text(Location file, int mostBytes) throws IOException {
        long length = file.length();
        if (length > mostBytes) {
            throw new FormatException(
                    "it has " + length + " bytes; such a file may have " + (mostBytes >> 20) + " MiB");
        }
        try (InputStream in = file.open()) {
            return TextFile.decode(in.readNBytes(mostBytes));
        }
    }
}
