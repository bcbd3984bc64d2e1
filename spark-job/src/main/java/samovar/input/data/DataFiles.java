package samovar.input.data;

import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.function.IOSupplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.input.raster.RasterFile;
import samovar.input.table.ColumnQuery;
import samovar.input.table.Floorplan;
import samovar.input.table.TableColumn;
import samovar.input.units.UnitOfMeasure;
import samovar.physics.model.Mesh;
import samovar.physics.model.Origin;
import samovar.physics.model.Quantity;
import samovar.physics.model.Raster;
import samovar.storage.Location;
import samovar.zarr.FormatException;

/**
 * The tables, arrays, images and STL files that one case names. Used on the driver, by one thread. Where the fault lies in a file
 * and not in the case, the refusal has an {@link IOException} as its cause.
 */
public final class DataFiles {
    private record Opened(List<Location> sources, String context, Origin origin) {}

    private final Configuration hadoop;
    private final Map<List<Path>, Opened> opened = new LinkedHashMap<>();
    private final InputCache cache;

    public DataFiles(Configuration hadoop, InputCache cache) {
        this.hadoop = hadoop;
        this.cache = cache;
    }

    public TableColumn table(Path file, ColumnQuery query) {
        return reading(file, query.origin(), () -> cache.column(locate(file, query.origin()), query));
    }

    /** The names in a table's header. */
    public List<String> columns(Path file, Origin origin) {
        return reading(file, origin, () -> cache.table(locate(file, origin)).columns());
    }

    /** How many rows of numbers a table has. */
    public int rows(Path file, Origin origin) {
        return reading(file, origin, () -> cache.table(locate(file, origin)).rows());
    }

    public Floorplan floorplan(Path file, Origin origin) {
        return reading(file, origin, () -> Floorplan.parse(InputCache.text(locate(file, origin), Floorplan.MAX_BYTES)));
    }

    /** An array or image; {@code variable} picks one from a Zarr store or a .npz archive that has several. */
    public Raster raster(Path file, @Nullable String variable, Origin origin) {
        RasterFile raster = reading(file, origin, () -> cache.raster(cache.locate(file, hadoop), variable));
        note(new Opened(raster.sources(), raster.context(), origin));
        return raster.raster(name(file), origin);
    }

    /** A raster that must have the grid's {@code cells}. */
    public Raster raster(Path file, @Nullable String variable, Index cells, Origin origin) {
        Raster raster = raster(file, variable, origin);
        if (!raster.cells().equals(cells)) {
            String misfit = name(file) + " has " + raster.cells() + " cells along x, y and z, but the grid has " + cells
                    + "; an array's shape lists its axes in the order z, y, x";
            throw origin.refuse(misfit, new FormatException(misfit));
        }
        return raster;
    }

    /** A raster of the grid's {@code cells}, as a quantity. */
    public Quantity field(Path file, @Nullable String variable, Index cells, Origin origin) {
        return new FieldQuantity(raster(file, variable, cells, origin), origin);
    }

    /** The closed surface in an STL file, whose coordinates are in this unit. */
    public Mesh mesh(Path file, UnitOfMeasure unit, Origin origin) {
        return reading(file, origin, () -> cache.stl(locate(file, origin))).mesh(unit, origin);
    }

    /** Whether a file is a Zarr store or a .npz archive with this variable. */
    public boolean hasVariable(Path file, String variable, Origin origin) {
        return reading(file, origin, () -> RasterFile.hasVariable(cache.locate(file, hadoop), variable));
    }

    /** A variable of one dimension in a store, or beside an array in one. It is not counted as opened, and may be empty. */
    public double[] coordinates(Path array, String variable, Origin origin) {
        Path store = array.isRoot() || array.getName().endsWith(".zarr") ? array : array.getParent();
        Location folder = reading(array, origin, () -> new Location(new Path(store, variable), hadoop));
        if (!store.getName().endsWith(".zarr") || !reading(array, origin, folder::exists)) {
            return new double[0];
        }
        Raster line = reading(array, origin, () -> cache.raster(folder, null)).raster(name(folder.path()), origin);
        long length = line.cells().product();
        return Axis.ALL.stream().anyMatch(axis -> line.cells().get(axis) == length)
                ? line.read(Box.of(line.cells()))
                : new double[0];
    }

    /** Of all that has been opened, in full. */
    public List<Path> paths() {
        return opened.keySet().stream().flatMap(List::stream).toList();
    }

    /** The SHA-256, in hexadecimal, of the contents of all that has been opened, in order. It reads them through. */
    public String digest() {
        MessageDigest digest = DigestUtils.getSha256Digest();
        for (Opened input : opened.values()) {
            for (Location source : input.sources) {
                digest.update(reading(source.path(), input.origin, () -> cache.digest(source)));
            }
            DigestUtils.updateDigest(digest, input.context);
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    private Location locate(Path file, Origin origin) throws IOException {
        Location location = cache.locate(file, hadoop);
        note(new Opened(List.of(location), "", origin));
        return location;
    }

    private void note(Opened input) {
        opened.putIfAbsent(input.sources.stream().map(Location::path).toList(), input);
    }

    private static <T> T reading(Path file, Origin origin, IOSupplier<T> loader) {
        try {
            return loader.get();
        } catch (EOFException e) {
            throw origin.refuse("cannot read " + name(file) + ": it is cut short", e);
        } catch (FileNotFoundException e) {
            throw origin.refuse("cannot open " + name(file) + ": it is missing, or not a file that may be read", e);
        } catch (IOException e) {
            throw origin.refuse("cannot read " + name(file) + ": " + e.getMessage(), e);
        }
    }

    private static String name(Path file) {
        return "file".equals(file.toUri().getScheme()) ? file.toUri().getPath() : file.toString();
    }
}
