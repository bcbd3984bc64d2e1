package samovar.run;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Richardson's extrapolation of one reading from three grids, each twice as fine as the last. If its error is C hᵖ, the
 * changes from grid to grid shrink by 2ᵖ.
 *
 * @param noise changes no larger than this are the solver's, and say nothing of the grid
 */
record Extrapolation(double coarse, double medium, double fine, double noise) {
    /** Below this order the estimates mean little. */
    private static final double LEAST_ORDER = 0.5;

    /** The scheme's. A higher observed order is luck, and must not shrink the error estimate. */
    private static final double FORMAL_ORDER = 2;

    /** That of Roache's grid convergence index, for three grids. */
    private static final double SAFETY = 1.25;

    /** Its fields in result.json. The error is that of the value on the finest grid. */
    Map<String, @Nullable Object> fields() {
        double first = medium - coarse;
        double second = fine - medium;
        if (Math.abs(second) <= noise) {
            return fields(
                    null, fine, Math.max(Math.abs(first), Math.abs(second)), "the finest grid does not change it");
        }
        double shrinking = first / second;
        if (shrinking < Math.pow(2, LEAST_ORDER)) {
            return withheld(shrinking < 0 ? "the values swing" : "the changes shrink too slowly, or grow");
        }
        double trusted = Math.min(shrinking, Math.pow(2, FORMAL_ORDER));
        double error = SAFETY * Math.abs(first) / trusted / (trusted - 1);
        return fields(Math.log(shrinking) / Math.log(2), fine + second / (shrinking - 1), error, null);
    }

    /** Its fields with no estimate. */
    private Map<String, @Nullable Object> withheld(String reason) {
        return fields(null, null, null, "the grids do not yet converge: " + reason);
    }

    private Map<String, @Nullable Object> fields(
            @Nullable Double order, @Nullable Double extrapolated, @Nullable Double error, @Nullable String note) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("order", order);
        fields.put("extrapolated", extrapolated);
        fields.put("error", error);
        fields.put("values", List.of(coarse, medium, fine));
        if (note != null) {
            fields.put("note", note);
        }
        return fields;
    }
}
