package samovar.run;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Richardson's extrapolation of one value from the last three of its grids, each twice as fine as the one before. If
 * its error is C hᵖ, the changes from grid to grid shrink by 2ᵖ.
 *
 * @param values on each grid, the coarsest first
 * @param noise changes no larger than this are the solver's or the time steps', and say nothing of the grid
 * @param allowed the error that would do
 * @param least no error below this is believed
 * @param isRough whether it is a temperature, which may be read anywhere in a cell, or surfaces cut the cells. Then C differs from grid to grid, and an observed order may be luck
 */
record Extrapolation(List<Double> values, double noise, double allowed, double least, boolean isRough) {
    /** Of order 0.5. Below this the estimates mean little. */
    private static final double LEAST_SHRINKING = Math.sqrt(2);

    /** Of order 2, the scheme's. A higher observed order is luck, and must not shrink the error estimate. */
    private static final double FORMAL_SHRINKING = 4;

    /** That of Roache's grid convergence index, for three grids. */
    private static final double SAFETY = 1.25;

    /** A change that does not shrink still does no harm if it could be repeated on so many further grids. */
    private static final int FURTHER_GRIDS = 5;

    /** How the changes go. */
    private enum Course {
        CONVERGING(null),
        SETTLED("the finest grid does not change it"),
        SWINGING("the values swing"),
        NEGLIGIBLE("the changes shrink slowly, but are too small to matter"),
        UNSETTLED("the grids do not yet converge: the changes shrink too slowly, or grow"),
        SINGULAR("singular: every finer grid changes it about as much again, as at a corner where fixed values differ");

        private final @Nullable String note;

        Course(@Nullable String note) {
            this.note = note;
        }
    }

    /** That of the value on the finest grid; infinite if nothing bounds it. */
    double error() {
        double before = Math.abs(change(1));
        double last = Math.abs(change(0));
        double irregular = SAFETY * Math.max(last, before / 3);
        double estimate =
                switch (course()) {
                    case CONVERGING -> Math.max(SAFETY * rest(), isRough ? irregular : 0);
                    case SETTLED, SWINGING -> irregular;
                    case NEGLIGIBLE -> FURTHER_GRIDS * last;
                    case UNSETTLED, SINGULAR -> Double.POSITIVE_INFINITY;
                };
        return noise + Math.max(least, estimate);
    }

    Extrapolation atLeast(double error) {
        return new Extrapolation(values, noise, allowed, error, isRough);
    }

    boolean isSingular() {
        return course() == Course.SINGULAR;
    }

    /** Whether a finer grid is needed, and would help. */
    boolean needsFinerGrid() {
        return error() > allowed && !isSingular() && Math.max(Math.abs(change(0)), Math.abs(change(1))) > noise;
    }

    /** Its fields in result.json. */
    Map<String, @Nullable Object> fields() {
        Course course = course();
        boolean hasOrder = course == Course.CONVERGING;
        boolean hasLimit = Double.isFinite(error());
        double correction = hasOrder ? change(0) / (shrinking(0) - 1) : 0;
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("order", hasOrder ? StrictMath.log(shrinking(0)) / StrictMath.log(2) : null);
        fields.put("extrapolated", hasLimit ? values.get(values.size() - 1) + correction : null);
        fields.put("error", hasLimit ? error() : null);
        fields.put("values", values);
        if (isSingular()) {
            fields.put("singular", true);
        }
        if (!hasOrder) {
            fields.put("note", course.note);
        }
        return fields;
    }

    private Course course() {
        if (Math.abs(change(0)) <= noise) {
            return Course.SETTLED;
        }
        if (shrinking(0) < 0) {
            return Course.SWINGING;
        }
        if (shrinking(0) >= LEAST_SHRINKING) {
            return Course.CONVERGING;
        }
        if (FURTHER_GRIDS * Math.abs(change(0)) <= allowed) {
            return Course.NEGLIGIBLE;
        }
        // A drawing has no points, so at worst it diverges as log h. Changes that grow are of a feature yet to be
        // resolved.
        boolean isSteady = values.size() > 3 && Math.abs(shrinking(0) / shrinking(1) - 1) < 0.05;
        return isSteady && shrinking(0) > 0.9 ? Course.SINGULAR : Course.UNSETTLED;
    }

    /**
     * The sum of all further changes, if they shrink as the last did. An order between 1 and 2 may also be a mixture of
     * the two, as beside a singular edge, and then more is to come.
     */
    private double rest() {
        double trusted = Math.min(shrinking(0), FORMAL_SHRINKING);
        return Math.abs(change(1)) / trusted * Math.max(1 / (trusted - 1), (5 - trusted) / 3);
    }

    /** What a grid changed, counted back from the finest. */
    private double change(int back) {
        int grid = values.size() - 1 - back;
        return values.get(grid) - values.get(grid - 1);
    }

    private double shrinking(int back) {
        return change(back + 1) / change(back);
    }
}
