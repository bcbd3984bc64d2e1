package samovar.combine;

/** Which members of the grid combine with each other, and their positions, which settle ties. */
public enum Scope {
    /** Each row of the grid on its own. A member's position is its column. */
    ROW,
    /** Each column of the grid on its own. A member's position is its row. */
    COLUMN,
    /** The whole grid. Positions run along the first row, then along the second, and so on. */
    GRID
}
