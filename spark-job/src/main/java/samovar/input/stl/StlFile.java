package samovar.input.stl;

import com.google.common.cache.Cache;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import samovar.input.units.UnitOfMeasure;
import samovar.physics.model.Mesh;
import samovar.physics.model.Origin;
import samovar.physics.model.Solid;
import samovar.physics.model.TemperatureScale;
import samovar.storage.Caches;
import samovar.storage.Location;
import samovar.zarr.FormatException;

/** An STL file whose surface is closed. It is a small handle: each process reads the triangles once, when they are wanted. */
public final class StlFile implements Serializable {
    static final int MOST_TRIANGLES = 5_000_000;

    private static final long serialVersionUID = 1;
    private static final Cache<UUID, float[]> CACHE =
            Caches.bounded(Runtime.getRuntime().maxMemory() / 4, corners -> (long) Float.BYTES * corners.length);

    private record StlMesh(StlFile file, double scale, Solid.Cuboid bounds, Origin origin) implements Mesh {
        @Override
        public float[] corners() {
            return file.corners(origin);
        }
    }

    private final Location location;
    private final UUID opening = UUID.randomUUID();
    private final int checksum;
    private final float[] lowest = {Float.MAX_VALUE, Float.MAX_VALUE, Float.MAX_VALUE};
    private final float[] highest = {-Float.MAX_VALUE, -Float.MAX_VALUE, -Float.MAX_VALUE};

    /** Reads the file through, on the driver. The contents tell binary from text. */
    public StlFile(Location location) throws IOException {
        this.location = location;
        float[] corners = Caches.get(CACHE, opening, () -> read(location));
        checksum = Arrays.hashCode(corners);
        for (int n = 0; n < corners.length; n++) {
            lowest[n % 3] = Math.min(lowest[n % 3], corners[n]);
            highest[n % 3] = Math.max(highest[n % 3], corners[n]);
        }
        if (IntStream.range(0, 3).anyMatch(axis -> lowest[axis] == highest[axis])) {
            throw new FormatException("its surface is flat, so it encloses nothing");
        }
    }

    /** The surface, with its coordinates in a unit of length. */
    public Mesh mesh(UnitOfMeasure unit, Origin origin) {
        DoubleUnaryOperator toMetres = unit.toCase(TemperatureScale.UNSTATED);
        Solid.Cuboid bounds = new Solid.Cuboid(point(lowest, toMetres), point(highest, toMetres));
        return new StlMesh(this, toMetres.applyAsDouble(1), bounds, origin);
    }

    static void requireAtMostLimit(long triangles) throws FormatException {
        if (triangles > MOST_TRIANGLES) {
            throw new FormatException("it has more than 5 million triangles, which is the most that a part may have;"
                    + " export it with a coarser tolerance");
        }
    }

    private float[] corners(Origin origin) {
        try {
            return Caches.get(CACHE, opening, () -> {
                float[] corners = read(location);
                if (Arrays.hashCode(corners) != checksum) {
                    throw new FormatException("it has changed since the run began");
                }
                return corners;
            });
        } catch (FormatException | FileNotFoundException | EOFException e) {
            throw origin.refuse("cannot read " + location + ": " + e.getMessage());
        } catch (IOException e) {
            // The file system's fault, not the user's: it may pass.
            throw new UncheckedIOException("cannot read " + location, e);
        }
    }

    private static float[] read(Location file) throws IOException {
        try (InputStream in = new BufferedInputStream(file.open(), 1 << 16)) {
            in.mark(BinaryStl.HEADER);
            boolean isBinary = BinaryStl.begins(in.readNBytes(BinaryStl.HEADER));
            in.reset();
            float[] corners = isBinary ? BinaryStl.read(in, file.length()) : TextStl.read(in, file.length());
            if (corners.length == 0) {
                throw new FormatException("it has no triangles");
            }
            float[] closed = Seams.close(corners);
            Winding.unify(closed);
            return closed;
        }
    }

    private static List<Double> point(float[] coordinates, DoubleUnaryOperator toMetres) {
        return IntStream.range(0, 3)
                .mapToObj(axis -> toMetres.applyAsDouble(coordinates[axis]))
                .toList();
    }
}
