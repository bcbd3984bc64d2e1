package samovar.input.hocon;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import samovar.grid.Axis;
import samovar.grid.Spacing;
import samovar.input.settings.Setting;

/** The cells of the run that wrote a case's initial temperature. They may have been fitted, or chosen by that run. */
final class StoredGrid {
    /** Lines this close, as a share of the axis, are the same. */
    private static final double SLACK = 1e-9;

    private StoredGrid() {}

    /** Empty unless the setting names a store with the centres and widths of its cells, as {@code fields.zarr} has. */
    static List<Spacing> of(Setting field, InputFiles inputs) {
        List<Spacing> spacings = new ArrayList<>();
        for (Axis axis : Axis.ALL) {
            double[] widths = inputs.beside(field, "d" + axis.label());
            double[] centres = widths.length == 0 ? widths : inputs.beside(field, axis.label());
            if (centres.length == 0 || centres.length != widths.length) {
                break;
            }
            int last = centres.length - 1;
            double[] edges = IntStream.rangeClosed(0, centres.length)
                    .mapToDouble(n -> n > last ? centres[last] + widths[last] / 2 : centres[n] - widths[n] / 2)
                    .toArray();
            if (!IntStream.rangeClosed(0, last).allMatch(n -> edges[n] < edges[n + 1])) {
                return List.of();
            }
            spacings.add(new Spacing.Graded(edges));
        }
        return spacings;
    }

    /** Whether fitting may have made the stored axis from the one that was asked for, and did not leave it as it was. */
    static boolean isFittedFrom(Spacing stored, Spacing asked) {
        Spacing even = new Spacing.Uniform(stored.cells(), stored.edge(0), stored.edge(stored.cells()));
        return stored.cells() >= asked.cells()
                && haveSameEnds(stored, asked)
                && !haveSameLines(stored, asked)
                && !haveSameLines(stored, even);
    }

    static boolean haveSameEnds(Spacing one, Spacing other) {
        return isAt(one, 0, other.edge(0)) && isAt(one, one.cells(), other.edge(other.cells()));
    }

    private static boolean haveSameLines(Spacing one, Spacing other) {
        return one.cells() == other.cells()
                && IntStream.range(0, one.cells()).allMatch(line -> isAt(one, line, other.edge(line)));
    }

    private static boolean isAt(Spacing spacing, int line, double position) {
        return Math.abs(spacing.edge(line) - position) <= SLACK * (spacing.edge(spacing.cells()) - spacing.edge(0));
    }
}
