package samovar.grid;

import java.util.Locale;

/** What a grid's x means. Where it is a radius, a cell is a whole ring or shell. */
public enum CoordinateSystem {
    CARTESIAN(3),
    /** x is the radius, and y the axis. */
    CYLINDRICAL(2),
    /** x is the radius. */
    SPHERICAL(1);

    private final int mostAxes;

    CoordinateSystem(int mostAxes) {
        this.mostAxes = mostAxes;
    }

    public int mostAxes() {
        return mostAxes;
    }

    /** The name that users type. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** What a size at x is multiplied by for the directions that go round: 1, 2πx or 4πx². */
    public double girth(double x) {
        return meanGirth(x, x);
    }

    /** The mean of the {@link #girth} between two values of x. */
    public double meanGirth(double from, double to) {
        return switch (this) {
            case CARTESIAN -> 1;
            case CYLINDRICAL -> Math.PI * (from + to);
            case SPHERICAL -> 4 * Math.PI / 3 * (from * from + from * to + to * to);
        };
    }

    /** The resistance of a ring or shell between two radii, over that of a slab as thick with the area at the second. */
    public double stretch(double from, double to) {
        if (this == CARTESIAN || to == 0 || to == from) {
            return 1;
        }
        return this == CYLINDRICAL ? to * StrictMath.log1p((to - from) / from) / (to - from) : to / from;
    }
}
