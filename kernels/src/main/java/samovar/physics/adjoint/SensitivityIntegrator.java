package samovar.physics.adjoint;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import samovar.chunk.CheckpointState;
import samovar.chunk.Chunks;
import samovar.device.Field;
import samovar.physics.Integrator;
import samovar.physics.Step;
import samovar.physics.effective.EffectiveProblem;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.ModelStatistics;
import samovar.physics.heat.HeatProblem;
import samovar.physics.heat.RecordedTransient;
import samovar.physics.heat.TakenStep;
import samovar.physics.integral.Moment;
import samovar.physics.model.Origin;
import samovar.physics.readings.CellVariables;
import samovar.result.ResultField;
import samovar.result.Results;
import samovar.solver.SolveProgress;
import samovar.solver.Solver;

/** Runs a problem as it would run alone. The step that completes an output also finds its derivatives. */
final class SensitivityIntegrator implements Integrator {
    private static final long serialVersionUID = 1;

    /** The adjoint's solves need be no closer than this. */
    private static final double TOLERANCE = 1e-9;

    /**
     * An entry of result.json.
     *
     * @param scaled the value times the variable: what doubling that would do, were the output linear in it
     */
    record Derivative(String of, String to, double value, double scaled) implements Serializable {}

    private final SensitivityProblem problem;
    private final Solver solver;
    private final Integrator plain;
    private final List<Derivative> found = new ArrayList<>();

    /** For each output, the highest value after any step, and the first step that had it. */
    private double[] highest;

    private int[] highestAfter;

    SensitivityIntegrator(SensitivityProblem problem, Solver solver) {
        this.problem = problem;
        this.solver = solver.loosenedTo(TOLERANCE);
        plain = problem.isSteady()
                ? problem.base().start(solver)
                : new RecordedTransient((HeatProblem) problem.base(), solver);
        highest =
                problem.outputs().stream().mapToDouble(any -> -Double.MAX_VALUE).toArray();
        highestAfter = new int[highest.length];
    }

    @Override
    public boolean isFinished() {
        return plain.isFinished();
    }

    @Override
    public void settle(Chunks chunks, Consumer<SolveProgress> watcher) {
        plain.settle(chunks, watcher);
    }

    @Override
    public Step step(Chunks chunks, Consumer<SolveProgress> watcher) {
        Step step = plain.step(chunks, watcher);
        for (int n = 0; n < highest.length; n++) {
            Output output = problem.outputs().get(n);
            double value = output.atOneTime().in(step.readings());
            if (value > highest[n]) {
                highest[n] = value;
                highestAfter[n] = step.number();
            }
        }
        // Last to first, so that the chunks are left with the map of the first.
        for (int n = highest.length - 1; n >= 0; n--) {
            Output output = problem.outputs().get(n);
            if (problem.base() instanceof EffectiveProblem study
                    ? study.axes().get(step.number() - 1).ordinal() == output.index()
                    : isFinished()) {
                differentiate(chunks, n);
            }
        }
        return step;
    }

    @Override
    public void keep(Chunks chunks, CheckpointState checkpoint) {
        plain.keep(chunks, checkpoint);
        CheckpointState own = checkpoint.in("sensitivity");
        own.keepAll("found", found, Derivative[]::new);
        highest = own.keep("highest", highest);
        highestAfter = own.keep("highest-after", highestAfter);
        if (problem.base() instanceof EffectiveProblem) {
            own.keepField("map", chunks, CellVariables.SENSITIVITY);
        }
    }

    @Override
    public boolean canBeKeptInMidSolve() {
        return plain.canBeKeptInMidSolve();
    }

    @Override
    public Results results(Chunks chunks) {
        List<String> order = problem.outputs().stream().map(Output::name).toList();
        Derivative[] all = found.stream()
                .sorted(Comparator.comparingInt(one -> order.indexOf(one.of)))
                .toArray(Derivative[]::new);
        return plain.results(chunks).and(List.of(ResultField.Kind.DETAIL.field(all, "sensitivity")));
    }

    private void differentiate(Chunks chunks, int n) {
        Output output = problem.outputs().get(n);
        double value = output.in(plain.results(chunks));
        if (Double.isNaN(value)) {
            throw new Origin(problem.model().regionsOrigin().place(), "sensitivity.of")
                    .refuse(output.name() + " has no value, as its region holds no solid");
        }
        List<TakenStep> steps = plain instanceof RecordedTransient recorded ? recorded.steps() : List.of();
        // A peak that no step has reached is that of the start.
        int read = output.kind() != Output.Kind.PEAK ? steps.size() : value > highest[n] ? 0 : highestAfter[n];
        double[] slopes = chunks.advance(new Differentiation(problem, solver, output, value, steps, read))
                .slopes();
        List<Variation> all = problem.variations();
        IntStream.range(0, slopes.length)
                .boxed()
                .collect(Collectors.groupingBy(one -> all.get(one).name(), LinkedHashMap::new, Collectors.toList()))
                .forEach((name, tries) -> {
                    Variation first = all.get(tries.get(0));
                    double slope = first.choose(
                            output.name(),
                            tries.stream().mapToDouble(one -> slopes[one]).toArray());
                    found.add(new Derivative(output.name(), name, slope, slope * first.value() + 0.0));
                });
    }

    /** One output's, as a piece of work that a single chunk does in one task. It leaves the chunks' state as it was. */
    private static final class Differentiation implements Chunks.Work {
        private static final long serialVersionUID = 1;

        private final SensitivityProblem problem;
        private final Solver solver;
        private final Output output;
        private final double value;
        private final List<TakenStep> steps;
        private final int read;
        private double @Nullable [] slopes;

        Differentiation(
                SensitivityProblem problem,
                Solver solver,
                Output output,
                double value,
                List<TakenStep> steps,
                int read) {
            this.problem = problem;
            this.solver = solver;
            this.output = output;
            this.value = value;
            this.steps = steps;
            this.read = read;
        }

        double[] slopes() {
            return Objects.requireNonNull(slopes);
        }

        @Override
        public boolean isDone() {
            return slopes != null;
        }

        @Override
        public void proceed(Chunks chunks) {
            HeatProblem heat = problem.base() instanceof HeatProblem own ? own : new HeatProblem(problem.model(), 0);
            ModelStatistics statistics = ModelStatistics.of(chunks, problem.model());
            Output wanted = output.atOneTime();
            Adjoint adjoint = new Adjoint(chunks, heat, statistics, wanted, problem.variations());
            if (!problem.isSteady()) {
                double end = steps.get(steps.size() - 1).readTime();
                chunks.run(chunk -> Tape.of(chunk).put("last", Field.U));
                new BackwardSweep(chunks, heat, statistics, solver, adjoint, steps.subList(0, read), problem.copies())
                        .run();
                chunks.run(chunk -> {
                    Tape.of(chunk).restore("last", Field.U);
                    DiffusionEquation.of(chunk).update(Moment.at(end), statistics);
                });
            } else if (wanted.kind() == Output.Kind.CONDUCTIVITY) {
                adjoint.ofSample();
            } else {
                adjoint.ofSteadyState(solver);
            }
            if (problem.mapsSensitivity() && output.equals(problem.outputs().get(0))) {
                chunks.run(chunk -> Adjoint.mapConductivity(DiffusionEquation.of(chunk), wanted));
            }
            slopes = adjoint.partials().derivatives(value);
        }
    }
}
