package samovar.physics.readings;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;
import samovar.physics.Diffusant;
import samovar.physics.equation.MaterialFractions;
import samovar.physics.model.Boundary;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Probe;
import samovar.result.EnergyImbalance;
import samovar.result.ResultField;
import samovar.result.ResultField.Kind;
import samovar.result.Results;
import samovar.result.Statistics;

/**
 * The results of a heat problem.
 *
 * @param heatFlows in watts, positive into the solid
 * @param melted the liquid share of each material that melts, by volume
 * @param run what only a whole run has; null for a step
 */
public record HeatResults(
        Statistics statistics,
        Map<String, Double> probes,
        List<RegionValues> regions,
        Map<String, Double> heatFlows,
        Map<String, Double> melted,
        @Nullable OfRun run,
        Diffusant diffusant)
        implements Results {
    /** The temperatures in the region with this place in the model. */
    public record RegionValues(int index, String name, double mean, double max) implements Serializable {}

    /**
     * The highest temperatures at any time, and the figures that do not change.
     *
     * @param regionPeaks by the regions' places in the model
     */
    public record OfRun(
            Statistics.Point peak,
            double peakTime,
            List<Double> regionPeaks,
            MaterialFractions fractions,
            EnergyImbalance imbalance)
            implements Serializable {}

    /** Takes the values by their places in the model. A region whose maximum is −∞ has no solid, and is left out. */
    static HeatResults of(
            HeatModel model,
            Statistics statistics,
            IntToDoubleFunction probe,
            IntToDoubleFunction regionMean,
            IntToDoubleFunction regionMax,
            IntToDoubleFunction heatFlow,
            IntToDoubleFunction liquid) {
        Map<String, Double> melted = new LinkedHashMap<>();
        LiquidFraction.melting(model)
                .forEach(n -> melted.put(model.materials().get(n).name(), liquid.applyAsDouble(n)));
        List<RegionValues> regions = new ArrayList<>();
        for (int n = 0; n < model.regions().size(); n++) {
            String name = model.regions().get(n).name();
            if (name != null && regionMax.applyAsDouble(n) != Double.NEGATIVE_INFINITY) {
                regions.add(new RegionValues(n, name, regionMean.applyAsDouble(n), regionMax.applyAsDouble(n)));
            }
        }
        return new HeatResults(
                statistics,
                named(model.probes(), Probe::name, probe),
                regions,
                named(model.boundaries(), Boundary::name, heatFlow),
                melted,
                null,
                model.diffusant());
    }

    /** Every field that a run of a model can have. */
    public static HeatResults unknown(HeatModel model) {
        IntToDoubleFunction unknown = any -> Double.NaN;
        return of(model, Statistics.unknown(model.grid()), unknown, unknown, unknown, unknown, unknown)
                .with(new OfRun(
                        Statistics.Point.unknown(model.grid()),
                        Double.NaN,
                        Collections.nCopies(model.regions().size(), Double.NaN),
                        MaterialFractions.of(model, unknown),
                        new EnergyImbalance(Double.NaN)));
    }

    public HeatResults with(OfRun whole) {
        return new HeatResults(statistics, probes, regions, heatFlows, melted, whole, diffusant);
    }

    @Override
    public List<ResultField> fields() {
        List<ResultField> fields = new ArrayList<>(statistics.fields());
        if (run != null) {
            fields.addAll(run.peak.fields(Kind.TEMPERATURE, "peak"));
            fields.add(Kind.DETAIL.field(run.peakTime, "peak", "time"));
        }
        probes.forEach((name, temperature) -> fields.add(Kind.PROBE.field(temperature, "probes", name)));
        for (RegionValues region : regions) {
            fields.add(Kind.TEMPERATURE.field(region.mean, "regions", region.name, "mean"));
            fields.add(Kind.REGION_MAX.field(region.max, "regions", region.name, "max"));
            if (run != null) {
                fields.add(Kind.TEMPERATURE.field(run.regionPeaks.get(region.index), "regions", region.name, "peak"));
            }
        }
        heatFlows.forEach((name, watts) -> fields.add(Kind.HEAT_FLOW.field(watts, diffusant.flowKey(), name)));
        melted.forEach((name, share) -> fields.add(Kind.ANSWER.field(share, "materials", name, "melted")));
        if (run != null) {
            fields.addAll(run.fractions.fields());
            fields.addAll(run.imbalance.fields(diffusant.either("energy", "mass")));
        }
        return fields;
    }

    private static <T> Map<String, Double> named(List<T> items, Function<T, String> name, IntToDoubleFunction value) {
        Map<String, Double> values = new LinkedHashMap<>();
        for (int n = 0; n < items.size(); n++) {
            values.put(name.apply(items.get(n)), value.applyAsDouble(n));
        }
        return values;
    }
}
