package samovar.physics.heat;

import java.util.List;
import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.device.Expression;
import samovar.device.FieldList;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.physics.Diffusant;
import samovar.physics.Integrator;
import samovar.physics.Legend;
import samovar.physics.Variable;
import samovar.physics.electric.JouleHeating;
import samovar.physics.equation.Advection;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.EquationFields;
import samovar.physics.equation.InitialTemperature;
import samovar.physics.equation.ModelProblem;
import samovar.physics.equation.ModelSample;
import samovar.physics.equation.ModelStatistics;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.integral.Moment;
import samovar.physics.model.HeatModel;
import samovar.physics.model.TemperatureScale;
import samovar.physics.model.Timing;
import samovar.physics.readings.CellVariables;
import samovar.physics.readings.HeatResults;
import samovar.reduce.Done;
import samovar.result.Results;
import samovar.solver.Solver;

/**
 * A steady or transient heat problem.
 *
 * @param reference the field U holds T less this, so that a small signal on a large offset keeps its digits
 */
public record HeatProblem(HeatModel model, double reference) implements ModelProblem {
    public HeatProblem(HeatModel model) {
        this(model, ModelSample.temperature(withoutGuess(model)));
    }

    /** A steady state lies near its boundaries' temperatures, wherever its first guess may. */
    private static HeatModel withoutGuess(HeatModel model) {
        return model.timing() == null && isTied(model) ? model.steady(null) : model;
    }

    private static boolean isTied(HeatModel model) {
        return model.boundaries().stream()
                .anyMatch(wall -> wall.temperature() != null || wall.convection() != null || wall.radiation() != null);
    }

    @Override
    public HeatProblem on(Grid other) {
        return new HeatProblem(model.on(other));
    }

    @Override
    public double coupling(Axis axis) {
        return ModelSample.coupling(model, axis);
    }

    @Override
    public FieldList fields() {
        Timing timing = model.timing();
        EquationFields equation = StageAssembly.fieldsOf(model);

        return equation.needed(model)
                .and(JouleHeating.fields(model))
                .and(timing == null ? List.of() : TimeScheme.fields(timing))
                .and(timing == null ? List.of() : NonlinearIteration.fields(model, false))
                .and(timing == null || timing.fromSteadyState() ? SteadySolve.fields(model) : FieldList.NONE)
                .and(FlowBalance.fields(model))
                .and(model.flow() == null ? List.of() : Advection.fields(model, equation));
    }

    /** The labels of connected parts, and the boundary faces of a body that may be mostly surface. */
    @Override
    public int hostBytesPerCell() {
        return model.boundaries().stream().anyMatch(boundary -> boundary.face().meetsVoid()) ? 24 : 3;
    }

    @Override
    public void load(Chunk chunk) {
        InitialTemperature.load(
                StageAssembly.attach(CellGeometry.of(chunk, ModelSample.placed(model)), model, reference));
    }

    @Override
    public boolean isSteady() {
        return model.timing() == null;
    }

    @Override
    public double shareDone(int steps, double time) {
        Timing timing = model.timing();
        return Math.min(1, timing == null ? steps : time / timing.end());
    }

    @Override
    public boolean melts() {
        return model.materials().stream().anyMatch(material -> material.melting() != null);
    }

    @Override
    public Legend legend() {
        boolean impliesKelvin = model.radiates() && model.scale() == TemperatureScale.UNSTATED;
        TemperatureScale scale = impliesKelvin ? TemperatureScale.KELVIN : model.scale();
        Diffusant what = model.diffusant();
        return CellVariables.legend(
                model, what.quantity(), what.either(scale.symbol(), "mol m-3"), what.either("W m-2", "mol m-2 s-1"));
    }

    @Override
    public Expression temperature(Chunk chunk) {
        return CellVariables.temperature(DiffusionEquation.of(chunk));
    }

    @Override
    public double[] read(Chunk chunk, Variable variable, Box box) {
        return CellVariables.read(DiffusionEquation.of(chunk), variable, box);
    }

    @Override
    public Results unknownResults() {
        return HeatResults.unknown(model)
                .and(JouleHeating.unknownResults(model))
                .and(Controls.fields(model.controls(), any -> Double.NaN));
    }

    @Override
    public void check(Chunks chunks) {
        ModelStatistics statistics = ModelStatistics.of(chunks, model);
        Timing timing = model.timing();
        if (FlowBalance.confinement(model) != null) {
            FlowBalance.pose(chunks, model);
            return;
        }
        if (model.flow() != null) {
            chunks.apply(chunk -> {
                        DiffusionEquation.of(chunk).advection().at(Moment.at(0));
                        return DiffusionEquation.of(chunk).checked(Done.DONE);
                    })
                    .orRefuse();
        }
        if (timing == null
                && !isTied(model)
                && model.reactions().findAny().isEmpty()
                && model.circuit().terminals().isEmpty()) {
            new FloatingParts(chunks, model, statistics, Moment.at(0));
        }
        if (timing != null && timing.step() != null && !timing.fromSteadyState()) {
            StepController controller = new StepController(timing, grid());
            Breakpoints.Interval first = new Breakpoints(timing).next(0, controller.wanted());
            controller.isStable(first, 0, new Stability(model, timing, statistics).atStart(chunks, 0));
        }
    }

    @Override
    public Integrator start(Solver solver) {
        Timing timing = model.timing();
        return timing == null ? new SteadyIntegrator(this, solver) : new TransientIntegrator(this, timing, solver);
    }
}
