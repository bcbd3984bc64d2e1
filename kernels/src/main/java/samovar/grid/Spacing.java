package samovar.grid;

import java.io.Serializable;
import java.util.Arrays;

/** Where the cells of one axis lie. */
public sealed interface Spacing extends Serializable {
    int cells();

    /** The position of the low face of cell {@code i}; {@code edge(cells())} ends the axis. */
    double edge(int i);

    double width(int i);

    /** The same axis, with each cell cut into so many of equal width. */
    Spacing refined(int factor);

    default double centre(int i) {
        return 0.5 * (edge(i) + edge(i + 1));
    }

    /** The last cell that begins at or before a position, or else the first. */
    default int cellAt(double position) {
        int cell = 0;
        int end = cells();
        while (end - cell > 1) {
            int middle = (cell + end) >>> 1;
            if (edge(middle) <= position) {
                cell = middle;
            } else {
                end = middle;
            }
        }
        return cell;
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

        @Override
        public Spacing refined(int factor) {
            return new Uniform(Math.multiplyExact(cells, factor), min, max);
        }
    }

    /** Cells between rising positions. */
    final class Graded implements Spacing {
        private static final long serialVersionUID = 1;

        private final double[] edges;

        public Graded(double... edges) {
            this.edges = edges.clone();
        }

        @Override
        public int cells() {
            return edges.length - 1;
        }

        @Override
        public double edge(int i) {
            return edges[i];
        }

        @Override
        public double width(int i) {
            return edges[i + 1] - edges[i];
        }

        @Override
        public Spacing refined(int factor) {
            double[] finer = new double[cells() * factor + 1];
            Arrays.setAll(
                    finer, i -> edge(i / factor) + (i % factor == 0 ? 0 : width(i / factor) * (i % factor) / factor));
            return new Graded(finer);
        }
    }
}
