package samovar.physics.effective;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Chunks;
import samovar.device.Field;
import samovar.physics.March;
import samovar.physics.Step;
import samovar.physics.cells.Survey;
import samovar.physics.parts.Parts;
import samovar.reduce.StepLimit;
import samovar.solver.ConvergenceException;
import samovar.solver.Solve;
import samovar.solver.Solver;

/** The study, one axis a step. A step needs nothing of the chunks but their painting. */
final class EffectiveMarch implements March {
    private static final long serialVersionUID = 1;

    /** Each solve gains the solver's tolerance again, so even a loose one has reached rounding after so many. */
    private static final int MOST_SOLVES = 20;

    /** Changes in the conductance below this share are rounding. */
    private static final double ROUNDING = 1e-13;

    private static final String ON_CONTRAST =
            ". If conductivities differ by more than 1e6, lessen the contrast, or give"
                    + " 0 to the poor conductor where the good one percolates";

    /** What was found along one axis. With no path between the plates, nothing flows. */
    private record Finding(Plates plates, Flows flows, boolean percolates, int iterations, double residual)
            implements Serializable {
        double conductivity() {
            return flows.conductance() * plates.length() * plates.length() / plates.volume();
        }

        @Nullable
        Double tortuosity() {
            return percolates ? flows.bulk().value() / plates.volume() / conductivity() : null;
        }
    }

    private final EffectiveProblem problem;
    private final Solver solver;
    private final List<Finding> findings = new ArrayList<>();

    EffectiveMarch(EffectiveProblem problem, Solver solver) {
        this.problem = problem;
        this.solver = solver;
    }

    @Override
    public boolean isFinished() {
        return findings.size() == problem.axes().size();
    }

    @Override
    public Step step(Chunks chunks, Consumer<Solve> watcher) {
        Plates plates = new Plates(problem.grid(), problem.axes().get(findings.size()));
        boolean percolates = Parts.find(chunks, problem.model(), plates::survey).hasPart(Plates.SPANS, 0);
        chunks.apply(plates::load);
        Finding finding = percolates ? solve(chunks, plates, watcher) : new Finding(plates, Flows.none(), false, 0, 0);
        findings.add(finding);
        return new Step(findings.size(), 0, StepLimit.NONE, finding.iterations, finding.residual);
    }

    @Override
    public Map<String, Object> answers(Chunks chunks) {
        Map<String, Object> effective = new LinkedHashMap<>();
        effective.put("conductivity", byAxis(Finding::conductivity));
        effective.put("tortuosity", byAxis(Finding::tortuosity));
        effective.put("percolates", byAxis(Finding::percolates));
        Map<String, Object> answers = new LinkedHashMap<>();
        answers.put("materials", Survey.of(chunks, problem.model()).fractions(problem.model()));
        answers.put(
                "energy-imbalance",
                findings.stream().mapToDouble(found -> found.flows.imbalance()).reduce(0, Math::max));
        answers.put("effective", effective);
        return answers;
    }

    /**
     * The residual is ruled by the best conductor and the answer often by the worst, so at a high contrast a solve can
     * meet its tolerance too early. The flows at the ends tell: their error is about the root of the dissipation's.
     * Until they agree that well, or the dissipation stops changing, the solver starts again from where it is.
     */
    private Finding solve(Chunks chunks, Plates plates, Consumer<Solve> watcher) {
        Solver.Prepared prepared = solver.prepare(chunks);
        double tolerance = Math.max(ROUNDING, solver.tolerance());
        double last = Double.POSITIVE_INFINITY;
        int iterations = 0;
        for (int solves = 0; solves < MOST_SOLVES; solves++) {
            Solve solve = solveOnce(prepared, chunks, watcher);
            iterations += solve.iterations();
            Flows flows = chunks.apply(plates::measure);
            if (flows.disagreement() <= Math.sqrt(tolerance)
                    || Math.abs(last - flows.conductance()) <= tolerance * flows.conductance()) {
                return new Finding(plates, flows, true, iterations, solve.relativeResidual());
            }
            last = flows.conductance();
        }
        throw new ConvergenceException("no convergence: the effective conductivity along "
                + plates.axis().label() + " was still changing after " + MOST_SOLVES + " solves; lower solver.tolerance"
                + ON_CONTRAST);
    }

    private static Solve solveOnce(Solver.Prepared prepared, Chunks chunks, Consumer<Solve> watcher) {
        try {
            return prepared.solve(chunks, Field.B, watcher);
        } catch (ConvergenceException e) {
            throw new ConvergenceException(e.getMessage() + ON_CONTRAST);
        }
    }

    private Map<String, @Nullable Object> byAxis(Function<Finding, @Nullable Object> answer) {
        Map<String, @Nullable Object> answers = new LinkedHashMap<>();
        findings.forEach(found -> answers.put(found.plates.axis().label(), answer.apply(found)));
        return answers;
    }
}
