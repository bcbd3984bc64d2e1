package samovar.physics.cells;

/**
 * What boundaries and sources give the cells of a tile: load − conductance · u, in watts. Terms that are not linear in
 * T are replaced by their tangent, so this is exact at the temperatures for which it was made.
 *
 * @param conductance in W/K, never negative
 */
@SuppressWarnings("ArrayRecordComponent")
public record Exchange(double[] conductance, double[] load) {}
