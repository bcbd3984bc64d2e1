package samovar.physics.adjoint;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Chunk;
import samovar.chunk.Chunks;
import samovar.device.Field;
import samovar.device.Operator;
import samovar.grid.Box;
import samovar.grid.Grid;
import samovar.grid.Window;
import samovar.physics.BadInputException;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.EnthalpyLaw;
import samovar.physics.equation.InitialTemperature;
import samovar.physics.equation.ModelSample;
import samovar.physics.equation.ModelStatistics;
import samovar.physics.equation.Reductions;
import samovar.physics.geometry.PlacedModel;
import samovar.physics.heat.TakenStep;
import samovar.physics.integral.Moment;
import samovar.physics.model.HeatModel;
import samovar.reduce.ExactSum;

/**
 * Adds up an output's Lagrangian for every variant: the output, plus the equations weighted by their adjoints, all at the
 * base's temperatures. Its differences are then those of the output with the equations solved afresh. A variant is worked
 * out only where it differs, since all other cells cancel.
 */
final class Partials {
    /** Patches of up to so many cells are worked on several at once. Larger ones keep the cores busy alone. */
    private static final long SMALL = 1 << 16;

    private enum Sum {
        LAGRANGIAN
    }

    /**
     * A part of the Lagrangian. Its texts are names on the {@link Tape}.
     *
     * @param step that of which it is a stage, if any
     * @param state u; null for the model's own initial temperatures
     * @param ofWatts the weight of what each cell gets: in a stage, of that over its length
     * @param ofJoules the weight of each cell's enthalpy
     * @param reads whether the output is read here
     */
    record Term(
            @Nullable TakenStep step,
            Moment moment,
            double seconds,
            @Nullable String state,
            @Nullable String ofWatts,
            @Nullable String ofJoules,
            boolean reads)
            implements Serializable {
        double secondsBy(Warp clock) {
            return step == null
                    ? seconds
                    : seconds
                            * ((clock.applyAsDouble(step.to()) - clock.applyAsDouble(step.from()))
                                    / (step.to() - step.from()));
        }
    }

    /** One variant. It has no statistics if it cannot be solved. */
    private record Trial(
            int key,
            Variant variant,
            Box reach,
            boolean storesOtherwise,
            @Nullable ModelStatistics statistics) implements Serializable {}

    private final Output output;
    private final List<Variation> variations;
    private final double reference;
    private final List<Trial> trials = new ArrayList<>();
    private Reductions sums = new Reductions();

    /** One job for each variant with other volumes. */
    Partials(
            Chunks chunks,
            Output output,
            HeatModel base,
            ModelStatistics statistics,
            double reference,
            List<Variation> variations) {
        this.output = output;
        this.variations = variations;
        this.reference = reference;
        PlacedModel placed = ModelSample.placed(base);
        for (int n = 0; n < variations.size(); n++) {
            Difference difference = variations.get(n).difference();
            for (Map.Entry<Integer, Variant> one : variations.get(n).variants().entrySet()) {
                trials.add(new Trial(
                        key(n, one.getKey()),
                        one.getValue(),
                        difference.reach(placed),
                        difference.storesOtherwise(),
                        difference.reshapes() && one.getKey() != 0
                                ? measure(chunks, one.getValue().model())
                                : statistics));
            }
        }
    }

    /** Adds some terms, and takes their copies off the tape. One job. */
    void add(Chunks chunks, List<Term> terms) {
        Work work = new Work(output, reference, List.copyOf(trials), List.copyOf(terms));
        sums = sums.merge(chunks.apply(work::on));
    }

    void add(LocalReading reading) {
        for (int n = 0; n < variations.size(); n++) {
            for (Map.Entry<Integer, Variant> one : variations.get(n).variants().entrySet()) {
                int key = key(n, one.getKey());
                if (variations.get(n).difference().movesProbes()
                        || trials.stream()
                                .anyMatch(trial -> trial.key == key
                                        && !trial.reach
                                                .intersect(reading.cells())
                                                .isEmpty())) {
                    sums.sum(Sum.LAGRANGIAN, key).add(reading.valueFor(one.getValue()));
                }
            }
        }
    }

    /** By each variable, given the output's value. */
    double[] derivatives(double value) {
        return IntStream.range(0, variations.size())
                .mapToDouble(n -> variations
                        .get(n)
                        .slope(
                                steps -> sums.total(Sum.LAGRANGIAN, key(n, steps))
                                        * output.factor(Objects.requireNonNull(variations
                                                        .get(n)
                                                        .variants()
                                                        .get(steps))
                                                .model()
                                                .grid()),
                                value))
                .toArray();
    }

    private static int key(int variation, int steps) {
        return variation * (2 * Variation.FARTHEST + 1) + Variation.FARTHEST + steps;
    }

    private @Nullable ModelStatistics measure(Chunks chunks, HeatModel model) {
        double zero = reference;
        try {
            return ModelStatistics.of(
                    model,
                    scan -> chunks.apply(chunk -> {
                        try (Patch patch = new Patch(chunk.decomposition(), chunk.own(), model, model, zero)) {
                            return scan.run(patch.chunk());
                        }
                    }));
        } catch (BadInputException unfit) {
            return null;
        }
    }

    private record Work(Output output, double reference, List<Trial> trials, List<Term> terms) implements Serializable {
        Reductions on(Chunk chunk) {
            Tape tape = Tape.of(chunk);
            HeatModel held = DiffusionEquation.of(chunk).model();
            Map<Boolean, List<Trial>> bySize = trials.stream()
                    .filter(trial -> !trial.reach.intersect(chunk.own()).isEmpty())
                    .collect(Collectors.partitioningBy(
                            trial -> trial.reach.intersect(chunk.own()).cells() <= SMALL));
            BiConsumer<Trial, Reductions> add =
                    (trial, found) -> add(chunk, tape, held, trial, found.sum(Sum.LAGRANGIAN, trial.key));
            Reductions found = Reductions.over(bySize.getOrDefault(true, List.of()), add);
            bySize.getOrDefault(false, List.of()).forEach(trial -> add.accept(trial, found));
            terms.forEach(
                    term -> Stream.of(term.state, term.ofWatts, term.ofJoules).forEach(tape::drop));
            return found;
        }

        private void add(Chunk chunk, Tape tape, HeatModel held, Trial trial, ExactSum sum) {
            HeatModel model = trial.variant.model();
            Grid grid = model.grid();
            HeatModel bounded = output.kind() == Output.Kind.CONDUCTIVITY
                    ? model.on(new Grid(grid.spacings(), held.grid().periodic(), grid.coordinates()))
                            .within(held.boundaries())
                    : model;
            try (Patch patch =
                    new Patch(chunk.decomposition(), trial.reach.intersect(chunk.own()), model, bounded, reference)) {
                // Temperatures mean nothing to cells that have passed to another material.
                if (trial.statistics == null || !patch.isPaintedAs(chunk)) {
                    sum.add(Double.NaN);
                    return;
                }
                for (Term term : terms) {
                    add(patch, tape, chunk.window(), term, trial, trial.statistics);
                }
                patch.chunk()
                        .ownTiles()
                        .forEach(tile -> Arrays.stream(patch.chunk().read(Patch.TOTAL, tile))
                                .forEach(sum::add));
            }
        }

        private void add(Patch patch, Tape tape, Window holder, Term term, Trial trial, ModelStatistics statistics) {
            Warp clock = trial.variant.clock();
            Chunk cells = patch.chunk();
            DiffusionEquation equation = patch.equation();
            if (term.state == null) {
                InitialTemperature.load(equation);
                equation.forget();
            } else {
                patch.write(Field.U, tape.get(term.state), holder);
            }
            if (term.ofWatts != null || term.reads) {
                equation.update(term.moment.moved(clock), statistics);
            }
            if (term.reads) {
                output.addParts(equation, statistics, 1, Patch.TOTAL);
            }
            if (term.ofWatts != null) {
                cells.kernels(Operator.MAIN).residual(Field.U, Field.B);
                patch.write(Patch.WEIGHT, tape.get(term.ofWatts), holder);
                cells.assign(
                        Patch.TOTAL,
                        Patch.TOTAL.plus(
                                Patch.WEIGHT.times(Operator.MAIN.residual()).times(term.secondsBy(clock))));
            }
            // At the base's temperatures, the same enthalpy cancels.
            if (term.ofJoules != null && (trial.storesOtherwise || term.state == null)) {
                EnthalpyLaw law = equation.enthalpy();
                patch.write(Patch.WEIGHT, tape.get(term.ofJoules), holder);
                cells.assign(
                        Patch.TOTAL,
                        Patch.TOTAL.plus(Patch.WEIGHT.times(law.capacity()).times(law.level(Field.U))));
            }
        }
    }
}
