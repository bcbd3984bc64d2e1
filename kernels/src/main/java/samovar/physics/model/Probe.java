package samovar.physics.model;

import java.io.Serializable;
import java.util.List;

/** A point whose temperature is reported. It has three coordinates, 0.5 on an axis that the case leaves out. */
public record Probe(String name, List<Double> at, Origin origin) implements Serializable {}
