package samovar.physics.cells;

/** Takes the heat, load − conductance · u, that a boundary or a region gives a cell of a tile. */
@FunctionalInterface
interface Inflow {
    /** {@code index} is the place of the boundary or region in the model, and {@code at} that of the cell in the tile. */
    void add(int index, int at, double conductance, double load);
}
