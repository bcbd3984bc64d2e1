package samovar.physics.readings;

import java.util.List;
import samovar.chunk.Chunk;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.grid.Side;
import samovar.physics.Legend;
import samovar.physics.Variable;
import samovar.physics.equation.BoundaryCondition;
import samovar.physics.equation.Conduction;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.geometry.BoundaryFaces;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.geometry.PlacedModel;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Material;

/** The values in each cell that users can ask to see. */
public final class CellVariables {
    /** Holds {@link Variable#SENSITIVITY}, in a problem that has it. */
    public static final Field SENSITIVITY = Field.of("sensitivity");

    private CellVariables() {}

    /** For a model in metres and seconds. */
    public static Legend legend(HeatModel model, String temperature, String temperatureUnits, String fluxUnits) {
        List<String> names = model.materials().stream().map(Material::name).toList();
        return new Legend(temperature, temperatureUnits, fluxUnits, "m", "s", names, model.diffusant());
    }

    /** NaN in void. */
    public static Expression temperature(DiffusionEquation equation) {
        return inSolids(equation, equation.reading(equation.fields().unknown()).plus(equation.datum()));
    }

    /** Over a box of a chunk's own cells, for an equation that is up to date. Several threads may ask at once. */
    public static double[] read(DiffusionEquation equation, Variable variable, Box box) {
        return switch (variable) {
            case TEMPERATURE -> equation.chunk().read(temperature(equation), box);
            case MATERIAL -> equation.chunk().read(CellGeometry.MATERIALS.plus(PlacedModel.material(0)), box);
            case LIQUID_FRACTION -> equation.chunk().read(inSolids(equation, LiquidFraction.of(equation)), box);
            case SENSITIVITY -> equation.chunk().read(inSolids(equation, SENSITIVITY), box);
            default -> flux(equation, variable.axis(), box);
        };
    }

    /** {@link #SENSITIVITY}, with NaN for void. */
    public static Expression sensitivity(Chunk chunk) {
        return inSolids(DiffusionEquation.of(chunk), SENSITIVITY);
    }

    private static Expression inSolids(DiffusionEquation equation, Expression value) {
        return value.where(equation.geometry().solid(), Expression.of(Double.NaN));
    }

    /** The mean of that through a cell's two faces. */
    private static double[] flux(DiffusionEquation equation, Axis axis, Box box) {
        Conduction conduction = equation.conduction();
        double[] u = equation.chunk().read(equation.fields().unknown(), box);
        double[] flux = equation.chunk()
                .read(
                        inSolids(
                                equation,
                                conduction
                                        .inflow(Side.low(axis))
                                        .minus(conduction.inflow(Side.high(axis)))
                                        .times(0.5)),
                        box);
        for (BoundaryFaces.Tile tile : equation.geometry().boundaryFaces().tiles()) {
            for (BoundaryFaces.Group faces :
                    tile.box().intersect(box).isEmpty() ? List.<BoundaryFaces.Group>of() : tile.groups()) {
                if (faces.side().axis() == axis) {
                    addSurfaces(
                            equation.boundaries().condition(tile, faces),
                            faces,
                            equation.model().grid(),
                            box,
                            u,
                            flux);
                }
            }
        }
        return flux;
    }

    private static void addSurfaces(
            BoundaryCondition condition, BoundaryFaces.Group faces, Grid grid, Box box, double[] u, double[] flux) {
        for (int face = 0; face < faces.size(); face++) {
            Index cell = faces.box().cell(faces.places()[face]);
            if (box.contains(cell)) {
                int at = box.offset(cell);
                flux[at] -= 0.5
                        * faces.side().sign()
                        * faces.shareOfWhole(face, grid)
                        * condition.robin(face, u[at]).inflow(u[at]);
            }
        }
    }
}
