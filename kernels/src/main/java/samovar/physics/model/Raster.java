package samovar.physics.model;

import java.io.Serializable;
import samovar.grid.Box;
import samovar.grid.Index;

/** An image or array with one value per cell. It is a small handle: each task reads only its own part. */
public interface Raster extends Serializable {
    Index cells();

    /** A new array over the box. Called for many small boxes, from several threads. */
    double[] read(Box box);
}
