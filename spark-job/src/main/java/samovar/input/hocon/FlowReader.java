package samovar.input.hocon;

import static samovar.physics.model.Quantity.Variable.SPACE;
import static samovar.physics.model.Quantity.Variable.TIME;

import java.util.List;
import org.jspecify.annotations.Nullable;
import samovar.input.settings.Group;
import samovar.input.settings.Setting;
import samovar.input.units.Dimension;
import samovar.physics.model.Flow;
import samovar.physics.model.Quantity;
import samovar.physics.model.ValueRange;

/** Reads {@code flow}. */
final class FlowReader {
    private static final String MATERIAL = "material";
    private static final String SOUND = "sound-speed";
    private static final String VISCOSITY = "artificial-viscosity";

    private FlowReader() {}

    /** Null for a case at rest. */
    static @Nullable Flow read(Group root, QuantityReader quantities, MaterialReader materials) {
        Group flow = root.group("flow", "velocity", MATERIAL, SOUND, VISCOSITY).orElse(null);
        if (flow == null || !(flow.has("velocity") || flow.has(MATERIAL) || flow.has(SOUND) || flow.has(VISCOSITY))) {
            return null;
        }

        int axes = quantities.grid().axes().size();
        String accepted = "a list with a velocity for each axis of the grid, " + axes + " in all";
        List<Quantity> velocity = flow.require("velocity", accepted).list(axes, accepted).stream()
                .map(part -> quantities.read(part, Dimension.VELOCITY, ValueRange.FINITE, SPACE, TIME))
                .toList();
        Flow.Confinement confinement = null;
        Setting material = flow.find(MATERIAL).orElse(null);
        if (material == null) {
            materials.requireCapacities();
        } else {
            FlowCourse parts = FlowCourse.of(
                    velocity, quantities.end(), quantities.controls().size());
            velocity = parts.pattern();
            confinement = new Flow.Confinement(materials.moving(material), parts.course(), material.origin());
        }
        return new Flow(
                velocity,
                optional(flow, SOUND, Dimension.VELOCITY, quantities),
                optional(flow, VISCOSITY, Dimension.PRESSURE, quantities),
                confinement);
    }

    private static @Nullable Quantity optional(Group flow, String key, Dimension dimension, QuantityReader quantities) {
        return flow.find(key)
                .map(value -> quantities.read(value, dimension, ValueRange.NOT_NEGATIVE, SPACE, TIME))
                .orElse(null);
    }
}
