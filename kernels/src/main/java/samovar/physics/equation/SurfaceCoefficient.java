package samovar.physics.equation;

import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;
import samovar.physics.geometry.BoundaryFaces;
import samovar.physics.model.Points;
import samovar.physics.model.Quantity;
import samovar.physics.model.ValueRange;

/** A heat transfer coefficient or an emissivity on a group of faces. It may follow each surface's own temperature. */
final class SurfaceCoefficient {
    private final Quantity quantity;
    private final ValueRange range;
    private final Sampler sampler;
    private final BoundaryFaces.Group faces;
    private final @Nullable IntToDoubleFunction fixed;

    SurfaceCoefficient(Quantity quantity, ValueRange range, Sampler sampler, BoundaryFaces.Group faces) {
        this.quantity = quantity;
        this.range = range;
        this.sampler = sampler;
        this.faces = faces;
        fixed = quantity.dependsOn(Quantity.Variable.TEMPERATURE) ? null : sampler.onFaces(quantity, range, faces);
    }

    boolean followsTemperature() {
        return fixed == null;
    }

    /** At a temperature that may be only a trial, so the value is held to its range and not refused. */
    double at(int face, double temperature) {
        return fixed != null ? fixed.applyAsDouble(face) : range.nearest(unchecked(face, temperature));
    }

    /** Reports the value at the temperature that a surface has settled on, if it is out of range. */
    void check(int face, double temperature) {
        if (fixed == null && !range.accepts(unchecked(face, temperature))) {
            sampler.onFace(quantity, range, faces, face, temperature);
        }
    }

    private double unchecked(int face, double temperature) {
        return quantity.dependsOn(Quantity.Variable.SPACE) || quantity.dependsOn(Quantity.Variable.TIME)
                ? sampler.unchecked().onFace(quantity, range, faces, face, temperature)
                : quantity.evaluate(Points.anywhere(0, false, temperature))[0];
    }
}
