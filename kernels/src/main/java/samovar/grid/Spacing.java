package samovar.grid;

import java.io.Serializable;

/** Where the cells of one axis lie. */
public sealed interface Spacing extends Serializable {
    int cells();

    /** The position of the low face of cell {@code i}; {@code edge(cells())} ends the axis. */
    double edge(int i);

    double width(int i);

    default double centre(int i) {
        return 0.5 * (edge(i) + edge(i + 1));
    }

    /** Cells of equal width between two positions. */
    record Uniform(int cells, double min, double max) implements Spacing {
        /** An axis that a case leaves out. */
        public static final Uniform ABSENT = new Uniform(1, 0, 1);

        @Override
        public double edge(int i) {
            return min + i * width(i);
        }

        @Override
        public double width(int i) {
            return (max - min) / cells;
        }
    }
}
