package samovar.physics.heat;

import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.device.Field;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.InitialTemperature;
import samovar.physics.equation.ModelStatistics;
import samovar.physics.heat.ImplicitStage.Slot;
import samovar.physics.model.Quantity;
import samovar.physics.model.Timing;
import samovar.solver.Solver;

/** Takes steps again as they were taken before, with no control of their length. The model has no flow or controls. */
public final class Replay implements Serializable {
    private static final long serialVersionUID = 1;

    private final StageSolver equations;

    /** Carries on from the U that the chunks hold, whatever has been done to their operator. */
    public Replay(Chunks chunks, HeatProblem problem, ModelStatistics statistics, Solver solver) {
        chunks.run(chunk -> attach(chunk, problem));
        equations = new StageSolver(chunks, problem, statistics, solver);
    }

    /** Sets U to the state at time 0. */
    public static void rewind(Chunks chunks, HeatProblem problem, Solver solver) {
        chunks.run(chunk -> InitialTemperature.load(attach(chunk, problem)));
        Timing timing = Objects.requireNonNull(problem.model().timing());
        if (timing.fromSteadyState()) {
            new TransientIntegrator(problem, timing, solver).settle(chunks, solve -> {});
        }
    }

    /** Whether the latest steady state had a part that nothing ties to a temperature. One job. */
    public static boolean hadFloatingParts(Chunks chunks) {
        return chunks.apply(chunk -> chunk.maxima(FloatingParts.PARTS.where(
                                        DiffusionEquation.of(chunk).geometry().solid()))
                                .get(0))
                        .value()
                > 0;
    }

    /** The times at which one of a transient's quantities jumps, and so steps land. */
    public static double[] jumps(Quantity quantity, HeatProblem problem) {
        Timing timing = Objects.requireNonNull(problem.model().timing());
        return Stream.concat(
                        quantity.jumps().stream(),
                        Breakpoints.followed(problem.model(), timing).stream()
                                .filter(quantity::equals)
                                .limit(1)
                                .flatMap(load -> LoadHistory.of(load, problem.grid(), problem.reference(), timing))
                                .flatMap(load -> load.jumps().stream()))
                .mapToDouble(time -> time)
                .sorted()
                .distinct()
                .toArray();
    }

    /** Leaves U at the end of a step. The viewer is shown each stage while U is its answer. */
    public void take(Chunks chunks, TakenStep step, Consumer<ImplicitStage> viewer) {
        List<ImplicitStage> stages = step.stages();
        for (int n = 0; n < stages.size(); n++) {
            equations.solve(chunks, stages.get(n), stages.subList(0, n), Extent.NONE, solve -> {});
            viewer.accept(stages.get(n));
        }
        boolean extrapolates = step.outcome().containsKey(Slot.WHOLE);
        chunks.run(chunk -> {
            StageAssembly assembly = StageAssembly.of(chunk);
            assembly.close();
            if (extrapolates) {
                Field halves = Slot.HALVES.field();
                assembly.setTemperature(halves.plus(halves.minus(Slot.WHOLE.field())));
            }
            assembly.endStep();
        });
        equations.conclude(chunks, step.readTime());
    }

    private static DiffusionEquation attach(Chunk chunk, HeatProblem problem) {
        return StageAssembly.attach(DiffusionEquation.of(chunk).geometry(), problem.model(), problem.reference());
    }
}
