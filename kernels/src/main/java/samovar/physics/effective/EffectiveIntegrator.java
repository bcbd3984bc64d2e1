package samovar.physics.effective;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;
import samovar.chunk.CheckpointState;
import samovar.chunk.Chunks;
import samovar.device.Field;
import samovar.device.Operator;
import samovar.physics.Integrator;
import samovar.physics.Step;
import samovar.physics.connectivity.ConnectedParts;
import samovar.physics.connectivity.PartMarks;
import samovar.physics.effective.EffectiveResults.Finding;
import samovar.physics.equation.ModelStatistics;
import samovar.reduce.StepLimit;
import samovar.result.Results;
import samovar.solver.LinearSystem;
import samovar.solver.SolveProgress;
import samovar.solver.Solver;

/** The study, one axis a step. A step needs only the chunks' geometry, but reuses what the last one left. */
final class EffectiveIntegrator implements Integrator {
    private static final long serialVersionUID = 1;

    private final EffectiveProblem problem;
    private final Solver solver;
    private final List<Finding> findings = new ArrayList<>();

    /** In a periodic study, the tensor's rows up to the diagonal, one after another. */
    private final List<Double> triangle = new ArrayList<>();
    /** That of the axis whose solve is under way. */
    private @Nullable LinearSystem underWay;

    /** The parts that the chunks hold, if they are those of the sample with no seam cut. No snapshot has them. */
    private @Nullable PartMarks wholeParts;

    EffectiveIntegrator(EffectiveProblem problem, Solver solver) {
        this.problem = problem;
        this.solver = solver;
    }

    @Override
    public boolean isFinished() {
        return findings.size() == problem.axes().size();
    }

    @Override
    public Step step(Chunks chunks, Consumer<SolveProgress> watcher) {
        LinearSystem system = underWay != null ? underWay : begin(chunks);
        if (system == null) {
            add(Finding.BLOCKED, any -> 0);
            return new Step(findings.size(), 0, StepLimit.NONE, 0, 0);
        }
        underWay = system;
        SolveProgress solve = system.solve(chunks, Field.U, Field.B, watcher);
        UnitDropBoundary plates = plates(findings.size());
        CellProblem cell = problem.cellProblem(plates.axis());
        if (cell == null) {
            add(Finding.of(plates, chunks.apply(plates::measure)), any -> 0);
        } else {
            CellProblem.Measures found = chunks.apply(cell::measure);
            add(
                    cell.percolates(found) ? Finding.of(plates, found.flows()) : Finding.BLOCKED,
                    other -> found.products().get(other).value()
                            * plates(other).length()
                            * plates.length()
                            / plates.volume());
        }
        underWay = null;
        return new Step(findings.size(), 0, StepLimit.NONE, solve.iterations(), solve.relativeResidual());
    }

    @Override
    public boolean canBeKeptInMidSolve() {
        return true;
    }

    @Override
    public void keep(Chunks chunks, CheckpointState checkpoint) {
        checkpoint.keepAll("findings", findings, Finding[]::new);
        if (problem.isPeriodic()) {
            checkpoint.keepAll("tensor", triangle, Double[]::new);
            problem.keptFields().stream()
                    .limit(findings.size())
                    .forEach(field -> checkpoint.keepField(field.name(), chunks, field));
        }
        if (checkpoint.keep("measuring", underWay != null)) {
            underWay = Objects.requireNonNull(underWay != null ? underWay : begin(chunks));
            underWay.keepSolve(
                    chunks, Field.U, Field.B, checkpoint.in("measurement").in("solve"));
        }
    }

    @Override
    public Results results(Chunks chunks) {
        return new EffectiveResults(
                problem.axes(),
                List.copyOf(findings),
                problem.isPeriodic() ? new EffectiveTensor(findings.size(), List.copyOf(triangle)) : Results.NONE,
                ModelStatistics.of(chunks, problem.model()).fractions(problem.model()));
    }

    /** Takes what was found along the next axis, and the tensor's entries between it and each earlier one. */
    private void add(Finding finding, IntToDoubleFunction coupling) {
        if (problem.isPeriodic()) {
            for (int other = 0; other < findings.size(); other++) {
                triangle.add(
                        finding.conductivity() > 0 && findings.get(other).conductivity() > 0
                                ? coupling.applyAsDouble(other)
                                : 0);
            }
            triangle.add(finding.conductivity());
        }
        findings.add(finding);
    }

    /** Sets the chunks up for the next axis. Returns null if nothing joins its plates, as then no path passes a period either. */
    private @Nullable LinearSystem begin(Chunks chunks) {
        UnitDropBoundary plates = plates(findings.size());
        ModelStatistics statistics = ModelStatistics.of(chunks, problem.model());
        PartMarks known = plates.leaveSampleWhole() ? wholeParts : null;
        PartMarks parts =
                known != null ? known : ConnectedParts.find(chunks, problem.model(), Operator.MAIN, plates::marks);
        wholeParts = plates.leaveSampleWhole() ? parts : null;
        CellProblem cell = problem.cellProblem(plates.axis());
        if (cell != null) {
            return cell.pose(chunks, problem.model(), statistics, plates.areJoined(parts))
                    ? solver.prepare(chunks, Operator.MAIN)
                    : null;
        }
        chunks.run(chunk -> plates.load(chunk, statistics));
        return plates.areJoined(parts) ? solver.prepare(chunks, Operator.MAIN) : null;
    }

    private UnitDropBoundary plates(int step) {
        return new UnitDropBoundary(problem.grid(), problem.axes().get(step));
    }
}
