package samovar.hotspot;

import java.util.List;

/** A part of the plane, in m. */
record Rectangle(double west, double east, double south, double north) {
    static Rectangle centred(double width, double height) {
        return new Rectangle(-width / 2, width / 2, -height / 2, height / 2);
    }

    double width() {
        return east - west;
    }

    double height() {
        return north - south;
    }

    double middleX() {
        return 0.5 * (west + east);
    }

    double middleY() {
        return 0.5 * (south + north);
    }

    /** The least that holds both. */
    Rectangle with(Rectangle other) {
        return new Rectangle(
                Math.min(west, other.west),
                Math.max(east, other.east),
                Math.min(south, other.south),
                Math.max(north, other.north));
    }

    /** One of the cells that it is cut into, counted row by row from the north-west. */
    Rectangle cell(int number, int rows, int columns) {
        int row = number / columns;
        int column = number % columns;
        return new Rectangle(
                west + width() * column / columns,
                west + width() * (column + 1) / columns,
                north - height() * (row + 1) / rows,
                north - height() * row / rows);
    }

    /** What it has around a smaller one: west, east, north and south. The corners are shared out between their sides. */
    List<Rectangle> around(Rectangle inner) {
        return List.of(
                new Rectangle(west, inner.west, (south + inner.south) / 2, (north + inner.north) / 2),
                new Rectangle(inner.east, east, (south + inner.south) / 2, (north + inner.north) / 2),
                new Rectangle((west + inner.west) / 2, (east + inner.east) / 2, inner.north, north),
                new Rectangle((west + inner.west) / 2, (east + inner.east) / 2, south, inner.south));
    }
}
