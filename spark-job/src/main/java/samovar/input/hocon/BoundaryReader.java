package samovar.input.hocon;

import static samovar.physics.model.Quantity.Variable.SPACE;
import static samovar.physics.model.Quantity.Variable.TIME;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import samovar.grid.Axis;
import samovar.input.settings.Group;
import samovar.input.settings.Setting;
import samovar.input.units.Dimension;
import samovar.physics.Diffusant;
import samovar.physics.model.Boundary;
import samovar.physics.model.Face;
import samovar.physics.model.Quantity;
import samovar.physics.model.ValueRange;

/**
 * Reads {@code boundaries}.
 *
 * @param isInVoid whether the grid is drawn tight around a part in void, whose surfaces on the walls are thus exposed too
 */
record BoundaryReader(ShapeReader shapes, QuantityReader quantities, boolean isInVoid) {
    /** The keys of each boundary, by its name. */
    static Map<String, Group> groups(Group root, Diffusant diffusant) {
        List<String> keys = diffusant == Diffusant.HEAT
                ? List.of("face", "box", "temperature", "flux", "convection", "radiation", "voltage", "current")
                : List.of("face", "box", "concentration", "flux", "convection");
        Map<String, Group> groups = new LinkedHashMap<>();
        root.named(
                        "boundaries",
                        "a group of named boundaries, such as { base { face = x-min, " + diffusant.quantity()
                                + " = 300 } }")
                .forEach((name, setting) -> groups.put(name, new Group(setting, keys)));
        return groups;
    }

    Boundary read(String name, Group boundary) {
        String fixed = quantities.diffusant().quantity();
        if (boundary.has(fixed)) {
            boundary.forbid(
                    "the boundary has a fixed " + fixed + ", which cannot be combined with "
                            + quantities.diffusant().either("flux, convection or radiation", "flux or convection"),
                    "flux",
                    "convection",
                    "radiation");
        }
        return new Boundary(
                name,
                face(boundary.require("face", "a wall, such as x-min, or exposed, or all")),
                boundary.find("box").map(box -> shapes.box(box, true)).orElse(null),
                boundary.find(fixed).map(quantities::temperature).orElse(null),
                boundary.find("flux")
                        .map(flux -> quantities.read(flux, Dimension.HEAT_FLUX, ValueRange.FINITE, SPACE, TIME))
                        .orElse(null),
                boundary.group("convection", "h", "ambient")
                        .map(this::convection)
                        .orElse(null),
                boundary.group("radiation", "emissivity", "ambient")
                        .map(this::radiation)
                        .orElse(null),
                boundary.setting().origin());
    }

    private Face face(Setting setting) {
        Face face = setting.choice(List.of(Face.values()), Face::label);
        face.axis().ifPresent(axis -> requireWalls(axis, setting));
        return isInVoid && face == Face.EXPOSED ? Face.ALL : face;
    }

    private void requireWalls(Axis axis, Setting face) {
        if (!shapes.grid().axes().contains(axis)) {
            throw face.refusal("on an axis of the grid, which has no " + axis.label());
        }
        if (shapes.grid().periodic().contains(axis)) {
            throw face.refusal("on an axis with walls, and " + axis.label() + " is periodic");
        }
    }

    private Boundary.Convection convection(Group convection) {
        return new Boundary.Convection(
                coefficient(
                        convection.require(
                                "h",
                                quantities
                                        .diffusant()
                                        .either(
                                                "the heat transfer coefficient, in W/(m² K)",
                                                "the mass transfer coefficient, in m/s")),
                        Dimension.CONDUCTANCE,
                        ValueRange.NOT_NEGATIVE),
                quantities.temperature(convection.require(
                        "ambient",
                        quantities
                                .diffusant()
                                .either("the fluid's temperature", "the concentration that the surface tends to"))));
    }

    private Boundary.Radiation radiation(Group radiation) {
        return new Boundary.Radiation(
                coefficient(radiation.require("emissivity", "a number from 0 to 1"), Dimension.PURE, ValueRange.SHARE),
                quantities.temperature(radiation.require("ambient", "the temperature of the surroundings")));
    }

    /** It may follow the surface's own temperature. */
    private Quantity coefficient(Setting setting, Dimension dimension, ValueRange range) {
        return quantities.read(setting, dimension, range, SPACE, TIME, Quantity.Variable.TEMPERATURE);
    }
}
