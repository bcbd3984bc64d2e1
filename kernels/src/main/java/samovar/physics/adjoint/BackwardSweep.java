package samovar.physics.adjoint;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.grid.Grid;
import samovar.physics.adjoint.Partials.Term;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.EnthalpyLaw;
import samovar.physics.equation.ModelStatistics;
import samovar.physics.heat.HeatProblem;
import samovar.physics.heat.ImplicitStage;
import samovar.physics.heat.ImplicitStage.Slot;
import samovar.physics.heat.Replay;
import samovar.physics.heat.TakenStep;
import samovar.physics.integral.Moment;
import samovar.physics.model.Timing;
import samovar.solver.Solver;

/**
 * The adjoint of a transient, on the steps that the run took. It needs their stages last to first, so it takes the steps
 * again from checkpoints, a stretch at a time, and keeps a bounded number of fields.
 *
 * <p>A stage is H(u) − H_from = dt F(u). If w is the output's derivative by its H, then (H′ − dt F′)ᵀ λ = H′ w, the
 * enthalpies that it started from get λ, and its part of the Lagrangian is λ·dt F + (w − λ)·H.
 */
final class BackwardSweep {
    /** A grid keeps as many copies of a field as hold so many values, within the next two bounds. */
    private static final long MOST_VALUES = 1 << 24;

    private static final int FEWEST_COPIES = 64;
    private static final int MOST_COPIES = 8192;

    /** Up to four stages, with u and two weights each. */
    private static final int COPIES_OF_A_STEP = 12;

    private static final List<Slot> SLOTS = List.of(Slot.START, Slot.WHOLE, Slot.MIDDLE, Slot.HALVES, Slot.END);
    private static final Field WEIGHT = weight(Slot.START);

    private final Chunks chunks;
    private final HeatProblem problem;
    private final ModelStatistics statistics;
    private final Solver solver;
    private final Adjoint adjoint;
    private final List<TakenStep> steps;
    private final int copies;

    /** Takes the steps up to that after which the output is read. */
    BackwardSweep(
            Chunks chunks,
            HeatProblem problem,
            ModelStatistics statistics,
            Solver solver,
            Adjoint adjoint,
            List<TakenStep> steps,
            int copies) {
        this.chunks = chunks;
        this.problem = problem;
        this.statistics = statistics;
        this.solver = solver;
        this.adjoint = adjoint;
        this.steps = steps;
        this.copies = copies;
    }

    static List<Field> fields() {
        return SLOTS.stream().map(BackwardSweep::weight).toList();
    }

    /** How many copies of a field it keeps. Past some thousands of steps, each doubling of them adds one. */
    static int copies(Grid grid) {
        return (int) Math.max(
                FEWEST_COPIES,
                Math.min(MOST_COPIES, MOST_VALUES / grid.shape().cells().product()));
    }

    /** Adds all the terms to the adjoint's partials. It leaves any U on the chunks. */
    void run() {
        Replay.rewind(chunks, problem, solver);
        keep(checkpoint(0));
        reverse(0, steps.size(), copies / 2);
        Timing timing = Objects.requireNonNull(problem.model().timing());
        String start = timing.fromSteadyState() ? checkpoint(0) : null;
        chunks.run(chunk -> {
            Tape tape = Tape.of(chunk);
            tape.restore(checkpoint(0), Field.U);
            tape.put("weight", WEIGHT);
            chunk.assign(Transposed.RIGHT, WEIGHT.times(capacity(chunk)));
        });
        adjoint.partials().add(chunks, List.of(new Term(null, Moment.at(0), 0, start, null, "weight", false)));
        chunks.run(chunk -> Tape.of(chunk).drop(checkpoint(0)));
        if (timing.fromSteadyState()) {
            adjoint.backThroughSteadyState(solver, Moment.over(timing.end()), false);
        }
    }

    /** Works back from one count of steps to another, whose state is on the tape, with so many copies for checkpoints. */
    private void reverse(int from, int to, int free) {
        int stretch = Math.max(1, copies / 2 / COPIES_OF_A_STEP);
        Replay replay = resume(from);
        if (to - from <= stretch) {
            reverseStretch(replay, from, to);
            return;
        }
        int count = Math.min((to - from + stretch - 1) / stretch, Math.max(2, free * 2 / 3));
        IntUnaryOperator start = part -> from + (int) ((long) (to - from) * part / count);
        for (int part = 1; part < count; part++) {
            steps.subList(start.applyAsInt(part - 1), start.applyAsInt(part))
                    .forEach(step -> replay.take(chunks, step, stage -> {}));
            keep(checkpoint(start.applyAsInt(part)));
        }
        for (int part = count - 1; part >= 0; part--) {
            reverse(start.applyAsInt(part), start.applyAsInt(part + 1), free - part);
            String done = part == 0 ? null : checkpoint(start.applyAsInt(part));
            chunks.run(chunk -> Tape.of(chunk).drop(done));
        }
    }

    private void reverseStretch(Replay replay, int from, int to) {
        for (int n = from; n < to; n++) {
            int step = n;
            replay.take(chunks, steps.get(n), stage -> keep(name(step, stage)));
        }
        List<Term> terms = new ArrayList<>();
        if (to == steps.size()) {
            terms.add(begin(to == 0 ? 0 : steps.get(to - 1).readTime()));
        }
        Transposed equations = new Transposed(problem, statistics, solver);
        for (int n = to - 1; n >= from; n--) {
            TakenStep step = steps.get(n);
            Map<Slot, Integer> outcome = step.outcome();
            chunks.run(chunk -> {
                SLOTS.stream()
                        .skip(1)
                        .forEach(slot -> chunk.assign(weight(slot), WEIGHT.times(outcome.getOrDefault(slot, 0))));
                chunk.assign(WEIGHT, Expression.of(0));
            });
            for (int stage = step.stages().size() - 1; stage >= 0; stage--) {
                terms.add(reverseStage(
                        equations,
                        step,
                        step.stages().get(stage),
                        name(n, step.stages().get(stage))));
            }
        }
        adjoint.partials().add(chunks, terms);
    }

    /** The output is read from u, and a step ends on H. So at a given H, u moves if the law of enthalpy does. */
    private Term begin(double time) {
        adjoint.seed(time);
        chunks.run(chunk -> {
            chunk.assign(WEIGHT, Transposed.RIGHT.over(capacity(chunk)).where(capacity(chunk)));
            Tape.of(chunk).put("end", Field.U);
            Tape.of(chunk).put("weight", WEIGHT.negated());
        });
        return new Term(null, Moment.at(time), 0, "end", null, "weight", true);
    }

    private Term reverseStage(Transposed equations, TakenStep step, ImplicitStage stage, String name) {
        Field weight = weight(stage.into());
        Field lambda = Transposed.LAMBDA;
        chunks.run(chunk -> {
            Tape.of(chunk).restore(name, Field.U);
            chunk.assign(Transposed.RIGHT, weight.times(capacity(chunk)).times(1 / stage.dt()));
            chunk.assign(lambda, weight);
        });
        equations.solve(chunks, stage.moment(), stage.dt());
        chunks.run(chunk -> {
            Tape.of(chunk).put(name + " watts", lambda);
            Tape.of(chunk).put(name + " joules", weight.minus(lambda));
            stage.from()
                    .shares()
                    .forEach((slot, share) ->
                            chunk.assign(weight(slot), weight(slot).plus(lambda.times(share))));
        });
        return new Term(step, stage.moment(), stage.dt(), name, name + " watts", name + " joules", false);
    }

    private Replay resume(int step) {
        chunks.run(chunk -> Tape.of(chunk).restore(checkpoint(step), Field.U));
        return new Replay(chunks, problem, statistics, solver);
    }

    private void keep(String name) {
        chunks.run(chunk -> Tape.of(chunk).put(name, Field.U));
    }

    /** H′ at U. */
    private static Expression capacity(Chunk chunk) {
        EnthalpyLaw law = DiffusionEquation.of(chunk).enthalpy();
        return law.capacity().times(law.slope(Field.U));
    }

    /** The output's derivative by the enthalpy in a slot. */
    private static Field weight(Slot slot) {
        return Field.of("adjoint-" + slot.name());
    }

    private static String checkpoint(int step) {
        return "after " + step;
    }

    private static String name(int step, ImplicitStage stage) {
        return step + " " + stage.into();
    }
}
