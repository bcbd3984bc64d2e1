package samovar.physics.effective;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.device.FieldList;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.CoordinateSystem;
import samovar.grid.Grid;
import samovar.physics.Integrator;
import samovar.physics.Legend;
import samovar.physics.Variable;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.EquationFields;
import samovar.physics.equation.MaterialFractions;
import samovar.physics.equation.ModelProblem;
import samovar.physics.equation.ModelSample;
import samovar.physics.equation.ModelStatistics;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Material;
import samovar.physics.model.Origin;
import samovar.physics.model.Quantity;
import samovar.physics.readings.CellVariables;
import samovar.result.Results;
import samovar.solver.Solver;

/** The effective conductivity of a model's materials, along each of some axes in turn.
 *
 * @param isPeriodic whether the sample is one period of an endless one, and not between plates. The axes are then all
 *     the grid's, and all periodic
 */
public record EffectiveProblem(HeatModel model, List<Axis> axes, boolean isPeriodic) implements ModelProblem {
    public EffectiveProblem {
        axes = List.copyOf(axes);
        if (model.grid().coordinates() != CoordinateSystem.CARTESIAN) {
            throw new Origin(model.regionsOrigin().place(), "grid.geometry")
                    .refuse("found " + model.grid().coordinates().label()
                            + "; the effective-conductivity study needs cartesian");
        }
        for (Material material : model.materials()) {
            for (Quantity conductivity : material.conductivity()) {
                if (conductivity.dependsOn(Quantity.Variable.TEMPERATURE)) {
                    throw conductivity
                            .origin()
                            .refuse("depends on T, but the effective-conductivity study has no temperature;"
                                    + " give its value at the temperature of interest");
                }
            }
        }
    }

    @Override
    public EffectiveProblem on(Grid other) {
        return new EffectiveProblem(model.on(other), axes, isPeriodic);
    }

    @Override
    public double coupling(Axis axis) {
        return ModelSample.coupling(model, axis);
    }

    @Override
    public FieldList fields() {
        return EquationFields.INSTANT.needed(model).and(keptFields());
    }

    /** The labels of connected parts. */
    @Override
    public int hostBytesPerCell() {
        return 3;
    }

    @Override
    public void load(Chunk chunk) {
        DiffusionEquation.attach(CellGeometry.of(chunk, ModelSample.placed(model)), model, 0, EquationFields.INSTANT);
    }

    @Override
    public void check(Chunks chunks) {
        ModelStatistics.of(chunks, model);
    }

    @Override
    public boolean isSteady() {
        return true;
    }

    @Override
    public double shareDone(int steps, double time) {
        return (double) steps / axes.size();
    }

    @Override
    public Legend legend() {
        String temperature = (isPeriodic
                        ? "temperature that falls by 1 in a period along "
                        : "temperature between plates at 1 and 0 along ")
                + lastAxis().label();
        return CellVariables.legend(model, temperature, Legend.PURE, "W m-2 K-1");
    }

    @Override
    public Expression temperature(Chunk chunk) {
        CellProblem cell = cellProblem(lastAxis());
        return cell != null ? cell.temperature() : new UnitDropBoundary(grid(), lastAxis()).temperature();
    }

    @Override
    public double[] read(Chunk chunk, Variable variable, Box box) {
        if (variable == Variable.TEMPERATURE) {
            return chunk.read(temperature(chunk), box);
        }
        double[] values = CellVariables.read(DiffusionEquation.of(chunk), variable, box);
        CellProblem cell = cellProblem(lastAxis());
        if (cell != null && variable == Variable.heatFlux(lastAxis())) {
            double[] ofSeam = chunk.read(cell.seamFlux(DiffusionEquation.of(chunk)), box);
            Arrays.setAll(values, at -> values[at] + ofSeam[at]);
        }
        return values;
    }

    @Override
    public Results unknownResults() {
        return new EffectiveResults(
                axes,
                Collections.nCopies(axes.size(), EffectiveResults.Finding.BLOCKED),
                isPeriodic
                        ? new EffectiveTensor(
                                axes.size(), Collections.nCopies(axes.size() * (axes.size() + 1) / 2, 0.0))
                        : Results.NONE,
                MaterialFractions.of(model, any -> Double.NaN));
    }

    @Override
    public Integrator start(Solver solver) {
        return new EffectiveIntegrator(this, solver);
    }

    /** Null where plates serve. Along an axis of one cell, they give the periodic answer too. */
    @Nullable
    CellProblem cellProblem(Axis axis) {
        return isPeriodic && grid().shape().hasFaces(axis) ? new CellProblem(grid(), axis) : null;
    }

    /** The answers that later axes need. */
    List<Field> keptFields() {
        return axes.stream()
                .limit(isPeriodic ? axes.size() - 1 : 0)
                .map(CellProblem::kept)
                .toList();
    }

    /** The axis whose field the chunks hold at the end. */
    private Axis lastAxis() {
        return axes.get(axes.size() - 1);
    }
}
