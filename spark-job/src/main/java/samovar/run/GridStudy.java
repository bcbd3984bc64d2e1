package samovar.run;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import samovar.input.Case;
import samovar.input.settings.Refinement;
import samovar.output.Result;
import samovar.physics.equation.ModelProblem;
import samovar.physics.gridding.FittedGrid;
import samovar.physics.gridding.Scales;
import samovar.physics.heat.HeatProblem;
import samovar.physics.model.Timing;
import samovar.result.ResultField;
import samovar.result.ResultField.Kind;
import samovar.result.Results;

/** Compares every value that a case reports on its grids so far, of which there are at least three. */
final class GridStudy {
    /** A solve's error may be this many times its tolerance, as a share of the range. */
    private static final double NOISE = 100;

    /** Heat flows that cancel leave none to compare with. Then their range is this share of what the solid could conduct. */
    private static final double LEAST_FLOW = 1e-4;

    /** No temperature is taken to be better than this share of the largest error of any. */
    private static final double SHARED = 0.1;

    /** A value, and the range that its error is measured against. */
    private record Studied(ResultField field, double range, Extrapolation estimate) {
        double share() {
            return estimate.error() == 0 ? 0 : estimate.error() / range;
        }
    }

    private final Refinement refinement;
    private final List<JsonNode> results;
    private final List<Studied> studied = new ArrayList<>();

    /**
     * @param results those of each grid, the coarsest first
     * @param meanFlow the largest heat flow, on average over the time of the finest
     */
    GridStudy(Case input, Refinement refinement, List<JsonNode> results, double meanFlow) {
        this.refinement = refinement;
        this.results = List.copyOf(results);
        ModelProblem problem = refinement.coarsest();
        List<ResultField> fields = problem.unknownResults().fields().stream()
                .filter(field -> field.kind().isStudied() && values(field).size() > Refinement.THIRD)
                .toList();
        DoubleSummaryStatistics temperatures =
                finest(fields, Kind::isTemperature).summaryStatistics();
        double flow = DoubleStream.concat(
                        finest(fields, Kind.HEAT_FLOW::equals).map(Math::abs),
                        DoubleStream.of(
                                meanFlow,
                                LEAST_FLOW
                                        * span(temperatures)
                                        / problem.model().greatestSolubility()
                                        * new Scales(problem.model()).leastConductance()))
                .max()
                .orElseThrow();
        if (problem.forChunks() instanceof HeatProblem heat) {
            temperatures.accept(heat.reference() * problem.model().greatestSolubility());
        }
        double noise = noise(input);
        boolean isRough = FittedGrid.cutsCells(problem.model());
        for (ResultField field : fields) {
            List<Double> values = values(field);
            double size = Math.abs(values.get(values.size() - 1));
            double range =
                    field.kind().isTemperature() ? span(temperatures) : field.kind() == Kind.HEAT_FLOW ? flow : size;
            Extrapolation estimate = new Extrapolation(
                    values,
                    noise * range + 1e-14 * size,
                    refinement.accuracy() * range,
                    0,
                    isRough || field.kind().isTemperature());
            studied.add(new Studied(field, Math.max(range, size * 1e-10), estimate));
        }
        shareTemperatureErrors();
    }

    /** Errors of two signs may cancel at one place on the grids so far. The other temperatures show how large they are. */
    private void shareTemperatureErrors() {
        double least = SHARED
                * studied.stream()
                        .filter(one -> one.field.kind().isTemperature())
                        .mapToDouble(one -> one.estimate.error())
                        .filter(Double::isFinite)
                        .max()
                        .orElse(0);
        studied.replaceAll(one -> one.field.kind().isTemperature()
                ? new Studied(one.field, one.range, one.estimate.atLeast(least))
                : one);
    }

    boolean needsFinerGrid() {
        return refinement.isAutomatic() && studied.stream().anyMatch(one -> one.estimate.needsFinerGrid());
    }

    /** Whether some value misses the accuracy, though it may be for the tolerances and not for the grid. */
    boolean fallsShort() {
        return refinement.isAutomatic()
                && worst().filter(one -> one.share() > refinement.accuracy()).isPresent();
    }

    /** Adds {@code convergence}, and for the automatic grid the accuracy that is reached. */
    void reportTo(Result.Builder result) {
        Results convergence = () -> studied.stream()
                .map(one -> new ResultField(Kind.DETAIL, one.field.path(), one.estimate.fields()))
                .toList();
        result.answers(Map.of("convergence", convergence.tree()));
        if (refinement.isAutomatic()) {
            result.accuracy(worst().map(Studied::share).orElse(0.0));
        }
    }

    /** The value that is furthest from the accuracy, in words. */
    String shortfall() {
        Studied worst = worst().orElseThrow();
        return String.join(".", worst.field.path())
                + (Double.isFinite(worst.share())
                        ? " is within " + NumberText.number(worst.share(), 2) + " of its range"
                        : " does not yet converge")
                + ", and grid.accuracy is " + NumberText.number(refinement.accuracy());
    }

    private Optional<Studied> worst() {
        return studied.stream()
                .filter(one -> !one.estimate.isSingular())
                .max(Comparator.comparingDouble(Studied::share));
    }

    /** As a share of a range. At a high contrast the solver's error passes its tolerance, and shows in the balance. */
    private double noise(Case input) {
        double imbalance = results.stream()
                .mapToDouble(result -> Math.abs(result.path("energy-imbalance").asDouble()))
                .max()
                .orElseThrow();
        double tolerance = input.solver().tolerance();
        double solved = Math.max(tolerance, Math.min(1e-6, Math.max(NOISE * tolerance, 2 * imbalance)));
        // Each grid chooses its own steps. A fixed step errs alike on all, and so does not show.
        Timing timing = refinement.coarsest().model().timing();
        return solved + (timing == null || timing.step() != null ? 0 : timing.tolerance());
    }

    private DoubleStream finest(List<ResultField> fields, Predicate<Kind> isWanted) {
        return fields.stream()
                .filter(field -> isWanted.test(field.kind()))
                .mapToDouble(field -> in(results.get(results.size() - 1), field));
    }

    /** From the last grid that lacks it, as a sample with no path lacks a tortuosity. */
    private List<Double> values(ResultField field) {
        List<Double> values = new ArrayList<>();
        for (JsonNode result : results) {
            values.add(in(result, field));
            if (!Double.isFinite(in(result, field))) {
                values.clear();
            }
        }
        return values;
    }

    private static double in(JsonNode result, ResultField field) {
        JsonNode node = result;
        for (String name : field.path()) {
            node = node.path(name);
        }
        return node.isNumber() ? node.asDouble() : Double.NaN;
    }

    private static double span(DoubleSummaryStatistics values) {
        return Math.max(0, values.getMax() - values.getMin());
    }
}
