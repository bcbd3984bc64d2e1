package samovar.input.settings;

import java.io.Serializable;
import java.util.List;
import samovar.physics.Problem;
import samovar.physics.fit.Measurements;
import samovar.physics.fit.Unknown;
import samovar.physics.model.HeatModel;

/** What {@code fit} asks for. */
public record Fit(List<Unknown> unknowns, Measurements measured, Posing source) implements Serializable {
    /** Reads the case again, with the unknowns at other values. It may refuse them. */
    public interface Posing extends Serializable {
        /** For a trial. */
        HeatModel model(double[] values);

        /** For the run that is reported. */
        Problem problem(double[] values);
    }
}
