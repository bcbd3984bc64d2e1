package samovar.output.picture;

import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import samovar.grid.Axis;
import samovar.grid.Spacing;

/**
 * An axis laid over pixels. The cells whose centres lie in one pixel form a bin. A bin is drawn from edge to edge, and
 * always on its own pixel, so that no cell is too thin to be seen.
 */
public final class PixelAxis implements Serializable {
    private static final long serialVersionUID = 1;

    private final Axis axis;
    private final int pixels;

    // These three have an entry for each bin, and one for the end of the axis.
    private final int[] firstCells;
    private final int[] firstPixels;
    private final double[] edges;

    PixelAxis(Axis axis, Spacing spacing, int pixels) {
        this.axis = axis;
        this.pixels = pixels;
        double min = spacing.edge(0);
        double pixel = (spacing.edge(spacing.cells()) - min) / pixels;
        int[] before = new int[pixels + 1];
        Arrays.setAll(before, p -> centresBelow(spacing, min + p * pixel));
        before[0] = 0;
        before[pixels] = spacing.cells();
        int[] homes = IntStream.rangeClosed(0, pixels)
                .filter(p -> p == pixels || before[p] < before[p + 1])
                .toArray();
        firstCells = Arrays.stream(homes).map(p -> before[p]).toArray();
        edges = Arrays.stream(firstCells).mapToDouble(spacing::edge).toArray();
        firstPixels = new int[homes.length];
        for (int bin = 1; bin < homes.length; bin++) {
            int nearest = (int) Math.round((edges[bin] - min) / pixel);
            firstPixels[bin] = Math.min(homes[bin], Math.max(homes[bin - 1] + 1, nearest));
        }
    }

    /** The number of cells whose centres lie below a position. */
    public static int centresBelow(Spacing spacing, double position) {
        int low = 0;
        int high = spacing.cells();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (spacing.centre(middle) < position) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    public Axis axis() {
        return axis;
    }

    public int pixels() {
        return pixels;
    }

    public int bins() {
        return edges.length - 1;
    }

    /** Where a bin starts; {@code edge(bins())} ends the axis. */
    public double edge(int bin) {
        return edges[bin];
    }

    public double length() {
        return edge(bins()) - edge(0);
    }

    public int binOfPixel(int pixel) {
        return floor(firstPixels, pixel);
    }

    int middlePixel(int bin) {
        return (firstPixels[bin] + firstPixels[bin + 1] - 1) / 2;
    }

    int binOfCell(int cell) {
        return floor(firstCells, cell);
    }

    private static int floor(int[] rising, int value) {
        int found = Arrays.binarySearch(rising, value);
        return found >= 0 ? found : -found - 2;
    }
}
