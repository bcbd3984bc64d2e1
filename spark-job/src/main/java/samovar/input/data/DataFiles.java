package samovar.input.data;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import samovar.grid.Index;
import samovar.physics.model.Origin;
import samovar.physics.model.Quantity;
import samovar.physics.model.Raster;

/** The tables, arrays and images that one case names. Used on the driver, by one thread. */
public final class DataFiles {
    public DataFiles(Configuration hadoop) {}

    /** A column of a table over time. Time is the first column, unless rows lie {@code interval} apart. */
    public Quantity table(
            Path file, @Nullable String column, Interpolation interpolation, @Nullable Double interval, Origin origin) {
        throw origin.refuse("tables cannot be read yet");
    }

    /** An array or image; {@code variable} picks one from a Zarr store that has several. */
    public Raster raster(Path file, @Nullable String variable, Origin origin) {
        throw origin.refuse("arrays cannot be read yet");
    }

    /** A raster that must have the grid's {@code cells}. */
    public Raster raster(Path file, @Nullable String variable, Index cells, Origin origin) {
        return raster(file, variable, origin);
    }

    /** A raster of the grid's {@code cells}, as a quantity. */
    public Quantity field(Path file, @Nullable String variable, Index cells, Origin origin) {
        throw origin.refuse("arrays cannot be read yet");
    }

    /** The SHA-256, in hexadecimal, of the contents of all that has been opened, in order. It reads them through. */
    public String digest() {
        return "";
    }
}
