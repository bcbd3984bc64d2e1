package samovar.grid;

import java.util.List;
import java.util.Locale;

/** A coordinate direction. Every grid has all three; one that a case leaves out is one cell long. */
public enum Axis {
    X,
    Y,
    Z;

    /** The axes in order, x first. */
    public static final List<Axis> ALL = List.of(values());

    /** The name that users type. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
