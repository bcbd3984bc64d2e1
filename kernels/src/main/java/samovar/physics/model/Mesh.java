package samovar.physics.model;

import java.io.Serializable;

/** A closed surface of triangles. It is a small handle: each JVM reads the triangles once, when it needs them. */
public interface Mesh extends Serializable {
    /**
     * The same array at every call, not to be changed: x, y and z of each triangle's three corners, in the file's unit.
     *
     * <p>Neighbouring triangles must turn the same way, so that each edge is walked as often one way as the other. A
     * reader turns those of a shell that disagree with most of it. A point is inside if the surface winds round it, either
     * way, so bodies that overlap are joined and a shell that turns the other way inside another is a cavity.
     */
    float[] corners();

    /** The metres in the file's unit. */
    double scale();

    /** In metres. */
    Solid.Cuboid bounds();
}
