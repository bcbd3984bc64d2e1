package samovar.input;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import samovar.physics.Legend;
import samovar.physics.Variable;

/**
 * Which fields are written, and when: the keys under {@code output}.
 *
 * @param formats each once, in the order of their declaration
 * @param every the simulated time between frames; null if the final state is the only frame, as in a steady case
 * @param variables the temperature first
 */
public record OutputSettings(List<Format> formats, @Nullable Double every, List<Variable> variables)
        implements Serializable {
    /** A kind of file that holds frames. */
    public enum Format {
        ZARR,
        VTK,
        PNG;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public OutputSettings {
        formats = List.copyOf(formats);
        variables = List.copyOf(variables);
    }

    public boolean has(Format format) {
        return formats.contains(format);
    }

    /** The lines that they add to a resolved case. */
    String resolved(Legend legend) {
        String interval = every == null ? "" : "output.every=" + every + "\n";
        if (formats.isEmpty()) {
            return interval;
        }
        return interval
                + formats.stream().map(Format::label).collect(Collectors.joining(", ", "output.formats=[", "]\n"))
                + variables.stream()
                        .map(variable -> word(variable, legend))
                        .distinct()
                        .collect(Collectors.joining(", ", "output.variables=[", "]\n"));
    }

    /** What {@code output.variables} calls a variable. */
    static String word(Variable variable, Legend legend) {
        return switch (variable) {
            case TEMPERATURE, MATERIAL, SENSITIVITY -> legend.label(variable);
            case LIQUID_FRACTION -> "liquid-fraction";
            default -> legend.flux().replace('_', '-');
        };
    }
}
