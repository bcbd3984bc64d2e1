package samovar.physics.model;

import java.io.Serializable;

/** A conductance in W/(m² K) where two materials touch, given by their places in {@link HeatModel#materials}. */
public record Contact(int first, int second, double conductance) implements Serializable {}
