package samovar.zarr;

import java.io.Serializable;

/**
 * What stored numbers stand for, by the CF conventions that xarray follows.
 *
 * @param missing the stored number that means no value, or NaN
 */
public record Packing(double scale, double offset, double missing) implements Serializable {
    public static final Packing NONE = new Packing(1, 0, Double.NaN);

    public double unpack(double stored) {
        return stored == missing ? Double.NaN : stored * scale + offset;
    }
}
