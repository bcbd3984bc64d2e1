package samovar.physics.heat;

import java.util.Objects;
import java.util.function.Predicate;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.grid.Axis;
import samovar.grid.Side;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.EnthalpyLaw;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.geometry.PlacedModel;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Material;
import samovar.physics.model.Quantity;

/** Fronts no wider than a cell: of melting, or where the conductivity collapses with T. */
final class SharpFronts {
    /** Across a front, the conductivity or the heat for each kelvin changes by more than this factor. */
    private static final double SHARP = 2;

    private SharpFronts() {}

    /** 1 in the cells of the materials that can hold one. Explicit steps are too short to pass over any. */
    static Expression materials(DiffusionEquation equation) {
        HeatModel model = equation.model();
        return Objects.requireNonNull(model.timing()).isExplicit()
                ? Expression.of(0)
                : where(equation, material -> material.melting() != null || followsTemperatureAlone(material));
    }

    /** The largest difference of U across those of a cell's low faces that lie at a front. */
    static Expression jump(DiffusionEquation equation) {
        CellGeometry geometry = equation.geometry();
        EnthalpyLaw law = equation.enthalpy();
        Expression varies = where(equation, SharpFronts::followsTemperatureAlone);
        Expression jump = Expression.of(0);
        for (Axis axis : geometry.axesWithFaces()) {
            Side low = Side.low(axis);
            Expression rise = Field.U.beyond(low).minus(Field.U).abs();
            Expression level = law.level(Field.U);
            Expression melts = level.beyond(low)
                    .minus(level)
                    .abs()
                    .minus(law.sensibleSlope(Field.U).times(rise).times(SHARP));
            Expression k = equation.conduction().conductivity(axis);
            Expression collapses = k.max(k.beyond(low))
                    .minus(k.min(k.beyond(low)).times(SHARP))
                    .where(varies);
            Expression atFront = rise.where(melts.max(collapses)).where(geometry.solidBeyond(low));
            jump = jump.max(Expression.of(0).where(geometry.otherBeyond(low), atFront));
        }
        return jump;
    }

    private static boolean followsTemperatureAlone(Material material) {
        return material.conductivity().stream().anyMatch(k -> k.dependsOn(Quantity.Variable.TEMPERATURE))
                && material.conductivity().stream().noneMatch(k -> k.dependsOn(Quantity.Variable.SPACE));
    }

    private static Expression where(DiffusionEquation equation, Predicate<Material> test) {
        return equation.geometry()
                .materials()
                .lookUp(label -> PlacedModel.isSolid(label)
                                && test.test(equation.model().materials().get(PlacedModel.material(label)))
                        ? 1
                        : 0);
    }
}
